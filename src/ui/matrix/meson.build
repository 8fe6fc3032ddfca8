ui_sources += files(
  'kiln-build-details.c',
  'kiln-matrix-cell.c',
  'kiln-matrix-panel.c',
  'kiln-matrix.c',
)

ui_resource_names += [
  'matrix/kiln-build-details.ui',
  'matrix/kiln-matrix-cell.ui',
  'matrix/kiln-matrix-panel.ui',
  'matrix/style.css',
]
