#pragma once

#include <json-glib/json-glib.h>

#include "workbench/symbols/kiln-occurrence.h"

G_BEGIN_DECLS

/* Prints the place and its line. A @new_name is shown beside the old one. */
void kiln_print_occurrence (const KilnOccurrence *place, const char *new_name);
void kiln_print_warnings (GPtrArray *warnings);

/* These add members to the open object. */
void kiln_json_add_occurrences (JsonBuilder *json, const char *name, GArray *places);
void kiln_json_describe_occurrence (JsonBuilder *json, const KilnOccurrence *place);

G_END_DECLS
