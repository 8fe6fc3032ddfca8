workbench_sources += files(
  'kiln-ranking-words.c',
  'kiln-sweep-journal.c',
  'kiln-sweep-sources.c',
  'kiln-sweep.c',
  'kiln-tuner-final.c',
  'kiln-tuner-search.c',
  'kiln-tuner-yardstick.c',
  'kiln-tuner.c',
  'kiln-tuning.c',
  'kiln-winner-profile.c',
)
