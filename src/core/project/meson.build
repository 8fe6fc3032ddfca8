core_sources += files(
  'kiln-capture-keys.c',
  'kiln-capture.c',
  'kiln-folder-walk.c',
  'kiln-fragments.c',
  'kiln-program-files.c',
  'kiln-project-spelling.c',
  'kiln-project.c',
  'kiln-recipe-keys.c',
  'kiln-recipe.c',
  'kiln-sketch.c',
)
