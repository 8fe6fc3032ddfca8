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
  include_directories: '.',
  dependencies: [engine_dep, json_dep, test_support_dep],
)

engine_test = core_test + {'depends': [cli_exe, worker_exe, assist_exes, plugin_modules, fake_driver]}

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
  exe = executable('test-' + name, f'test-@name@.c', dependencies: [engine_test_dep, protocol_dep])
  test(name, exe, suite: 'engine', kwargs: engine_test)
endforeach
