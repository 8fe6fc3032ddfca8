ui_sources += files(
  'kiln-dialogs.c',
  'kiln-layout-guards.c',
  'kiln-notice.c',
  'kiln-widgets.c',
)

ui_resource_names += [
  'widgets/kiln-notice.ui',
]
