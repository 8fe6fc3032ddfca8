workbench_sources = []
foreach part : ['assembly', 'builds', 'captures', 'costs', 'debugging', 'devices', 'files', 'lessons', 'logs', 'marking', 'problems', 'projects', 'runs', 'symbols', 'texts', 'tuning']
  subdir(part)
endforeach

workbench_deps = [engine_dep, dependency('libcmark')]
workbench_dep = declare_dependency(
  link_with: static_library('kiln-workbench', workbench_sources, dependencies: workbench_deps),
  dependencies: workbench_deps,
)
