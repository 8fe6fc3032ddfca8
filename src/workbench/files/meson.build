workbench_sources += files(
  'kiln-disk.c',
  'kiln-file-watch.c',
  'kiln-writes.c',
)
