foreach name : ['complete', 'describe', 'diagnose', 'supervision', 'survey']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', 'kiln-test-asker.c', dependencies: engine_test_dep),
    suite: 'assist',
    protocol: 'tap',
    env: test_env,
    depends: [assist_exes, worker_exe],
    timeout: 300,
  )
endforeach
