helper_tests = ['layer/test-layer.c', 'oclgrind/test-undefined.c', 'oclgrind/test-unwritten.c', 'tools/test-disassembly.c', 'worker/test-confinement.c']
if libclang_dep.found()
  helper_tests += [
    'assist/test-complete.c',
    'assist/test-describe.c',
    'assist/test-diagnose.c',
    'assist/test-supervision.c',
    'assist/test-survey.c',
  ]
endif

foreach path : helper_tests
  exe = executable(fs.stem(path), path, dependencies: [engine_test_dep, tools_dep])
  test('helpers-' + fs.stem(path).substring(5), exe, suite: 'helpers', kwargs: engine_test)
endforeach
