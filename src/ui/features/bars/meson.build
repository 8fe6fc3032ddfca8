layer_sources = files(
  'kiln-device-button.c',
  'kiln-folder-notice.c',
  'kiln-offline-chooser.c',
  'kiln-program-button.c',
  'kiln-program-finder.c',
  'kiln-program-notices.c',
  'kiln-result-button.c',
  'kiln-status-bar.c',
)

ui_resource_names += [
  'features/bars/kiln-device-button.ui',
  'features/bars/kiln-folder-notice.ui',
  'features/bars/kiln-offline-chooser.ui',
  'features/bars/kiln-program-button.ui',
  'features/bars/kiln-program-finder.ui',
  'features/bars/kiln-program-notices.ui',
  'features/bars/kiln-result-button.ui',
  'features/bars/kiln-status-bar.ui',
]
