ui_sources += files(
  'kiln-file-finder.c',
  'kiln-open-popover.c',
  'kiln-path-row.c',
  'kiln-recent-list.c',
  'kiln-recents.c',
)

ui_resource_names += [
  'opening/kiln-open-popover.ui',
  'opening/kiln-path-row.ui',
  'opening/kiln-recent-list.ui',
]
