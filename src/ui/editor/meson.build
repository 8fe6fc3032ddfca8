ui_sources += files(
  'kiln-cooked-page.c',
  'kiln-cursor.c',
  'kiln-editor-page.c',
  'kiln-file-notice.c',
  'kiln-gutter-renderer.c',
  'kiln-highlighting.c',
  'kiln-mark-style.c',
  'kiln-source-view.c',
  'kiln-steady-scroll.c',
  'kiln-stray-notice.c',
  'kiln-tabs.c',
)

ui_resource_names += [
  'editor/kiln-cooked-page.ui',
  'editor/kiln-editor-page.ui',
  'editor/kiln-file-notice.ui',
  'editor/kiln-stray-notice.ui',
  'editor/kiln-tabs.ui',
]
