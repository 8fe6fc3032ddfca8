#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Drivers define macros of their own, and so take different branches of one source. These functions
 * ask a driver which. */

/* Returns the names in the conditions of the #if lines of @text, and of their kin. */
GStrv kiln_macro_probe_list_tested (const char *text);

/* Returns a program that has a kernel for each of the @macros that is defined. */
char *kiln_macro_probe_write (const char *const *macros);

/* Returns the macro that a kernel of that program stands for, or NULL. */
const char *kiln_macro_probe_read (const char *kernel);

G_END_DECLS
