layer_sources = files(
  'kiln-breakpoint-gutter.c',
  'kiln-condition-popover.c',
  'kiln-debug-actions.c',
  'kiln-debug-editor.c',
  'kiln-debug-page.c',
  'kiln-group-view.c',
  'kiln-item-chooser.c',
  'kiln-memory-view.c',
  'kiln-place-lists.c',
  'kiln-variable-cell.c',
  'kiln-variables-view.c',
)

ui_resource_names += [
  'features/debug/kiln-condition-popover.ui',
  'features/debug/kiln-debug-page.ui',
  'features/debug/kiln-group-view.ui',
  'features/debug/kiln-item-chooser.ui',
  'features/debug/kiln-memory-view.ui',
  'features/debug/kiln-variable-cell.ui',
  'features/debug/kiln-variables-view.ui',
  'features/debug/style.css',
  'icons/scalable/actions/step-back-symbolic.svg',
  'icons/scalable/actions/step-into-symbolic.svg',
  'icons/scalable/actions/step-out-symbolic.svg',
  'icons/scalable/actions/step-over-symbolic.svg',
]
