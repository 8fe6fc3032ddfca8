layer_sources = files(
  'kiln-build-details.c',
  'kiln-matrix-cell.c',
  'kiln-matrix-panel.c',
)

ui_resource_names += [
  'features/matrix/kiln-build-details.ui',
  'features/matrix/kiln-matrix-cell.ui',
  'features/matrix/kiln-matrix-panel.ui',
  'features/matrix/style.css',
]
