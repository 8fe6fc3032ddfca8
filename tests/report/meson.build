foreach name : ['report-parts', 'report-command']
  exe = executable('test-' + name, f'test-@name@.c', dependencies: [cli_test_dep, sshd_dep])
  test(name, exe, suite: 'report', kwargs: engine_test)
endforeach

if get_option('gui').allowed()
  exe = executable('test-report-window', 'test-report-window.c', dependencies: ui_test_dep)
  test('report-window', with_display, args: exe, suite: 'report', kwargs: window_test)
endif
