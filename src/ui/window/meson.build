ui_sources += files(
  'kiln-build-actions.c',
  'kiln-close-guard.c',
  'kiln-edit-actions.c',
  'kiln-export-actions.c',
  'kiln-file-actions.c',
  'kiln-open-actions.c',
  'kiln-saving.c',
  'kiln-share-question.c',
  'kiln-target-check.c',
  'kiln-window.c',
)

ui_resource_names += [
  'window/kiln-window.ui',
]
