foreach name : ['complete', 'describe', 'diagnose', 'supervision', 'survey']
  exe = executable('test-' + name, f'test-@name@.c', 'kiln-test-asker.c', dependencies: engine_test_dep)
  test(name, exe, suite: 'assist', kwargs: engine_test)
endforeach
