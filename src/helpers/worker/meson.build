worker_exe = executable(
  'clkiln-worker',
  'kiln-capture.c',
  'kiln-compiler.c',
  'kiln-confinement-calls.c',
  'kiln-confinement-files.c',
  'kiln-confinement.c',
  'kiln-crash-handler.c',
  'kiln-images.c',
  'kiln-launch.c',
  'kiln-loader.c',
  'kiln-operand.c',
  'kiln-pins.c',
  'kiln-player.c',
  'kiln-plugin-loader.c',
  'kiln-properties.c',
  'kiln-relaunch.c',
  'kiln-report-counter.c',
  'kiln-server.c',
  'kiln-storage.c',
  'main.c',
  c_args: '-DCL_USE_DEPRECATED_OPENCL_1_2_APIS',
  # The unwinder is linked in, since a driver may need a newer libgcc_s than the system's.
  link_args: '-static-libgcc',
  dependencies: [tools_dep, opencl_dep, dependency('dl'), dependency('libseccomp'), dependency('libxxhash')],
  install: true,
  install_dir: pkglibexecdir,
)

# A sanitizer's runtime would take ten times as long to start as the program takes to run.
probe_exe = executable(
  'clkiln-probe',
  'probe.c',
  c_args: '-fno-sanitize=all',
  link_args: '-fno-sanitize=all',
  dependencies: [opencl_dep, dependency('dl')],
  install: true,
  install_dir: pkglibexecdir,
)
