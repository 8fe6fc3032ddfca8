engine_sources += files(
  'kiln-cl-error.c',
  'kiln-device-list.c',
  'kiln-device-report.c',
  'kiln-device.c',
  'kiln-discovery.c',
  'kiln-driver.c',
)
