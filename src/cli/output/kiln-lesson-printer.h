#pragma once

#include "cli/output/kiln-json.h"
#include "workbench/lessons/kiln-handout.h"

G_BEGIN_DECLS

/* Each of these prints text, or adds members to the open object of @json if that is not NULL. */

void kiln_lesson_print_row (JsonBuilder *json, KilnLesson *lesson);
void kiln_lesson_print_title (JsonBuilder *json, KilnLesson *lesson);
void kiln_lesson_print_text (JsonBuilder *json, KilnLesson *lesson);

/* Prints KilnExamResults, which are the member @name in JSON. */
void kiln_exam_results_print (JsonBuilder *json, const char *name, GPtrArray *results);

void kiln_handout_print (JsonBuilder *json, const KilnHandout *handout, const char *folder);

G_END_DECLS
