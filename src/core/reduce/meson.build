core_sources += files(
  'kiln-cuts-expressions.c',
  'kiln-cuts-names.c',
  'kiln-cuts-statements.c',
  'kiln-cuts.c',
  'kiln-launch-cuts.c',
  'kiln-layout.c',
  'kiln-listing-parts.c',
  'kiln-listing.c',
  'kiln-macro-probe.c',
  'kiln-shrinker.c',
  'kiln-slice.c',
  'kiln-strict-math.c',
)
