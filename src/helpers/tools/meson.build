# The worker and the offline compilers' helper start other programs through these.
tools_dep = declare_dependency(
  link_with: static_library(
    'kiln-tools',
    'kiln-disassembly.c',
    'kiln-environment.c',
    'kiln-tool.c',
    dependencies: [core_dep, protocol_dep],
  ),
  dependencies: [core_dep, protocol_dep],
)
