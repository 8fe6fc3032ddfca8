workbench_sources = []
foreach part : ['builds', 'captures', 'devices', 'files', 'logs', 'problems', 'projects', 'runs', 'symbols', 'texts']
  subdir(part)
endforeach

workbench_dep = declare_dependency(
  link_with: static_library('kiln-workbench', workbench_sources, dependencies: engine_dep),
  dependencies: engine_dep,
)
