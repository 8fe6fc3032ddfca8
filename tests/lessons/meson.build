test(
  'lessons',
  executable(
    'test-lessons',
    'test-lessons.c',
    'kiln-test-answers.c',
    include_directories: '../cli',
    link_with: cli_test_lib,
    dependencies: [engine_test_dep, json_dep],
  ),
  suite: 'lessons',
  protocol: 'tap',
  env: test_env,
  depends: [cli_exe, worker_exe],
  timeout: 900,
)

if get_option('gui').allowed()
  foreach name : ['lesson-texts', 'lesson-window']
    test(
      name,
      with_display,
      args: executable(
        'test-' + name,
        'test-' + name + '.c',
        include_directories: '../ui',
        link_with: ui_test_lib,
        dependencies: [ui_dep, test_support_dep],
      ),
      suite: 'lessons',
      protocol: 'tap',
      env: ui_test_env,
      depends: [worker_exe, assist_exes],
      timeout: 600,
    )
  endforeach
endif
