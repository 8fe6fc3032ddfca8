workbench_sources += files(
  'kiln-assignment.c',
  'kiln-desk.c',
  'kiln-fence.c',
  'kiln-mark-csv.c',
  'kiln-marker.c',
  'kiln-marking.c',
  'kiln-submission-search.c',
  'kiln-submission.c',
)
