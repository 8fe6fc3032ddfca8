workbench_sources += files(
  'kiln-disk.c',
  'kiln-file-watch.c',
  'kiln-includers.c',
  'kiln-writes.c',
)
