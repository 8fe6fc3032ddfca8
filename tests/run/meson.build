run_test_dep = declare_dependency(
  link_with: static_library('kiln-test-launch', 'kiln-test-launch.c', dependencies: engine_test_dep),
  include_directories: '.',
  dependencies: engine_test_dep,
)

foreach name : ['check', 'confinement', 'plan', 'run', 'run-command', 'setup', 'tolerance', 'unwritten', 'verdicts']
  exe = executable('test-' + name, f'test-@name@.c', c_args: '-DKILN_HAS_OCLGRIND_PLUGIN=@0@'.format(plugin_modules.length()), dependencies: [run_test_dep, cli_test_dep, sshd_dep])
  test(name, exe, suite: 'run', kwargs: engine_test)
endforeach

bare_run_exe = executable('bare-run', 'bare-run.c', dependencies: opencl_dep)
exe = executable('bench-run', 'bench-run.c', dependencies: [bench_dep, run_test_dep])
benchmark('run', exe, args: [bare_run_exe, files('rerun.py')], kwargs: bench)
