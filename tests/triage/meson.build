foreach name : ['blame', 'summary']
  exe = executable('test-' + name, f'test-@name@.c', dependencies: cli_test_dep)
  test('triage-' + name, exe, suite: 'triage', kwargs: engine_test)
endforeach

if get_option('gui').allowed()
  exe = executable('test-matrix', 'test-matrix.c', dependencies: ui_test_dep)
  test('matrix', with_display, args: exe, suite: 'triage', kwargs: window_test)
endif
