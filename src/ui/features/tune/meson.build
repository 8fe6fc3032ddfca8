layer_sources = files(
  'kiln-heat-map.c',
  'kiln-ranking-save.c',
  'kiln-sweep-form.c',
  'kiln-tune-page.c',
  'kiln-variant-table.c',
)
ui_resource_names += [
  'features/tune/kiln-sweep-form.ui',
  'features/tune/kiln-tune-page.ui',
  'features/tune/style.css',
]
