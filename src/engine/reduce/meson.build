engine_sources += files(
  'kiln-contestant.c',
  'kiln-difference-criterion.c',
  'kiln-disagreement.c',
  'kiln-failure-criterion.c',
  'kiln-failure.c',
  'kiln-guard.c',
  'kiln-prober.c',
  'kiln-reduced-project.c',
  'kiln-reducer.c',
  'kiln-reduction.c',
  'kiln-referee.c',
)
