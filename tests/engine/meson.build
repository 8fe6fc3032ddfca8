foreach path : [
  'build/test-build-cache.c',
  'build/test-build.c',
  'build/test-cases.c',
  'build/test-culprits.c',
  'build/test-kernel.c',
  'cache/test-cache.c',
  'capture/test-conversion.c',
  'devices/test-device-list.c',
  'devices/test-device-report.c',
  'devices/test-discovery.c',
  'devices/test-driver.c',
  'processes/test-quiet.c',
  'processes/test-task.c',
  'processes/test-worker.c',
  'reduce/test-failure.c',
  'remote/test-names.c',
  'remote/test-relay.c',
  'remote/test-ssh.c',
  'report/test-report-parts.c',
  'run/test-check.c',
  'run/test-priority.c',
  'run/test-run.c',
  'run/test-sequence.c',
  'run/test-trace.c',
]
  exe = executable(fs.stem(path), path, dependencies: engine_test_dep)
  test('engine-' + fs.stem(path).substring(5), exe, suite: 'engine', kwargs: engine_test)
endforeach
