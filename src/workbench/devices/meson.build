workbench_sources += files(
  'kiln-device-choice.c',
  'kiln-device-selection.c',
)
