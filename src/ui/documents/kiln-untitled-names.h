#pragma once

#include "ui/documents/kiln-program-list.h"

G_BEGIN_DECLS

/* A KilnUntitledNames makes up the paths of untitled documents, which lie in the working folder so
 * that their includes start there. An untitled document takes the next free name once a real file
 * has its own, which it would hide from the tabs and from the cooker. */
#define KILN_TYPE_UNTITLED_NAMES (kiln_untitled_names_get_type ())
G_DECLARE_FINAL_TYPE (KilnUntitledNames, kiln_untitled_names, KILN, UNTITLED_NAMES, GObject)

KilnUntitledNames *kiln_untitled_names_new (KilnDocumentList *documents, KilnProgramList *programs);

/* A @stem gives a name such as "stem-1.cl", and NULL one such as "Untitled 1". */
char *kiln_untitled_names_make_up (KilnUntitledNames *self, const char *stem);

/* Renames the untitled document at @path, if there is one. */
void kiln_untitled_names_vacate (KilnUntitledNames *self, const char *path);

/* Returns the path for standard input, which has the name that the command line gives it. */
char *kiln_untitled_names_name_piped (KilnUntitledNames *self);

G_END_DECLS
