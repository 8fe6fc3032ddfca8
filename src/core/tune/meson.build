core_sources += files(
  'kiln-history.c',
  'kiln-ledger.c',
  'kiln-macro-space.c',
  'kiln-macro-use.c',
  'kiln-ranking-export.c',
  'kiln-ranking.c',
  'kiln-search.c',
  'kiln-times.c',
  'kiln-variant.c',
)
