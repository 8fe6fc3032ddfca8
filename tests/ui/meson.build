with_display = find_program('with-display')

ui_test_dep = declare_dependency(
  link_with: static_library(
    'kiln-test-ui',
    'kiln-test-bench.c',
    'kiln-test-window.c',
    dependencies: [ui_dep, test_support_dep],
  ),
  include_directories: '.',
  dependencies: [ui_dep, test_support_dep],
)

ui_test_env = test_env
ui_test_env.set('RUSTICL_ENABLE', 'llvmpipe')
ui_test_env.set('LP_CL', '1')
# From this version on, GTK does not know the GDK_DEBUG=gl-disable that with-display sets otherwise.
if dependency('gtk4').version().version_compare('>= 4.16')
  ui_test_env.set('GDK_DISABLE', 'gl')
endif
ui_test_env.set('G_SLICE', 'always-malloc')
ui_test_env.set(
  'LSAN_OPTIONS',
  'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
)

window_test = core_test + {'env': ui_test_env, 'depends': [cli_exe, window_exe, worker_exe, assist_exes]}

foreach name : [
  'arguments',
  'assistance',
  'devices',
  'document',
  'drafts',
  'edit-log',
  'editing',
  'exporting',
  'highlighting',
  'layout',
  'navigation',
  'option-form',
  'options-panel',
  'outside-changes',
  'pointer',
  'problem-list',
  'program',
  'saving',
  'scheduler',
  'session',
  'settings',
  'window',
  'workspace',
]
  exe = executable('test-' + name, f'test-@name@.c', dependencies: ui_test_dep)
  test(name, with_display, args: exe, suite: 'ui', kwargs: window_test)
endforeach

foreach name : ['keyboard', 'names']
  test(name, with_display, args: [files(f'test-@name@.py'), cli_exe], suite: 'ui', kwargs: window_test)
endforeach
