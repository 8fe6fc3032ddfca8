layer_sources = files(
  'kiln-report-actions.c',
  'kiln-report-dialog.c',
  'kiln-report-draft.c',
)

ui_resource_names += [
  'features/report/kiln-report-dialog.ui',
]
