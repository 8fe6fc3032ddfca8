engine_sources += files(
  'kiln-run-job.c',
  'kiln-run-launch.c',
  'kiln-run-program.c',
  'kiln-run.c',
  'kiln-runner.c',
  'kiln-signature-reader.c',
  'kiln-wire-plan.c',
)
