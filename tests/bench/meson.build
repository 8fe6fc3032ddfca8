bare_exe = executable('bare-build', 'bare-build.c', dependencies: opencl_dep)

benchmark(
  'build',
  executable('bench-build', 'bench-build.c', dependencies: engine_dep),
  args: [cli_exe, bare_exe],
  depends: worker_exe,
  timeout: 900,
  verbose: true,
)
