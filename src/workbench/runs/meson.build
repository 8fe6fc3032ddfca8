workbench_sources += files(
  'kiln-exam.c',
  'kiln-launcher-round.c',
  'kiln-launcher.c',
  'kiln-preparation-watch.c',
  'kiln-preparation.c',
  'kiln-remedy.c',
  'kiln-replay-outcome.c',
  'kiln-replay.c',
  'kiln-replayer.c',
  'kiln-run-list.c',
  'kiln-run-sources.c',
  'kiln-run-verdict.c',
  'kiln-series.c',
  'kiln-setup-choice.c',
  'kiln-setup-form.c',
)
subdir('sequences')
