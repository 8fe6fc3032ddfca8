layer_sources = files(
  'kiln-preferences.c',
)

ui_resource_names += [
  'features/preferences/kiln-preferences.ui',
]
