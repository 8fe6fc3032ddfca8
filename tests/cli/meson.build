cli_test_lib = static_library(
  'kiln-test-run',
  'kiln-test-run.c',
  dependencies: [engine_test_dep, json_dep],
)

# Installed layouts differ by distribution, so the test is told this one.
layout = [
  '-DBINDIR="@0@"'.format(get_option('bindir')),
  '-DPKGLIBEXECDIR="@0@"'.format(pkglibexecdir),
  '-DPKGDATADIR="@0@"'.format(pkgdatadir),
]

foreach name : ['build', 'cook', 'devices', 'explain', 'install', 'usage']
  test(
    'cli-' + name,
    executable(
      'test-' + name,
      'test-' + name + '.c',
      c_args: layout,
      link_with: cli_test_lib,
      dependencies: [engine_test_dep, json_dep],
    ),
    suite: 'cli',
    protocol: 'tap',
    env: test_env,
    depends: [cli_exe, worker_exe, fake_driver],
    timeout: 300,
  )
endforeach
