#pragma once

#include "core/tune/kiln-macro-space.h"
#include "workbench/projects/kiln-program.h"

G_BEGIN_DECLS

/* Gives the project of @program the profile @name, which is the current one with the values at
 * @point. It does not save the project. A profile of that name is renewed if it differs in nothing
 * else, and is otherwise G_IO_ERROR_EXISTS. A lone source file has no profiles, so it takes the
 * values into its options. */
gboolean kiln_program_keep_variant (KilnProgram *program,
                                    const KilnMacroSpace *space,
                                    guint64 point,
                                    const char *name,
                                    GError **error);

/* Tells ahead of a sweep whether that would work for any point of the @space. */
gboolean kiln_program_can_keep_variant (KilnProgram *program,
                                        const KilnMacroSpace *space,
                                        const char *name,
                                        GError **error);

G_END_DECLS
