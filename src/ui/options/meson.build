ui_sources += files(
  'kiln-option-list.c',
  'kiln-option-row.c',
  'kiln-options-panel.c',
  'kiln-sent-options.c',
  'kiln-switch-list.c',
)

ui_resource_names += [
  'options/kiln-option-list.ui',
  'options/kiln-option-row.ui',
  'options/kiln-options-panel.ui',
]
