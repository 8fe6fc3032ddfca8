cli_sources += files('kiln-command-run.c')
