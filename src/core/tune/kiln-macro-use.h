#pragma once

#include "core/cook/kiln-cooked.h"
#include "core/options/kiln-options.h"

G_BEGIN_DECLS

/* These functions find the macros whose -D would change nothing. */

/* Returns whether @text has the word @name outside its comments and strings. */
gboolean kiln_code_names_macro (const char *text, const char *name);

/* Fails with the place at which @cooked, built with @options, surely gives one of the macros that
 * @values define another meaning. */
gboolean kiln_cooked_keeps_macros (KilnCooked *cooked,
                                   const KilnOptions *options,
                                   const KilnOptions *values,
                                   GError **error);

G_END_DECLS
