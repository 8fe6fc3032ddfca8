ui_sources += files(
  'kiln-reduce-actions.c',
)
