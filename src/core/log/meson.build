core_sources += files(
  'kiln-diagnostic.c',
  'kiln-dialects.c',
  'kiln-explanation.c',
  'kiln-hints.c',
  'kiln-log-entry.c',
  'kiln-log.c',
  'kiln-paste.c',
)
