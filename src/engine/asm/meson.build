engine_sources += files('kiln-assembler.c')
