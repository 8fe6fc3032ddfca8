layer_sources = files(
  'kiln-about.c',
  'kiln-appearance.c',
  'kiln-dialogs.c',
  'kiln-focus.c',
  'kiln-highlighting.c',
  'kiln-name-list.c',
  'kiln-notice.c',
  'kiln-settings-store.c',
  'kiln-settings.c',
  'kiln-shortcuts.c',
  'kiln-shorten.c',
  'kiln-split.c',
  'kiln-steady-scroll.c',
  'kiln-widgets.c',
  'kiln-wrap-layout.c',
)

ui_resource_names += [
  'base/kiln-notice.ui',
]

# The window's own copy of the schema. GLib would find neither the build tree's, nor one in a
# prefix outside XDG_DATA_DIRS.
schema_folder = meson.project_source_root() / 'data'
layer_sources += custom_target(
  input: schema_folder / app_id + '.gschema.xml',
  output: 'gschemas.compiled',
  command: [find_program('glib-compile-schemas'), '--strict', '--targetdir=@OUTDIR@', schema_folder],
  install: true,
  install_dir: pkglibexecdir / 'base',
)
