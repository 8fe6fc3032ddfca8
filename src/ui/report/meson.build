ui_sources += files(
  'kiln-report-actions.c',
  'kiln-report-dialog.c',
  'kiln-report-draft.c',
)

ui_resource_names += ['report/kiln-report-dialog.ui']
