haystack_dep = declare_dependency(
  link_with: static_library('kiln-test-haystack', 'kiln-test-haystack.c', dependencies: core_dep),
  include_directories: '.',
  dependencies: core_dep,
)

foreach name : ['failure', 'reduce-command', 'shrinker']
  exe = executable('test-' + name, f'test-@name@.c', dependencies: [cli_test_dep, haystack_dep])
  test(name, exe, suite: 'reduce', kwargs: engine_test)
endforeach

if get_option('gui').allowed()
  exe = executable('test-reduce-dialog', 'test-reduce-dialog.c', dependencies: [ui_test_dep, haystack_dep])
  test('reduce-dialog', with_display, args: exe, suite: 'reduce', kwargs: window_test)
endif

exe = executable('bench-reduce', 'bench-reduce.c', dependencies: [bench_dep, haystack_dep])
benchmark('reduce', exe, args: [cli_exe, bare_exe], kwargs: bench + {'timeout': 3600})
