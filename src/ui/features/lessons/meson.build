layer_sources = files(
  'kiln-classroom.c',
  'kiln-lesson-card.c',
  'kiln-lesson-pane.c',
  'kiln-lesson-reset.c',
  'kiln-lesson.c',
  'kiln-prose.c',
  'kiln-solved.c',
  'kiln-welcome-page.c',
)

ui_resource_names += [
  'features/lessons/kiln-lesson-card.ui',
  'features/lessons/kiln-lesson-pane.ui',
  'features/lessons/kiln-welcome-page.ui',
  'features/lessons/style.css',
]
