datadir = get_option('datadir')

install_subdir('examples', install_dir: pkgdatadir)
subdir('lessons')

install_man(
  configure_file(
    input: 'clkiln.1.in',
    output: 'clkiln.1',
    configuration: {'VERSION': meson.project_version()},
  ),
)
install_data('clkiln.bash', rename: 'clkiln', install_dir: datadir / 'bash-completion/completions')

if not get_option('gui').allowed()
  subdir_done()
endif

# AppStream takes only web addresses, and those are for whoever publishes Kiln to give.
homepage_url = get_option('homepage_url')
screenshots_url = get_option('screenshots_url')
metainfo_in = configure_file(
  input: app_id + '.metainfo.xml.in',
  output: '@PLAINNAME@',
  configuration: {
    'HOMEPAGE': homepage_url == '' ? '' : f'<url type="homepage">@homepage_url@</url>',
    'SCREENSHOTS_URL': screenshots_url.strip('/'),
    'IF_SCREENSHOTS': screenshots_url == '' ? '<!--' : '',
    'END_SCREENSHOTS': screenshots_url == '' ? '-->' : '',
  },
)

desktop_files = []
foreach file : [
  [app_id + '.desktop.in', '.desktop', 'desktop', 'applications'],
  [metainfo_in, '.metainfo.xml', 'xml', 'metainfo'],
  [app_id + '.mime.xml.in', '.xml', 'xml', 'mime/packages'],
]
  desktop_files += i18n.merge_file(
    input: file[0],
    output: app_id + file[1],
    type: file[2],
    po_dir: '../po',
    install: true,
    install_dir: datadir / file[3],
  )
endforeach

install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')
install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data(
  'icons' / app_id + '-symbolic.svg',
  install_dir: datadir / 'icons/hicolor/symbolic/apps',
)

# Kiln itself needs none of these caches, so a missing tool is no error.
import('gnome').post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)
