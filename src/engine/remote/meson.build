engine_sources += files(
  'kiln-host-failure.c',
  'kiln-host.c',
  'kiln-relay-reader.c',
  'kiln-relay.c',
)
