ui_sources += files(
  'kiln-explain-actions.c',
)
