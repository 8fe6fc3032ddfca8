#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A syntax is one tool's way of writing assembly. The numbers travel in messages and in the cache.
 */
typedef enum
{
  KILN_SYNTAX_AMD,
  KILN_SYNTAX_INTEL,
  KILN_SYNTAX_SPIRV,
  KILN_SYNTAX_PTX,
  KILN_SYNTAX_SASS,
  KILN_SYNTAX_OBJDUMP, /* This is a processor's machine code, with a file for each kernel. */
  KILN_N_SYNTAXES,
} KilnAsmSyntax;

G_END_DECLS
