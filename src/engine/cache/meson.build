engine_sources += files(
  'kiln-cache-key.c',
  'kiln-cache.c',
)
