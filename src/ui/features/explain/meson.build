layer_sources = files(
  'kiln-explain-panel.c',
  'kiln-explanation-view.c',
  'kiln-foreign-log.c',
)

ui_resource_names += [
  'features/explain/kiln-explain-panel.ui',
  'features/explain/kiln-explanation-view.ui',
]
