worker_exe = executable(
  'clkiln-worker',
  'kiln-compiler.c',
  'kiln-environment.c',
  'kiln-loader.c',
  'kiln-properties.c',
  'kiln-server.c',
  'main.c',
  dependencies: [protocol_dep, opencl_dep, dependency('dl')],
  install: true,
  install_dir: pkglibexecdir,
)
