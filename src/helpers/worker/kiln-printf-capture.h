#pragma once

#include "helpers/worker/kiln-refusal.h"

G_BEGIN_DECLS

/* A KilnPrintfCapture takes over what a driver prints during a launch: printf on standard output
 * and, on Oclgrind, the reports on standard error. There can be only one at a time. */
typedef struct _KilnPrintfCapture KilnPrintfCapture;

KilnPrintfCapture *kiln_printf_capture_start (gboolean is_simulated, KilnRefusal *failure);

/* Gives the descriptors back, and waits for the last bytes. */
void kiln_printf_capture_stop (KilnPrintfCapture *self);
void kiln_printf_capture_free (KilnPrintfCapture *self);

/* Adds what has come so far to a KILN_WIRE_PROGRESS. */
void kiln_printf_capture_describe (KilnPrintfCapture *self, GVariantDict *progress);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnPrintfCapture, kiln_printf_capture_free)

G_END_DECLS
