foreach name : ['array-files', 'csv', 'values']
  exe = executable('test-' + name, f'test-@name@.c', dependencies: test_support_dep)
  test(name, exe, suite: 'core', kwargs: core_test)
endforeach
