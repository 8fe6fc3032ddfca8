layer_sources = files(
  'kiln-explain-actions.c',
  'kiln-explain-panel.c',
  'kiln-explanation-view.c',
  'kiln-foreign-log.c',
  'kiln-log-reading.c',
  'kiln-option-trial.c',
)

ui_resource_names += [
  'features/explain/kiln-explain-panel.ui',
  'features/explain/kiln-explanation-view.ui',
]
