ui_sources += files()
