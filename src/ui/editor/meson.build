layer_sources = files(
  'kiln-comment.c',
  'kiln-cooked-page.c',
  'kiln-cursor.c',
  'kiln-editor-page.c',
  'kiln-file-notice.c',
  'kiln-front-editor.c',
  'kiln-gutter-renderer.c',
  'kiln-indenter.c',
  'kiln-literal-map.c',
  'kiln-literal-painter.c',
  'kiln-mark-style.c',
  'kiln-snippets.c',
  'kiln-source-view.c',
  'kiln-stray-notice.c',
  'kiln-view-setup.c',
)

ui_resource_names += [
  'editor/kiln-cooked-page.ui',
  'editor/kiln-editor-page.ui',
  'editor/kiln-file-notice.ui',
  'editor/kiln-stray-notice.ui',
]
