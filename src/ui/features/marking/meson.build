layer_sources = files(
  'kiln-marks-page.c',
  'kiln-submission-row.c',
)

ui_resource_names += [
  'features/marking/kiln-marks-page.ui',
  'features/marking/kiln-submission-row.ui',
]
