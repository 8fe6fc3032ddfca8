engine_sources += files(
  'kiln-cl-error.c',
  'kiln-crash.c',
  'kiln-install.c',
  'kiln-kernel-listing.c',
  'kiln-quiet.c',
  'kiln-spawn.c',
  'kiln-task.c',
  'kiln-verdict.c',
  'kiln-worker-error.c',
  'kiln-worker.c',
)
