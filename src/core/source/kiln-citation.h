#pragma once

#include "core/source/kiln-diagnostic.h"

G_BEGIN_DECLS

/* Returns text such as "src/blur.cl:12: message", or the message alone if it has no line. */
char *kiln_diagnostic_cite (const KilnDiagnostic *self);

/* Does the same, but leaves out the file's folder. */
char *kiln_diagnostic_cite_briefly (const KilnDiagnostic *self);

G_END_DECLS
