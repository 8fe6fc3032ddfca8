cli_sources += files(
  'kiln-await.c',
  'kiln-console.c',
  'kiln-input.c',
)
