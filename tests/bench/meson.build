bench_dep = declare_dependency(
  link_with: static_library('kiln-bench', 'kiln-bench.c', dependencies: test_support_dep),
  include_directories: '.',
  dependencies: test_support_dep,
)

# Meson's default, which scribbles over freed memory, would be timed too.
bench_env = {'MALLOC_PERTURB_': '0'}
bench = {'depends': [worker_exe, assist_exes], 'env': bench_env, 'timeout': 900, 'verbose': true}

bare_exe = executable('bare-build', 'bare-build.c', dependencies: opencl_dep)

foreach name, args : {'build': [cli_exe, bare_exe], 'cook': [cli_exe], 'scale': []}
  exe = executable('bench-' + name, f'bench-@name@.c', dependencies: [bench_dep, engine_test_dep])
  benchmark(name, exe, args: args, kwargs: bench)
endforeach

bare_run_exe = executable('bare-run', 'bare-run.c', dependencies: opencl_dep)
exe = executable('bench-run', 'bench-run.c', dependencies: [bench_dep, engine_test_dep])
benchmark('run', exe, args: [bare_run_exe, files('rerun.py')], kwargs: bench)

bare_host_exe = executable('bare-host', 'bare-host.c', dependencies: opencl_dep)
exe = executable('bench-large', 'bench-large.c', dependencies: [bench_dep, engine_test_dep])
benchmark('large', exe, args: [cli_exe, bare_host_exe], kwargs: bench)

bare_group_exe = executable('bare-group', 'bare-group.c', c_args: '-DCL_USE_DEPRECATED_OPENCL_1_2_APIS', dependencies: opencl_dep)
exe = executable('bench-trace', 'bench-trace.c', dependencies: [bench_dep, engine_test_dep])
benchmark('trace', exe, args: [cli_exe, bare_group_exe], kwargs: bench + {'depends': helper_programs})

bare_tune_exe = executable('bare-tune', 'bare-tune.c', dependencies: opencl_dep)
exe = executable('bench-tune', 'bench-tune.c', dependencies: [bench_dep, engine_test_dep])
benchmark('tune', exe, args: [cli_exe, bare_tune_exe, files('product.cl')], kwargs: bench)

exe = executable('bench-capture', 'bench-capture.c', dependencies: bench_dep)
benchmark('capture', exe, args: [sample_app, layer_module], kwargs: bench)

exe = executable('bench-reduce', 'bench-reduce.c', dependencies: [bench_dep, engine_test_dep])
benchmark('reduce', exe, args: [cli_exe, bare_exe], kwargs: bench + {'timeout': 3600})

if libclang_dep.found()
  exe = executable('bench-assist', 'bench-assist.c', 'kiln-clangd.c', dependencies: [bench_dep, engine_test_dep])
  benchmark('assist', exe, kwargs: bench)
endif

if not get_option('gui').allowed()
  subdir_done()
endif

window_bench = bench + {
  'depends': [window_exe, worker_exe, offline_exe, assist_exes, bare_exe],
  'env': bench_env + {'GIO_USE_VFS': 'local', 'GSETTINGS_BACKEND': 'memory'},
}
window_benchmarks = {'assembly': [], 'programs': [], 'rounds': [], 'tabs': [], 'typing': []}
x11_dep = dependency('x11', required: false, include_type: 'system')
if x11_dep.found()
  window_benchmarks += {'start': [cli_exe]}
endif

foreach name, args : window_benchmarks
  exe = executable('bench-' + name, f'bench-@name@.c', dependencies: [bench_dep, ui_test_dep, x11_dep])
  benchmark(name, with_display, args: [exe, args], kwargs: window_bench)
endforeach
