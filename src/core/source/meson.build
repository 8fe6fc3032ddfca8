core_sources += files(
  'kiln-builtin-names.c',
  'kiln-function-at.c',
  'kiln-lexer.c',
  'kiln-regex.c',
  'kiln-scanner.c',
  'kiln-source-cache.c',
  'kiln-source.c',
  'kiln-text.c',
)
