bare_exe = executable('bare-build', 'bare-build.c', dependencies: opencl_dep)

benchmark(
  'build',
  executable('bench-build', 'bench-build.c', 'kiln-bench.c', dependencies: [engine_dep, test_support_dep]),
  args: [cli_exe, bare_exe],
  depends: worker_exe,
  timeout: 900,
  verbose: true,
)

foreach name, args : {'cook': [cli_exe], 'scale': []}
  benchmark(
    name,
    executable('bench-' + name, 'bench-@0@.c'.format(name), 'kiln-bench.c', dependencies: test_support_dep),
    args: args,
    env: {'MALLOC_PERTURB_': '0'},
    timeout: 900,
    verbose: true,
  )
endforeach

if libclang_dep.found()
  benchmark(
    'assist',
    executable(
      'bench-assist',
      'bench-assist.c',
      'kiln-bench.c',
      'kiln-clangd.c',
      dependencies: [engine_dep, json_dep, test_support_dep],
    ),
    depends: assist_exes,
    env: {'MALLOC_PERTURB_': '0'},
    timeout: 900,
    verbose: true,
  )
endif
