workbench_sources += files(
  'kiln-mark-table.c',
  'kiln-merger.c',
  'kiln-problem-list.c',
  'kiln-problem.c',
)
