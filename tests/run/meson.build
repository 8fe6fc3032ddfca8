run_test_dep = declare_dependency(
  link_with: static_library('kiln-test-launch', 'kiln-test-launch.c', dependencies: engine_test_dep),
  include_directories: include_directories('.'),
  dependencies: engine_test_dep,
)

foreach name : ['check', 'plan', 'run', 'run-command', 'setup']
  test(
    name,
    executable(
      'test-' + name,
      'test-' + name + '.c',
      sshd_sources,
      include_directories: ['../cli', '../hosts'],
      link_with: cli_test_lib,
      dependencies: [run_test_dep, json_dep],
    ),
    suite: 'run',
    protocol: 'tap',
    env: test_env,
    depends: [cli_exe, worker_exe],
    timeout: 600,
  )
endforeach

benchmark(
  'run',
  executable(
    'bench-run',
    'bench-run.c',
    '../bench/kiln-bench.c',
    include_directories: '../bench',
    dependencies: run_test_dep,
  ),
  args: [executable('bare-run', 'bare-run.c', dependencies: opencl_dep), files('rerun.py')],
  depends: worker_exe,
  env: {'MALLOC_PERTURB_': '0'},
  timeout: 900,
  verbose: true,
)
