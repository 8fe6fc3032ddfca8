workbench_sources += files(
  'kiln-course.c',
  'kiln-handout-files.c',
  'kiln-handout.c',
  'kiln-lesson-copy.c',
  'kiln-lesson-text.c',
  'kiln-lesson.c',
  'kiln-proof.c',
)
