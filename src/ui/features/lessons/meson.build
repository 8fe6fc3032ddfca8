layer_sources = files(
  'kiln-classroom.c',
  'kiln-handout-dialog.c',
  'kiln-lesson-card.c',
  'kiln-lesson-pane.c',
  'kiln-lesson-reset.c',
  'kiln-passage-view.c',
  'kiln-solved.c',
  'kiln-welcome-page.c',
)

ui_resource_names += [
  'features/lessons/kiln-handout-dialog.ui',
  'features/lessons/kiln-lesson-card.ui',
  'features/lessons/kiln-lesson-pane.ui',
  'features/lessons/kiln-welcome-page.ui',
  'features/lessons/style.css',
]
