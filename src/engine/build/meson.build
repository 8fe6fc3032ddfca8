engine_sources += files(
  'kiln-blame.c',
  'kiln-build.c',
  'kiln-culprits.c',
  'kiln-job.c',
  'kiln-kernel.c',
  'kiln-trend.c',
)
