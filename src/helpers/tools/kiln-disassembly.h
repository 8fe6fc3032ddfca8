#pragma once

#include "core/asm/kiln-assembly.h"

G_BEGIN_DECLS

/* Turns a driver's @binary, which was built with @options, into the floating body of an ASSEMBLY
 * message. The tools work in the folder @scratch. */
GVariant *kiln_disassemble (GBytes *binary,
                            KilnAsmSyntax syntax,
                            const char *options,
                            const char *scratch,
                            GError **error);

G_END_DECLS
