test_support_dep = declare_dependency(
  link_with: static_library('kiln-test-support', 'kiln-test-folder.c', dependencies: core_dep),
  include_directories: include_directories('.'),
  dependencies: core_dep,
)
