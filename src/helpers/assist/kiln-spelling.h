#pragma once

#include <clang-c/Index.h>

#include "protocol/kiln-question.h"

G_BEGIN_DECLS

/* These functions turn clang's cursors into words. */

/* Returns a copy of @string, and disposes of @string. It never returns NULL. */
char *kiln_clang_take_string (CXString string);

/* Leaves out the address space that goes without saying, and the underscores of the others. */
void kiln_tidy_types (GString *text);

/* Returns KILN_SYMBOL_KEYWORD for anything that has no name of its own. It never gives a kernel. */
KilnSymbolKind kiln_classify (enum CXCursorKind kind);

gboolean kiln_cursor_is_kernel (CXCursor function);

/* Returns text such as "float scale (float value, float factor)", "int count" or "#define N 4". */
char *kiln_cursor_dup_signature (CXCursor cursor);

/* @names has a name for each parameter, which stands in if the parameter has none. @names may be
 * NULL. */
char *kiln_cursor_dup_function_signature (CXCursor function, const char *const *names);

/* Returns the comment that belongs to a declaration, as paragraphs without markers, or NULL. */
char *kiln_cursor_dup_documentation (CXCursor cursor);

G_END_DECLS
