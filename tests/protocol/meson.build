foreach path : [
  'test-message.c',
]
  exe = executable(fs.stem(path), path, dependencies: [test_support_dep, protocol_dep])
  test('protocol-' + fs.stem(path).substring(5), exe, suite: 'protocol', kwargs: core_test)
endforeach
