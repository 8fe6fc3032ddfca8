ui_sources += files(
  'kiln-device-button.c',
  'kiln-folder-notice.c',
  'kiln-program-button.c',
  'kiln-program-notices.c',
  'kiln-result-button.c',
  'kiln-status-bar.c',
)

ui_resource_names += [
  'bars/kiln-device-button.ui',
  'bars/kiln-folder-notice.ui',
  'bars/kiln-program-button.ui',
  'bars/kiln-program-notices.ui',
  'bars/kiln-result-button.ui',
  'bars/kiln-status-bar.ui',
]
