ui_sources += files(
  'kiln-report-actions.c',
)
