judge_dep = declare_dependency(
  link_with: static_library('kiln-test-judge', 'kiln-test-judge.c', dependencies: test_support_dep),
  include_directories: '.',
  dependencies: test_support_dep,
)

foreach name : [
  'cook-exact',
  'cook-random',
  'cooker',
  'explanation',
  'hints',
  'log',
  'logic',
  'options',
  'project', 'project-spelling',
  'regex',
  'text',
  'write',
]
  exe = executable('test-' + name, f'test-@name@.c', dependencies: [judge_dep, json_dep])
  test(name, exe, suite: 'core', kwargs: core_test)
endforeach
