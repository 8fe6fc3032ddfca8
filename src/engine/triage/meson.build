engine_sources += files(
  'kiln-blame.c',
  'kiln-features.c',
  'kiln-repetition.c',
  'kiln-summary.c',
)
