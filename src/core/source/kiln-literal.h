#pragma once

#include "core/source/kiln-host-string.h"

G_BEGIN_DECLS

/* A KilnLiteral is an OpenCL program that a host file holds in one string literal, or in several
 * that it joins. It never changes. */
typedef struct
{
  guint first_line;
  guint last_line;
  GStrv kernels; /* @kernels lacks those that a macro or a header makes. */

  KilnExcerpt *excerpt;
  KilnFlaw flaw;
} KilnLiteral;

/* Returns the KilnLiterals in the normalized @text of the file at @path, in order. There are none
 * if the file is OpenCL itself. A file that is not named like a host file is read as C++. */
GPtrArray *kiln_literals_find (const char *path, const char *text);

G_END_DECLS
