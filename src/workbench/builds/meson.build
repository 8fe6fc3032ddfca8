workbench_sources += files(
  'kiln-kernel-survey.c',
  'kiln-result.c',
)
