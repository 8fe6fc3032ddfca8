# The manual that Help opens has these pages, in this order.
manual_pages = files(
  'guide/first-kernel.md',
  'guide/finding-a-race.md',
  'guide/lessons.md',
  'guide/triage.md',
  'reference/installing.md',
  'reference/window.md',
  'reference/run-panel.md',
  'reference/editor.md',
  'reference/command-line.md',
  'reference/building.md',
  'reference/embedded-kernels.md',
  'reference/projects.md',
  'reference/devices.md',
  'reference/running.md',
  'reference/sequences.md',
  'reference/structs.md',
  'reference/data-files.md',
  'reference/testing-kernels.md',
  'reference/failures.md',
  'reference/performance.md',
  'reference/glossary.md',
)

manual = custom_target(
  'manual',
  input: ['manual.html.in', manual_pages],
  output: 'manual.html',
  command: [find_program('join-pages.py'), find_program('markdown_py'), '@OUTPUT@', '@INPUT@'],
  depend_files: '../data/screenshots/problems.png',
  install: true,
  install_dir: pkgdatadir,
)
