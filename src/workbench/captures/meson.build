workbench_sources += files(
  'kiln-capture-item.c',
  'kiln-capture-job.c',
  'kiln-open-capture.c',
  'kiln-recorded-log.c',
  'kiln-roster-watch.c',
)
