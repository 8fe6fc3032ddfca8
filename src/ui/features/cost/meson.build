layer_sources = files(
  'kiln-cost-card.c',
  'kiln-cost-gutter.c',
  'kiln-cost-page.c',
  'kiln-cost-picture.c',
)
ui_resource_names += ['features/cost/kiln-cost-page.ui', 'features/cost/style.css']
