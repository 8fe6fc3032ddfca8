haystack_lib = static_library('kiln-test-haystack', 'kiln-test-haystack.c', dependencies: core_dep)

foreach name : ['failure', 'reduce-command', 'shrinker']
  test(
    name,
    executable(
      'test-' + name,
      'test-' + name + '.c',
      include_directories: '../cli',
      link_with: [cli_test_lib, haystack_lib],
      dependencies: [engine_test_dep, json_dep],
    ),
    suite: 'reduce',
    protocol: 'tap',
    env: test_env,
    depends: [cli_exe, worker_exe, fake_driver],
    timeout: 600,
  )
endforeach

if get_option('gui').allowed()
  test(
    'reduce-dialog',
    with_display,
    args: executable(
      'test-reduce-dialog',
      'test-reduce-dialog.c',
      include_directories: '../ui',
      link_with: [ui_test_lib, haystack_lib],
      dependencies: [ui_dep, test_support_dep],
    ),
    suite: 'reduce',
    protocol: 'tap',
    env: ui_test_env,
    depends: [worker_exe, assist_exes],
    timeout: 300,
  )
endif

benchmark(
  'reduce',
  executable(
    'bench-reduce',
    'bench-reduce.c',
    '../bench/kiln-bench.c',
    include_directories: '../bench',
    link_with: haystack_lib,
    dependencies: test_support_dep,
  ),
  args: [cli_exe, bare_exe],
  depends: worker_exe,
  env: {'MALLOC_PERTURB_': '0'},
  timeout: 3600,
  verbose: true,
)
