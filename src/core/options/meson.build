core_sources += files(
  'kiln-cli-arguments.c',
  'kiln-compiler-commands.c',
  'kiln-objects.c',
  'kiln-option-keys.c',
  'kiln-option-table.c',
  'kiln-option-words.c',
  'kiln-options-spell.c',
  'kiln-options.c',
)
