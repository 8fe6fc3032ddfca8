ui_sources += files(
  'kiln-reduce-actions.c',
  'kiln-reduce-dialog.c',
  'kiln-reduce-job.c',
)

ui_resource_names += ['reduce/kiln-reduce-dialog.ui']
