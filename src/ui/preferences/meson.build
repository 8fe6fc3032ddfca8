ui_sources += files(
  'kiln-appearance.c',
  'kiln-preferences.c',
)

ui_resource_names += [
  'preferences/kiln-preferences.ui',
]
