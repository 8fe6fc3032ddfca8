with_display = find_program('with-display')

ui_test_lib = static_library(
  'kiln-test-ui',
  'kiln-test-bench.c',
  'kiln-test-window.c',
  dependencies: [ui_dep, test_support_dep],
)

ui_test_env = test_env
ui_test_env.set('RUSTICL_ENABLE', 'llvmpipe')
ui_test_env.set('LP_CL', '1')
ui_test_env.set('G_SLICE', 'always-malloc')
ui_test_env.set(
  'LSAN_OPTIONS',
  'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
)

foreach name : [
  'arguments',
  'assistance',
  'devices',
  'document',
  'drafts',
  'edit-log',
  'editing',
  'highlighting',
  'navigation',
  'option-form',
  'options-panel',
  'outside-changes',
  'problem-list',
  'program',
  'saving',
  'scheduler',
  'settings',
  'window',
  'workspace',
]
  test(
    name,
    with_display,
    args: executable(
      'test-' + name,
      'test-' + name + '.c',
      link_with: ui_test_lib,
      dependencies: [ui_dep, test_support_dep],
    ),
    depends: [worker_exe, assist_exes],
    env: ui_test_env,
    protocol: 'tap',
    suite: 'ui',
    timeout: 300,
  )
endforeach

foreach name : ['keyboard', 'names']
  test(
    name,
    with_display,
    args: [files('test-@0@.py'.format(name)), cli_exe],
    depends: [window_exe, worker_exe],
    env: ui_test_env,
    protocol: 'tap',
    suite: 'ui',
    timeout: 600,
  )
endforeach
