cli_sources += files(
  'kiln-command-run.c',
  'kiln-run-json.c',
  'kiln-run-outcome.c',
  'kiln-run-request.c',
  'kiln-run-save.c',
  'kiln-setup-summary.c',
)
