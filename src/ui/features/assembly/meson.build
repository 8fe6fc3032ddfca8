layer_sources = files(
  'kiln-asm-cell.c',
  'kiln-asm-list.c',
  'kiln-asm-page.c',
  'kiln-spill-marks.c',
)
ui_resource_names += [
  'features/assembly/kiln-asm-cell.ui',
  'features/assembly/kiln-asm-list.ui',
  'features/assembly/kiln-asm-page.ui',
  'features/assembly/style.css',
]
