ui_deps = [
  workbench_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('gtksourceview-5', version: '>= 5.6', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
]

ui_layers = [
  'base',
  'documents',
  'editor',
  'arrays',
  'features/assembly',
  'features/assist',
  'features/bars',
  'features/capture',
  'features/cost',
  'features/debug',
  'features/devices',
  'features/explain',
  'features/hosts',
  'features/lessons',
  'features/marking',
  'features/matrix',
  'features/opening',
  'features/options',
  'features/panels',
  'features/preferences',
  'features/reduce',
  'features/report',
  'features/run',
  'features/search',
  'features/session',
  'features/tune',
  'app',
]

ui_sources = []
ui_resource_names = []
foreach layer : ui_layers
  subdir(layer)
  ui_sources += layer_sources
endforeach

ui_resources = import('gnome').compile_resources(
  'kiln-resources',
  configure_file(
    input: 'kiln.gresource.xml.in',
    output: 'kiln.gresource.xml',
    configuration: {'FILES': '</file><file>'.join(ui_resource_names)},
  ),
  source_dir: ['.', '../../data'],
  c_name: 'kiln',
  extra_args: '--manual-register',
)

ui_lib = static_library(
  'kiln-ui',
  ui_sources,
  ui_resources,
  c_pch: 'base/pch/kiln-toolkit.h',
  include_directories: 'base/pch',
  dependencies: ui_deps,
)
ui_dep = declare_dependency(link_with: ui_lib, dependencies: ui_deps)

window_exe = executable(
  'clkiln-window',
  'app/main.c',
  dependencies: ui_dep,
  install: true,
  install_dir: pkglibexecdir,
)
