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
