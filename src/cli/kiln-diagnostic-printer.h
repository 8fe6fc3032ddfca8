#pragma once

#include <stdio.h>

#include "kiln-diagnostic.h"

G_BEGIN_DECLS

/* Gathers the diagnostics of one program from its devices, and prints each once. */
typedef struct _KilnDiagnosticPrinter KilnDiagnosticPrinter;

/* @program is named where a diagnostic has no file. */
KilnDiagnosticPrinter *kiln_diagnostic_printer_new (const char *program);
void kiln_diagnostic_printer_free (KilnDiagnosticPrinter *self);

/* It borrows both. @device is named beside those diagnostics that another device does not have. */
void kiln_diagnostic_printer_add (KilnDiagnosticPrinter *self,
                                  GPtrArray *diagnostics,
                                  const char *device);
void kiln_diagnostic_printer_print (KilnDiagnosticPrinter *self, FILE *stream);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnDiagnosticPrinter, kiln_diagnostic_printer_free)

G_END_DECLS
