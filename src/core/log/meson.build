core_sources += files(
  'kiln-dialects.c',
  'kiln-explanation.c',
  'kiln-hint-kinds.c',
  'kiln-hints-assembly.c',
  'kiln-hints.c',
  'kiln-log-entry.c',
  'kiln-log-lines.c',
  'kiln-log-reader.c',
  'kiln-log.c',
  'kiln-odd-character.c',
  'kiln-paste.c',
  'kiln-unwrap.c',
)
