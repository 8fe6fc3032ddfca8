if get_option('gui').allowed()
  foreach name : ['launcher', 'run-window', 'views']
    test(
      name,
      with_display,
      args: executable(
        'test-' + name,
        'test-@0@.c'.format(name),
        include_directories: include_directories('../ui'),
        link_with: ui_test_lib,
        dependencies: [ui_dep, test_support_dep],
      ),
      depends: [worker_exe, assist_exes],
      env: ui_test_env,
      protocol: 'tap',
      suite: 'ui',
      timeout: 600,
    )
  endforeach
endif
