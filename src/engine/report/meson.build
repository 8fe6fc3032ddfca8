# The template stays a readable C file, and goes into the program as one string.
repro_template = fs.read('repro.c.in')
repro_template = repro_template.replace('\\', '\\\\').replace('"', '\\"').replace('\n', '\\n')
configure_file(
  output: 'kiln-repro-template.h',
  configuration: {'KILN_REPRO_TEMPLATE': '"' + repro_template + '"'},
)

engine_sources += files(
  'kiln-exporter.c',
  'kiln-markdown.c',
  'kiln-redactor.c',
  'kiln-report-environment.c',
  'kiln-report-page.c',
  'kiln-report.c',
  'kiln-reporter.c',
  'kiln-repro.c',
  'kiln-run-report-page.c',
  'kiln-run-report-project.c',
  'kiln-run-reporter.c',
  'kiln-shared-run.c',
  'kiln-testimony.c',
)
