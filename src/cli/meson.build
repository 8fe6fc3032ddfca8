cli_sources = files('main.c')
subdir('base')
subdir('output')
subdir('commands')

cli_exe = executable('clkiln', cli_sources, dependencies: [workbench_dep, json_dep], install: true)
