ui_sources += files(
  'kiln-host-row.c',
  'kiln-hosts-group.c',
)

ui_resource_names += [
  'hosts/kiln-host-row.ui',
  'hosts/kiln-hosts-group.ui',
]
