core_sources += files(
  'kiln-keys.c',
  'kiln-project-spelling.c',
  'kiln-project.c',
)
