layer_sources = files(
  'kiln-array-pane.c',
  'kiln-array-viewer.c',
  'kiln-chart.c',
  'kiln-data-view.c',
  'kiln-digest.c',
  'kiln-film-range.c',
  'kiln-histogram-view.c',
  'kiln-image-view.c',
  'kiln-palette.c',
  'kiln-plot-view.c',
  'kiln-table-cell.c',
  'kiln-table-view.c',
  'kiln-tiles.c',
)

ui_resource_names += [
  'arrays/kiln-array-pane.ui',
  'arrays/kiln-array-viewer.ui',
  'arrays/style.css',
]
