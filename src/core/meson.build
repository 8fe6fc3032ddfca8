core_parts = ['asm', 'cook', 'cost', 'data', 'dump', 'export', 'log', 'options', 'project', 'reduce', 'run', 'source', 'trace', 'tune']
core_deps = [gio_dep, cc.find_library('m', required: false)]

core_sources = files(
  'kiln-error.c',
  'kiln-keys.c',
  'kiln-memory.c',
  'kiln-paths.c',
  'kiln-regex.c',
  'kiln-sandbox.c',
  'kiln-shell.c',
  'kiln-slips.c',
  'kiln-write.c',
)
foreach part : core_parts
  subdir(part)
endforeach

core_dep = declare_dependency(
  link_with: static_library(
    'kiln-core',
    core_sources,
    include_directories: src_inc,
    dependencies: core_deps,
  ),
  include_directories: src_inc,
  dependencies: core_deps,
)
