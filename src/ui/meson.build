ui_deps = [
  engine_dep,
  core_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('gtksourceview-5', version: '>= 5.6', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
]

ui_parts = [
  'assist',
  'bars',
  'devices',
  'editing',
  'editor',
  'explain',
  'hosts',
  'lessons',
  'matrix',
  'model',
  'opening',
  'options',
  'panels',
  'preferences',
  'reduce',
  'report',
  'run',
  'search',
  'session',
  'views',
  'widgets',
  'window',
]
ui_inc = include_directories('.', ui_parts)

ui_sources = files('kiln-application.c', 'kiln-shortcuts.c')
ui_resource_names = []
foreach part : ui_parts
  subdir(part)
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

ui_dep = declare_dependency(
  link_with: static_library(
    'kiln-ui',
    ui_sources,
    ui_resources,
    include_directories: ui_inc,
    dependencies: ui_deps,
  ),
  include_directories: ui_inc,
  dependencies: ui_deps,
)

window_exe = executable(
  'clkiln-window',
  'main.c',
  dependencies: ui_dep,
  install: true,
  install_dir: pkglibexecdir,
)
