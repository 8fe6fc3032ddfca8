sshd_sources = files('kiln-test-sshd.c')

foreach name : ['hidden', 'names', 'relay', 'sandbox', 'ssh']
  test(
    'hosts-' + name,
    executable(
      'test-' + name,
      'test-' + name + '.c',
      sshd_sources,
      include_directories: include_directories('../cli'),
      link_with: cli_test_lib,
      dependencies: [engine_test_dep, json_dep],
    ),
    suite: 'hosts',
    protocol: 'tap',
    env: test_env,
    depends: [cli_exe, worker_exe, fake_driver],
    timeout: 600,
  )
endforeach

foreach name : get_option('gui').allowed() ? ['folder-notice', 'window'] : []
  test(
    'hosts-' + name,
    with_display,
    args: executable(
      'test-' + name,
      'test-' + name + '.c',
      sshd_sources,
      include_directories: include_directories('../ui'),
      link_with: ui_test_lib,
      dependencies: [ui_dep, test_support_dep],
    ),
    suite: 'hosts',
    protocol: 'tap',
    env: ui_test_env,
    depends: [cli_exe, worker_exe, assist_exes],
    timeout: 600,
  )
endforeach
