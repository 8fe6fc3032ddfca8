if get_option('gui').allowed()
  exe = executable('test-explain-panel', 'test-explain-panel.c', dependencies: ui_test_dep)
  test('explain-panel', with_display, args: exe, suite: 'ui', kwargs: window_test)
endif
