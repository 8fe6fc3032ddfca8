sshd_dep = declare_dependency(
  link_with: static_library('kiln-test-sshd', 'kiln-test-sshd.c', dependencies: test_support_dep),
  include_directories: '.',
  dependencies: test_support_dep,
)

foreach name : ['hidden', 'names', 'relay', 'sandbox', 'ssh']
  exe = executable('test-' + name, f'test-@name@.c', dependencies: [cli_test_dep, sshd_dep])
  test('hosts-' + name, exe, suite: 'hosts', kwargs: engine_test)
endforeach

if get_option('gui').allowed()
  foreach name : ['folder-notice', 'window']
    exe = executable('test-' + name, f'test-@name@.c', dependencies: [ui_test_dep, sshd_dep])
    test('hosts-' + name, with_display, args: exe, suite: 'hosts', kwargs: window_test)
  endforeach
endif
