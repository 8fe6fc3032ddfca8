#pragma once

#include "core/log/kiln-log-entry.h"
#include "core/log/kiln-log.h"

G_BEGIN_DECLS

/* Returns the cooked line of @position, or 0 if it is in none of @cooked's lines. */
guint
kiln_log_find_cooked_line (KilnCooked *cooked, const KilnLogPosition *position, const char *quote);

KilnDiagnostic *kiln_log_diagnose (KilnCooked *cooked,
                                   KilnSeverity severity,
                                   const char *message,
                                   const KilnLogPosition *position,
                                   guint cooked_line);

G_END_DECLS
