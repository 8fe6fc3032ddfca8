layer_sources = files(
  'kiln-recovery.c',
  'kiln-restore.c',
  'kiln-session-folder.c',
  'kiln-session-keeper.c',
  'kiln-session-notices.c',
  'kiln-session-state.c',
)

ui_resource_names += [
  'features/session/kiln-session-notices.ui',
]
