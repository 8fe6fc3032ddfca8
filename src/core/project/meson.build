core_sources += files(
  'kiln-program-files.c',
  'kiln-project-spelling.c',
  'kiln-project.c',
)
