ui_sources += files(
  'kiln-comparison.c',
  'kiln-inspector.c',
  'kiln-kernels-panel.c',
  'kiln-table-row.c',
)

ui_resource_names += [
  'devices/kiln-inspector.ui',
  'devices/kiln-kernels-panel.ui',
]
