layer_sources = files(
  'kiln-file-finder.c',
  'kiln-open-popover.c',
  'kiln-path-row.c',
  'kiln-recent-list.c',
)

ui_resource_names += [
  'features/opening/kiln-open-popover.ui',
  'features/opening/kiln-path-row.ui',
  'features/opening/kiln-recent-list.ui',
]
