# Looked up when a test runs, so that Kiln can be built without it.
clang = find_program('clang-15', required: false).found() ? 'clang-15' : 'clang'

test_support_dep = declare_dependency(
  link_with: static_library('kiln-test-support', 'kiln-test-folder.c', dependencies: core_dep),
  compile_args: f'-DKILN_TEST_CLANG="@clang@"',
  include_directories: '.',
  dependencies: core_dep,
)

# A report's repro.c loads it too, and has no sanitizer's runtime.
fake_driver = shared_module(
  'fake-driver',
  'fake-driver.c',
  name_prefix: '',
  c_args: '-fno-sanitize=all',
  link_args: '-fno-sanitize=all',
  dependencies: [opencl_dep.partial_dependency(compile_args: true), dependency('dl')],
)

# Like the applications that users capture, it has no sanitizer's runtime.
sample_app = executable(
  'sample-app',
  'sample-app.c',
  c_args: '-fno-sanitize=all',
  link_args: '-fno-sanitize=all',
  dependencies: [opencl_dep, dependency('threads')],
)

engine_test_deps = [workbench_dep, json_dep, test_support_dep]
engine_test_dep = declare_dependency(
  link_with: static_library(
    'kiln-test-engine',
    'kiln-test-answers.c',
    'kiln-test-asker.c',
    'kiln-test-drivers.c',
    'kiln-test-haystack.c',
    'kiln-test-init.c',
    'kiln-test-judge.c',
    'kiln-test-launch.c',
    'kiln-test-rig.c',
    'kiln-test-run.c',
    'kiln-test-sshd.c',
    'kiln-test-trace.c',
    c_args: '-DKILN_HAS_OCLGRIND_PLUGIN=@0@'.format(plugin_modules.length()),
    dependencies: engine_test_deps,
  ),
  dependencies: engine_test_deps,
)

helper_programs = [worker_exe, offline_exe, probe_exe, assist_exes, plugin_modules, layer_module]
engine_test = core_test + {'depends': [cli_exe, helper_programs, fake_driver, sample_app]}

if not get_option('gui').allowed()
  subdir_done()
endif

with_display = find_program('with-display')

ui_test_dep = declare_dependency(
  link_with: static_library(
    'kiln-test-ui',
    'kiln-test-bench.c',
    'kiln-test-texts.c',
    'kiln-test-window.c',
    dependencies: [ui_dep, engine_test_dep],
  ),
  dependencies: [ui_dep, engine_test_dep],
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

window_test = core_test + {'env': ui_test_env, 'depends': [cli_exe, window_exe, manual, helper_programs, fake_driver, sample_app]}

# Spinners and the cursor would draw frames for as long as a test waits.
still_env = ui_test_env
still_env.set('XDG_CONFIG_DIRS', meson.current_source_dir() / 'still')
