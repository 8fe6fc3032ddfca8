engine_sources += files(
  'kiln-install.c',
  'kiln-kernel-listing.c',
  'kiln-pool.c',
  'kiln-spawn.c',
  'kiln-task.c',
  'kiln-verdict.c',
  'kiln-worker-error.c',
  'kiln-worker.c',
)
