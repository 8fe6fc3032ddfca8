engine_sources += files(
  'kiln-device-list.c',
  'kiln-device-report.c',
  'kiln-device.c',
  'kiln-driver.c',
  'kiln-offline.c',
)
