#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Returns @word for a shell, with quotes only if it needs them. */
char *kiln_shell_quote (const char *word);

G_END_DECLS
