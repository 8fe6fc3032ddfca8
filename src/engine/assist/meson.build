engine_sources += files(
  'kiln-answer.c',
  'kiln-assistant.c',
  'kiln-clang-arguments.c',
  'kiln-clang-pool.c',
  'kiln-subject.c',
)
