clang = find_program('clang-15', 'clang')

test_support_dep = declare_dependency(
  link_with: static_library('kiln-test-support', 'kiln-test-folder.c', dependencies: core_dep),
  compile_args: '-DKILN_TEST_CLANG="@0@"'.format(clang.full_path()),
  include_directories: include_directories('.'),
  dependencies: core_dep,
)
