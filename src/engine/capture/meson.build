engine_sources += files(
  'kiln-capture-advice.c',
  'kiln-capture-request.c',
  'kiln-capture-spawn.c',
  'kiln-capture-summary.c',
  'kiln-capturer.c',
  'kiln-conversion.c',
  'kiln-journal-line.c',
  'kiln-journal-programs.c',
  'kiln-journal-setup.c',
  'kiln-journal.c',
  'kiln-recording.c',
  'kiln-unit-copy.c',
)
