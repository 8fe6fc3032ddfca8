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

if not get_option('gui').allowed()
  subdir_done()
endif

window_env = {'GIO_USE_VFS': 'local', 'GSETTINGS_BACKEND': 'memory', 'MALLOC_PERTURB_': '0'}
window_benchmarks = {'rounds': [], 'typing': []}
x11_dep = dependency('x11', required: false, include_type: 'system')
if x11_dep.found()
  window_benchmarks += {'start': [cli_exe]}
endif

foreach name, args : window_benchmarks
  bench_exe = executable(
    'bench-' + name,
    'bench-@0@.c'.format(name),
    'kiln-bench.c',
    include_directories: '../ui',
    link_with: ui_test_lib,
    dependencies: [ui_dep, test_support_dep, x11_dep],
  )
  benchmark(
    name,
    with_display,
    args: [bench_exe, args],
    depends: [window_exe, worker_exe],
    env: window_env,
    timeout: 900,
    verbose: true,
  )
endforeach
