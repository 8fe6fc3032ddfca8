workbench_sources += files(
  'kiln-log-reading.c',
)
