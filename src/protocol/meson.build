protocol_dep = declare_dependency(
  link_with: static_library(
    'kiln-protocol',
    'kiln-message.c',
    include_directories: config_inc,
    dependencies: glib_dep,
  ),
  include_directories: [config_inc, include_directories('.')],
  dependencies: glib_dep,
)
