workbench_sources += files(
  'kiln-edit-log.c',
  'kiln-unsaved-texts.c',
)
