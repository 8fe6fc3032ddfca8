workbench_sources += files(
  'kiln-example.c',
  'kiln-given-options.c',
  'kiln-open-project-saving.c',
  'kiln-open-project-setups.c',
  'kiln-open-project.c',
  'kiln-option-form.c',
  'kiln-option-item.c',
  'kiln-option-order.c',
  'kiln-profile.c',
  'kiln-program.c',
  'kiln-roster.c',
)
