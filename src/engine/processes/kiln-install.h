#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* These find Kiln's own files from where the running program lies, which is in the build tree or
 * under any prefix, even one that was moved. */
char *kiln_install_find_helper (const char *name);
char *kiln_install_find_data (const char *relative_path);
char *kiln_install_find_manual (void);

/* Sets the locale, except for numbers, and binds the translations. Call it first in main(). */
void kiln_install_init_locale (void);

G_END_DECLS
