engine_sources += files(
  'kiln-consensus.c',
  'kiln-run-job.c',
  'kiln-run-judge.c',
  'kiln-run-launch.c',
  'kiln-run-notices.c',
  'kiln-run-program.c',
  'kiln-run.c',
  'kiln-runner.c',
  'kiln-signature-reader.c',
  'kiln-wire-plan.c',
)
