ui_sources += files(
  'kiln-bottom-panel.c',
  'kiln-file-row.c',
  'kiln-files-panel.c',
  'kiln-hint-list.c',
  'kiln-log-panel.c',
  'kiln-problem-row.c',
  'kiln-problems-panel.c',
)

ui_resource_names += [
  'panels/kiln-bottom-panel.ui',
  'panels/kiln-file-row.ui',
  'panels/kiln-files-panel.ui',
  'panels/kiln-hint-list.ui',
  'panels/kiln-log-panel.ui',
  'panels/kiln-problem-row.ui',
  'panels/kiln-problems-panel.ui',
]
