engine_sources += files(
  'kiln-failure.c',
  'kiln-prober.c',
  'kiln-reducer.c',
  'kiln-reduction.c',
)
