if get_option('gui').allowed()
  foreach name : ['launcher', 'run-window', 'views']
    exe = executable('test-' + name, f'test-@name@.c', dependencies: ui_test_dep)
    test(name, with_display, args: exe, suite: 'ui', kwargs: window_test)
  endforeach
endif
