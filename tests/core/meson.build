judge_dep = declare_dependency(
  link_with: static_library(
    'kiln-test-judge',
    'kiln-test-judge.c',
    dependencies: test_support_dep,
  ),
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
  'project',
  'text',
]
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [judge_dep, json_dep]),
    suite: 'core',
    protocol: 'tap',
    env: test_env,
    timeout: 300,
  )
endforeach
