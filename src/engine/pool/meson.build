engine_sources += files(
  'kiln-discovery.c',
  'kiln-pool.c',
)
