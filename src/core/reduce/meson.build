core_sources += files(
  'kiln-cuts-expressions.c',
  'kiln-cuts-names.c',
  'kiln-cuts-statements.c',
  'kiln-cuts.c',
  'kiln-layout.c',
  'kiln-listing-parts.c',
  'kiln-listing.c',
  'kiln-shrinker.c',
  'kiln-slice.c',
)
