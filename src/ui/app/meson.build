layer_sources = files(
  'kiln-application.c',
  'kiln-bottom-panel.c',
  'kiln-build-actions.c',
  'kiln-close-guard.c',
  'kiln-dock.c',
  'kiln-edit-actions.c',
  'kiln-explain-actions.c',
  'kiln-export-actions.c',
  'kiln-file-actions.c',
  'kiln-help.c',
  'kiln-layout-guards.c',
  'kiln-line-keeper.c',
  'kiln-open-actions.c',
  'kiln-run-places.c',
  'kiln-section.c',
  'kiln-startup.c',
  'kiln-tabs.c',
  'kiln-window-size.c',
  'kiln-window.c',
)

ui_resource_names += [
  'app/kiln-bottom-panel.ui',
  'app/kiln-dock.ui',
  'app/kiln-section.ui',
  'app/kiln-tabs.ui',
  'app/kiln-window.ui',
]
