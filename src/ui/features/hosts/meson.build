layer_sources = files(
  'kiln-host-row.c',
  'kiln-hosts-group.c',
)

ui_resource_names += [
  'features/hosts/kiln-host-row.ui',
  'features/hosts/kiln-hosts-group.ui',
]
