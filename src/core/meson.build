core_inc = [config_inc, include_directories('.', 'cook', 'log', 'options', 'source')]

core_sources = files(
  'kiln-error.c',
  'kiln-paths.c',
)

core_dep = declare_dependency(
  link_with: static_library(
    'kiln-core',
    core_sources,
    include_directories: core_inc,
    dependencies: gio_dep,
  ),
  include_directories: core_inc,
  dependencies: gio_dep,
)
