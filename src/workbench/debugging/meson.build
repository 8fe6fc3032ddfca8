workbench_sources += files(
  'kiln-breakpoints.c',
  'kiln-debug-arrays.c',
  'kiln-debugger-moves.c',
  'kiln-debugger.c',
  'kiln-line-values.c',
  'kiln-variable-list.c',
  'kiln-variable-row.c',
)
