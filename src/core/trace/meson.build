core_sources += files(
  'kiln-trace-caveats.c',
  'kiln-trace-events.c',
  'kiln-trace-expression.c',
  'kiln-trace-group.c',
  'kiln-trace-memory.c',
  'kiln-trace-moves.c',
  'kiln-trace-number.c',
  'kiln-trace-tables.c',
  'kiln-trace-value.c',
  'kiln-trace-variables.c',
  'kiln-trace.c',
)
