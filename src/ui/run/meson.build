ui_sources += files(
  'kiln-binding-row.c',
  'kiln-exam.c',
  'kiln-launcher-round.c',
  'kiln-launcher.c',
  'kiln-output-page.c',
  'kiln-output-save.c',
  'kiln-run-actions.c',
  'kiln-run-list.c',
  'kiln-run-panel.c',
  'kiln-run-row.c',
  'kiln-run-summary.c',
  'kiln-setup-form.c',
)

ui_resource_names += [
  'run/kiln-binding-row.ui',
  'run/kiln-output-page.ui',
  'run/kiln-run-panel.ui',
  'run/kiln-run-row.ui',
  'run/kiln-run-summary.ui',
  'run/style.css',
]
