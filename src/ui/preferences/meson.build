ui_sources += files(
  'kiln-about.c',
  'kiln-appearance.c',
  'kiln-preferences.c',
  'kiln-settings-store.c',
  'kiln-window-size.c',
)

ui_resource_names += [
  'preferences/kiln-preferences.ui',
]

# The window's own copy of the schema. GLib would find neither the build tree's, nor one in a
# prefix outside XDG_DATA_DIRS.
schema_folder = meson.project_source_root() / 'data'
ui_sources += custom_target(
  input: schema_folder / app_id + '.gschema.xml',
  output: 'gschemas.compiled',
  command: [find_program('glib-compile-schemas'), '--strict', '--targetdir=@OUTDIR@', schema_folder],
  install: true,
  install_dir: pkglibexecdir / 'preferences',
)
