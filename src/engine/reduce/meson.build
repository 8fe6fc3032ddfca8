engine_sources += files(
  'kiln-failure.c',
)
