cli_sources += files('kiln-command-reduce.c')
