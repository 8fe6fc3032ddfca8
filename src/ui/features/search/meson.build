layer_sources = files(
  'kiln-find-bar.c',
  'kiln-line-bar.c',
  'kiln-match.c',
  'kiln-program-search.c',
  'kiln-search-entry.c',
  'kiln-search-panel.c',
)

ui_resource_names += [
  'features/search/kiln-find-bar.ui',
  'features/search/kiln-line-bar.ui',
  'features/search/kiln-match-row.ui',
  'features/search/kiln-search-entry.ui',
  'features/search/kiln-search-panel.ui',
]
