cli_sources += files(
  'kiln-command-build.c',
  'kiln-outcome.c',
  'kiln-sarif.c',
  'kiln-summary-printer.c',
)
