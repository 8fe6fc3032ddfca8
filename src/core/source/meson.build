core_sources += files(
  'kiln-builtin-names.c',
  'kiln-diagnostic.c',
  'kiln-function-at.c',
  'kiln-lexer.c',
  'kiln-scanner.c',
  'kiln-source-cache.c',
  'kiln-source.c',
  'kiln-text.c',
)
