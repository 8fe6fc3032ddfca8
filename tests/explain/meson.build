if get_option('gui').allowed()
  test(
    'explain-panel',
    with_display,
    args: executable(
      'test-explain-panel',
      'test-explain-panel.c',
      include_directories: '../ui',
      link_with: ui_test_lib,
      dependencies: [ui_dep, test_support_dep],
    ),
    depends: [worker_exe, assist_exes],
    env: ui_test_env,
    protocol: 'tap',
    suite: 'ui',
    timeout: 300,
  )
endif
