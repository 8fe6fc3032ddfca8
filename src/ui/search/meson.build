ui_sources += files(
  'kiln-find-bar.c',
  'kiln-line-bar.c',
  'kiln-match.c',
  'kiln-program-search.c',
  'kiln-search-entry.c',
  'kiln-search-panel.c',
)

ui_resource_names += [
  'search/kiln-find-bar.ui',
  'search/kiln-line-bar.ui',
  'search/kiln-match-row.ui',
  'search/kiln-search-entry.ui',
  'search/kiln-search-panel.ui',
]
