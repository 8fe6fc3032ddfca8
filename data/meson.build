install_subdir('examples', install_dir: pkgdatadir)
subdir('lessons')

if get_option('gui').allowed()
  i18n.merge_file(
    input: app_id + '.desktop.in',
    output: app_id + '.desktop',
    type: 'desktop',
    po_dir: '../po',
    install: true,
    install_dir: get_option('datadir') / 'applications',
  )
  install_data(
    'icons' / app_id + '.svg',
    install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps',
  )
endif
