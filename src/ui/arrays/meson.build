layer_sources = files(
  'kiln-array-viewer.c',
  'kiln-chart.c',
  'kiln-data-view.c',
  'kiln-digest.c',
  'kiln-histogram-view.c',
  'kiln-image-view.c',
  'kiln-palette.c',
  'kiln-plot-view.c',
  'kiln-table-view.c',
)

ui_resource_names += [
  'arrays/kiln-array-viewer.ui',
  'arrays/style.css',
]
