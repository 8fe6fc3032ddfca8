foreach name : ['array-files', 'csv', 'values']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: test_support_dep),
    suite: 'core',
    protocol: 'tap',
    env: test_env,
    timeout: 300,
  )
endforeach
