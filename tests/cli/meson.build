# Installed layouts differ by distribution, so the test is told this one.
layout = [
  '-DBINDIR="@0@"'.format(get_option('bindir')),
  '-DPKGLIBEXECDIR="@0@"'.format(pkglibexecdir),
  '-DPKGDATADIR="@0@"'.format(pkgdatadir),
]

# CI runs the suite `optimized` on its release, and leaves `unsanitized` out of its other build.
suites = {
  'build': ['optimized'],
  'lessons': ['optimized', 'unsanitized'],
  'run-command': ['optimized'],
}

# These need the helpers of their own build, or are alone in taking some of their code.
with_own_helpers = ['install', 'run-command', 'structs', 'symbols']

foreach path : [
  'test-asm-command.c',
  'test-blame.c',
  'test-build.c',
  'test-capture-command.c',
  'test-cook.c',
  'test-cost-command.c',
  'test-devices.c',
  'test-explain.c',
  'test-export-command.c',
  'test-folder.c',
  'test-hidden.c',
  'test-host-programs.c',
  'test-install.c',
  'test-lesson-command.c',
  'test-lessons.c',
  'test-mark-command.c',
  'test-offline.c',
  'test-reduce-command.c',
  'test-reduce-difference.c',
  'test-replay.c',
  'test-report-command.c',
  'test-run-command.c',
  'test-run-sequences.c',
  'test-run-suites.c',
  'test-sandbox.c',
  'test-sarif.c',
  'test-sharing.c',
  'test-symbols.c',
  'test-structs.c',
  'test-summary.c',
  'test-trace-command.c',
  'test-tune-command.c',
  'test-usage.c',
  'test-verdicts.c',
]
  exe = executable(fs.stem(path), path, c_args: layout, dependencies: engine_test_dep)
  name = fs.stem(path).substring(5)
  test(
    'cli-' + name,
    exe,
    suite: ['cli'] + suites.get(name, []),
    kwargs: engine_test + (name in with_own_helpers ? {} : {'env': test_env}),
  )
endforeach
