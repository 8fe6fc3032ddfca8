workbench_sources += files(
  'kiln-playback.c',
  'kiln-positions.c',
  'kiln-result-files.c',
  'kiln-sequence-edits.c',
  'kiln-setup-form-steps.c',
  'kiln-setup-programs.c',
  'kiln-source-keeper.c',
)
