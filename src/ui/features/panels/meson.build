layer_sources = files(
  'kiln-file-row.c',
  'kiln-files-panel.c',
  'kiln-hint-list.c',
  'kiln-log-panel.c',
  'kiln-problem-row.c',
  'kiln-problems-panel.c',
  'kiln-programs-panel.c',
  'kiln-standing-row.c',
)

ui_resource_names += [
  'features/panels/kiln-file-row.ui',
  'features/panels/kiln-files-panel.ui',
  'features/panels/kiln-hint-list.ui',
  'features/panels/kiln-log-panel.ui',
  'features/panels/kiln-problem-row.ui',
  'features/panels/kiln-problems-panel.ui',
  'features/panels/kiln-programs-panel.ui',
  'features/panels/kiln-standing-row.ui',
]
