foreach path : [
  'cook/test-cook-exact.c',
  'cook/test-cook-random.c',
  'cook/test-cooker.c',
  'cook/test-embedded.c',
  'cook/test-logic.c',
  'data/test-array-files.c',
  'data/test-csv.c',
  'data/test-values.c',
  'log/test-explanation.c',
  'log/test-hints.c',
  'log/test-log.c',
  'options/test-options.c',
  'project/test-project-spelling.c',
  'project/test-project.c',
  'reduce/test-shrinker.c',
  'run/test-arithmetic.c',
  'run/test-plan.c',
  'run/test-setup.c',
  'run/test-tolerance.c',
  'source/test-function-at.c',
  'source/test-literals.c',
  'source/test-regex.c',
  'source/test-text.c',
  'test-write.c',
]
  exe = executable(fs.stem(path), path, dependencies: engine_test_dep)
  test('core-' + fs.stem(path).substring(5), exe, suite: 'core', kwargs: engine_test)
endforeach
