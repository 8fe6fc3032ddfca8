layer_sources = files(
  'kiln-draft.c',
  'kiln-report-actions.c',
  'kiln-report-dialog.c',
  'kiln-report-draft.c',
  'kiln-run-draft.c',
)

ui_resource_names += [
  'features/report/kiln-report-dialog.ui',
]
