workbench_sources += files('kiln-costing.c')
