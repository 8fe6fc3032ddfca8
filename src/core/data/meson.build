core_deps += dependency('libpng', version: '>= 1.6')
core_sources += files(
  'kiln-array-compare.c',
  'kiln-array-file.c',
  'kiln-array.c',
  'kiln-csv.c',
  'kiln-element-type.c',
  'kiln-file-kinds.c',
  'kiln-npy.c',
  'kiln-png.c',
  'kiln-record-part.c',
  'kiln-record-text.c',
  'kiln-record.c',
  'kiln-scalar.c',
  'kiln-statistics.c',
  'kiln-table-labels.c',
  'kiln-table.c',
)
