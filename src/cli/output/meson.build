cli_sources += files(
  'kiln-diagnostic-printer.c',
  'kiln-json.c',
  'kiln-kernel-printer.c',
  'kiln-outcome.c',
  'kiln-output-file.c',
  'kiln-run-json.c',
  'kiln-run-outcome.c',
  'kiln-sarif.c',
  'kiln-setup-summary.c',
  'kiln-summary-printer.c',
)
