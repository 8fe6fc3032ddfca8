ui_sources += files()

ui_resource_names += [
  'run/style.css',
]
