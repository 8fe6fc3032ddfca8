cli_sources += files(
  'kiln-await.c',
  'kiln-console.c',
  'kiln-exit.c',
  'kiln-input.c',
  'kiln-vigil.c',
)
