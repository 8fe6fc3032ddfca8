workbench_sources += files()
