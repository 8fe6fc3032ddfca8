workbench_sources += files(
  'kiln-example.c',
  'kiln-option-form.c',
  'kiln-option-item.c',
  'kiln-profile.c',
  'kiln-program-saving.c',
  'kiln-program-setups.c',
  'kiln-program.c',
)
