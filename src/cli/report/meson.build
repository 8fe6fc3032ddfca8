cli_sources += files('kiln-command-report.c')
