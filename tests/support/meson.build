# Looked up when a test runs, so that Kiln can be built without it.
clang = find_program('clang-15', required: false).found() ? 'clang-15' : 'clang'

test_support_dep = declare_dependency(
  link_with: static_library('kiln-test-support', 'kiln-test-folder.c', dependencies: core_dep),
  compile_args: f'-DKILN_TEST_CLANG="@clang@"',
  include_directories: '.',
  dependencies: core_dep,
)
