foreach name : ['blame', 'summary']
  test(
    'triage-' + name,
    executable(
      'test-' + name,
      'test-' + name + '.c',
      include_directories: include_directories('../cli'),
      link_with: cli_test_lib,
      dependencies: [engine_test_dep, json_dep],
    ),
    suite: 'triage',
    protocol: 'tap',
    env: test_env,
    depends: [cli_exe, worker_exe, fake_driver],
    timeout: 300,
  )
endforeach

if get_option('gui').allowed()
  test(
    'matrix',
    with_display,
    args: executable(
      'test-matrix',
      'test-matrix.c',
      include_directories: include_directories('../ui'),
      link_with: ui_test_lib,
      dependencies: [ui_dep, test_support_dep],
    ),
    depends: [worker_exe, assist_exes],
    env: ui_test_env,
    protocol: 'tap',
    suite: 'triage',
    timeout: 300,
  )
endif
