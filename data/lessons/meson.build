install_subdir(
  '../lessons',
  install_dir: pkgdatadir,
  exclude_files: ['.clang-format', 'meson.build'],
)
