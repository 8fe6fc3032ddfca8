workbench_sources += files('kiln-asm-side.c', 'kiln-asm-watch.c', 'kiln-spills.c')
