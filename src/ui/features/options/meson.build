layer_sources = files(
  'kiln-option-list.c',
  'kiln-option-row.c',
  'kiln-options-panel.c',
  'kiln-sent-options.c',
  'kiln-switch-list.c',
)

ui_resource_names += [
  'features/options/kiln-option-list.ui',
  'features/options/kiln-option-row.ui',
  'features/options/kiln-options-panel.ui',
]
