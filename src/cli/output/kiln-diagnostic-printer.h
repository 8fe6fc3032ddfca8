#pragma once

#include <stdio.h>

#include "core/source/kiln-diagnostic.h"

G_BEGIN_DECLS

/* A KilnDiagnosticPrinter gathers the diagnostics of one program from its devices, and prints each
 * once. */
typedef struct _KilnDiagnosticPrinter KilnDiagnosticPrinter;

/* @program is named where a diagnostic has no file. */
KilnDiagnosticPrinter *kiln_diagnostic_printer_new (const char *program);
void kiln_diagnostic_printer_free (KilnDiagnosticPrinter *self);

/* It borrows @device, and names it beside those diagnostics that another device does not have.
 * It adds few of the errors in the driver's header if the @hints, which may be NULL, blame a
 * -D option. A hundred of those would push the one that names it off the screen. */
void kiln_diagnostic_printer_add (KilnDiagnosticPrinter *self,
                                  GPtrArray *diagnostics,
                                  GPtrArray *hints,
                                  const char *device);
void kiln_diagnostic_printer_print (KilnDiagnosticPrinter *self, FILE *stream);

/* Prints diagnostics that come from no device. */
void kiln_print_diagnostics (FILE *stream, const char *program, GPtrArray *diagnostics);

/* @hints may be NULL. */
void kiln_print_hints (GPtrArray *hints);
void kiln_print_hints_to (FILE *stream, GPtrArray *hints);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnDiagnosticPrinter, kiln_diagnostic_printer_free)

G_END_DECLS
