engine_sources += files(
  'kiln-build.c',
  'kiln-culprits.c',
  'kiln-job.c',
  'kiln-kernel.c',
)
