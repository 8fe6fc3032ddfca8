workbench_sources += files(
  'kiln-checker.c',
  'kiln-fingerprint.c',
  'kiln-kernel-survey.c',
  'kiln-matrix.c',
  'kiln-overview-cook.c',
  'kiln-overview.c',
  'kiln-program-standing.c',
  'kiln-result.c',
  'kiln-scheduler.c',
)
