layer_sources = files(
  'kiln-comparison.c',
  'kiln-inspector.c',
  'kiln-kernels-panel.c',
  'kiln-table-row.c',
)

ui_resource_names += [
  'features/devices/kiln-inspector.ui',
  'features/devices/kiln-kernels-panel.ui',
]
