workbench_sources += files(
  'kiln-device-selection.c',
)
