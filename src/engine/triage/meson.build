engine_sources += files(
  'kiln-features.c',
  'kiln-repetition.c',
  'kiln-summary.c',
)
