ui_sources += files()

ui_resource_names += [
  'matrix/style.css',
]
