cli_test_dep = declare_dependency(
  link_with: static_library('kiln-test-run', 'kiln-test-run.c', dependencies: engine_test_dep),
  include_directories: '.',
  dependencies: engine_test_dep,
)

# Installed layouts differ by distribution, so the test is told this one.
layout = [
  '-DBINDIR="@0@"'.format(get_option('bindir')),
  '-DPKGLIBEXECDIR="@0@"'.format(pkglibexecdir),
  '-DPKGDATADIR="@0@"'.format(pkgdatadir),
]

foreach name : ['build', 'cook', 'devices', 'explain', 'install', 'sarif', 'sharing', 'usage']
  exe = executable('test-' + name, f'test-@name@.c', c_args: layout, dependencies: cli_test_dep)
  test('cli-' + name, exe, suite: 'cli', kwargs: engine_test)
endforeach
