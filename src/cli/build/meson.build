cli_sources += files(
  'kiln-command-build.c',
  'kiln-outcome.c',
)
