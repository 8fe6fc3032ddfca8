core_sources += files(
  'kiln-cost-advice.c',
  'kiln-cost-limits.c',
  'kiln-cost-words.c',
  'kiln-costs.c',
  'kiln-group-cost.c',
  'kiln-rates.c',
  'kiln-request.c',
)
