# What the worker and the offline compilers' helper share.
tools_dep = declare_dependency(
  link_with: static_library(
    'kiln-tools',
    'kiln-environment.c',
    'kiln-tool.c',
    dependencies: [core_dep, protocol_dep],
  ),
  dependencies: [core_dep, protocol_dep],
)
