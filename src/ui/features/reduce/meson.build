layer_sources = files(
  'kiln-reduce-actions.c',
  'kiln-reduce-dialog.c',
  'kiln-reduce-job.c',
)

ui_resource_names += [
  'features/reduce/kiln-reduce-dialog.ui',
]
