exe = executable('test-lessons', 'test-lessons.c', 'kiln-test-answers.c', dependencies: cli_test_dep)
test('lessons', exe, suite: 'lessons', kwargs: engine_test)

if get_option('gui').allowed()
  foreach name : ['lesson-texts', 'lesson-window']
    exe = executable('test-' + name, f'test-@name@.c', dependencies: ui_test_dep)
    test(name, with_display, args: exe, suite: 'lessons', kwargs: window_test)
  endforeach
endif
