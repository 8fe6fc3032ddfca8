#pragma once

#include "core/run/kiln-check-wire.h"
#include "helpers/oclgrind/kiln-code.h"

G_BEGIN_DECLS

/* The plug-in's reports have the form of Oclgrind's own, so that one reader serves for all. */

typedef void (*KilnReportFunc) (const char *report, gconstpointer user_data);

/* Starts a report with its headline. */
GString *kiln_report_text_new (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* @group may be NULL. */
void kiln_report_text_add_access (GString *self,
                                  const gsize item[3],
                                  const gsize group[3],
                                  const KilnInstruction *instruction);

G_END_DECLS
