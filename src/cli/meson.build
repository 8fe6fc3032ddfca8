cli_sources = files(
  'kiln-await.c',
  'kiln-batch.c',
  'kiln-command-cache.c',
  'kiln-command-cook.c',
  'kiln-command-devices.c',
  'kiln-command-explain.c',
  'kiln-command-window.c',
  'kiln-command-worker.c',
  'kiln-console.c',
  'kiln-diagnostic-printer.c',
  'kiln-input.c',
  'kiln-json.c',
  'kiln-kernel-printer.c',
  'kiln-output-file.c',
  'kiln-outside-files.c',
  'kiln-round.c',
  'main.c',
)

foreach command : ['build', 'reduce', 'report', 'run']
  subdir(command)
endforeach

cli_exe = executable('clkiln', cli_sources, dependencies: [engine_dep, json_dep], install: true)
