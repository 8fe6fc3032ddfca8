ui_sources += files(
  'kiln-lesson-actions.c',
  'kiln-lesson-card.c',
  'kiln-lesson-pane.c',
  'kiln-lesson-reset.c',
  'kiln-lesson.c',
  'kiln-prose.c',
  'kiln-solved.c',
  'kiln-welcome-page.c',
)

ui_resource_names += [
  'lessons/kiln-lesson-card.ui',
  'lessons/kiln-lesson-pane.ui',
  'lessons/kiln-welcome-page.ui',
  'lessons/style.css',
]
