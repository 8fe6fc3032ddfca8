engine_parts = [
  'asm',
  'assist',
  'build',
  'cache',
  'capture',
  'devices',
  'pool',
  'processes',
  'reduce',
  'remote',
  'report',
  'run',
  'triage',
]

# Tells programs in the build tree where the data lies.
configure_file(
  input: 'uninstalled.ini.in',
  output: 'uninstalled.ini',
  configuration: {'SOURCE': meson.project_source_root(), 'BUILD': meson.project_build_root()},
)

engine_sources = files('kiln-engine.c')
foreach part : engine_parts
  subdir(part)
endforeach

engine_lib = static_library(
  'kiln-engine',
  engine_sources,
  dependencies: [core_dep, protocol_dep],
)

engine_dep = declare_dependency(
  link_with: engine_lib,
  dependencies: [core_dep, protocol_dep],
)
