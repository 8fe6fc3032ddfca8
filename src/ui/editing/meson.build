ui_sources += files(
  'kiln-comment.c',
  'kiln-indenter.c',
  'kiln-snippets.c',
  'kiln-view-setup.c',
)
