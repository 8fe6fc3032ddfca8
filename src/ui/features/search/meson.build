layer_sources = files(
  'kiln-find-bar.c',
  'kiln-line-bar.c',
  'kiln-match.c',
  'kiln-program-search.c',
  'kiln-progress-label.c',
  'kiln-references-panel.c',
  'kiln-rename-dialog.c',
  'kiln-rename-edits.c',
  'kiln-renamer.c',
  'kiln-search-entry.c',
  'kiln-search-panel.c',
  'kiln-symbol-actions.c',
)

ui_resource_names += [
  'features/search/kiln-find-bar.ui',
  'features/search/kiln-line-bar.ui',
  'features/search/kiln-match-row.ui',
  'features/search/kiln-references-panel.ui',
  'features/search/kiln-rename-dialog.ui',
  'features/search/kiln-rename-row.ui',
  'features/search/kiln-search-entry.ui',
  'features/search/kiln-search-panel.ui',
]
