core_sources += files(
  'kiln-intercept.c',
  'kiln-originals.c',
)
