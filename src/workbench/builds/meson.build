workbench_sources += files(
  'kiln-kernel-survey.c',
  'kiln-matrix.c',
  'kiln-result.c',
  'kiln-scheduler.c',
)
