layer_sources = files(
  'kiln-binding-row.c',
  'kiln-offer.c',
  'kiln-output-page.c',
  'kiln-output-save.c',
  'kiln-run-actions.c',
  'kiln-run-panel.c',
  'kiln-run-row.c',
  'kiln-run-summary.c',
)

ui_resource_names += [
  'features/run/kiln-binding-row.ui',
  'features/run/kiln-output-page.ui',
  'features/run/kiln-run-panel.ui',
  'features/run/kiln-run-row.ui',
  'features/run/kiln-run-summary.ui',
  'features/run/style.css',
]
