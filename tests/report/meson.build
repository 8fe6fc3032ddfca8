foreach name : ['parts', 'command']
  test(
    'report-' + name,
    executable(
      'test-report-' + name,
      'test-report-' + name + '.c',
      sshd_sources,
      include_directories: include_directories('../cli', '../hosts'),
      link_with: cli_test_lib,
      dependencies: [engine_test_dep, json_dep],
    ),
    suite: 'report',
    protocol: 'tap',
    env: test_env,
    depends: [cli_exe, worker_exe, fake_driver],
    timeout: 300,
  )
endforeach

if get_option('gui').allowed()
  test(
    'report-window',
    with_display,
    args: executable(
      'test-report-window',
      'test-report-window.c',
      include_directories: include_directories('../ui'),
      link_with: ui_test_lib,
      dependencies: [ui_dep, test_support_dep],
    ),
    depends: [worker_exe, assist_exes],
    env: ui_test_env,
    protocol: 'tap',
    suite: 'report',
    timeout: 300,
  )
endif
