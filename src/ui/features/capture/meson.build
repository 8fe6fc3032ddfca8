layer_sources = files(
  'kiln-capture-actions.c',
  'kiln-capture-browser.c',
  'kiln-capture-dialog.c',
  'kiln-capture-page.c',
  'kiln-capture-row.c',
)

ui_resource_names += [
  'features/capture/kiln-capture-dialog.ui',
  'features/capture/kiln-capture-page.ui',
  'features/capture/kiln-capture-row.ui',
  'features/capture/style.css',
]
