fake_driver = shared_module(
  'fake-driver',
  'fake-driver.c',
  name_prefix: '',
  dependencies: [opencl_dep.partial_dependency(compile_args: true), dependency('dl')],
)

engine_test_dep = declare_dependency(
  link_with: static_library(
    'kiln-test-engine',
    'kiln-test-drivers.c',
    'kiln-test-rig.c',
    dependencies: [engine_dep, test_support_dep],
  ),
  include_directories: include_directories('.'),
  dependencies: [engine_dep, test_support_dep],
)

foreach name : [
  'build',
  'build-cache',
  'cache',
  'cases',
  'culprits',
  'device-list',
  'device-report',
  'discovery',
  'driver',
  'kernel',
  'message',
  'worker',
]
  test(
    name,
    executable(
      'test-' + name,
      'test-' + name + '.c',
      dependencies: [engine_test_dep, protocol_dep, json_dep],
    ),
    suite: 'engine',
    protocol: 'tap',
    env: test_env,
    depends: [worker_exe, fake_driver],
    timeout: 300,
  )
endforeach
