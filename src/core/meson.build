core_inc = [config_inc, include_directories('.', 'cook', 'log', 'options', 'source')]

core_sources = files(
  'cook/kiln-cooked.c',
  'cook/kiln-line-map.c',
  'kiln-error.c',
  'kiln-paths.c',
  'kiln-project.c',
  'log/kiln-diagnostic.c',
  'log/kiln-log-entry.c',
  'log/kiln-log.c',
  'options/kiln-option-table.c',
  'options/kiln-option-words.c',
  'options/kiln-options-spell.c',
  'options/kiln-options.c',
  'source/kiln-builtin-names.c',
  'source/kiln-lexer.c',
  'source/kiln-text.c',
)

core_dep = declare_dependency(
  link_with: static_library(
    'kiln-core',
    core_sources,
    include_directories: core_inc,
    dependencies: gio_dep,
  ),
  include_directories: core_inc,
  dependencies: gio_dep,
)
