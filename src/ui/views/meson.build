ui_sources += files()

ui_resource_names += [
  'views/style.css',
]
