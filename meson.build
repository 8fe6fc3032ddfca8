project(
  'clkiln',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

app_id = 'io.github.clkiln.Kiln'

cc = meson.get_compiler('c')
fs = import('fs')
i18n = import('i18n')

prefix = get_option('prefix')
pkglibexecdir = get_option('libexecdir') / meson.project_name()
pkgdatadir = get_option('datadir') / meson.project_name()

config = configuration_data()
config.set_quoted('KILN_APP_ID', app_id)
config.set_quoted('KILN_VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('KILN_BINDIR', prefix / get_option('bindir'))
config.set_quoted('KILN_PKGLIBEXECDIR', prefix / pkglibexecdir)
config.set_quoted('KILN_PKGDATADIR', prefix / pkgdatadir)
config.set_quoted('KILN_LOCALEDIR', prefix / get_option('localedir'))
configure_file(output: 'config.h', configuration: config)
config_inc = include_directories('.')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="Kiln"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  cc.get_supported_arguments(
    '-Wdouble-promotion',
    '-Wduplicated-branches',
    '-Wduplicated-cond',
    '-Wformat=2',
    '-Wimplicit-fallthrough',
    '-Wlogical-op',
    '-Wmissing-declarations',
    '-Wmissing-prototypes',
    '-Wold-style-definition',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    # Callbacks take what their signal passes, and tables leave their tails zero.
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
  ),
  language: 'c',
)

if get_option('fuzz')
  add_project_arguments(
    '-fsanitize=fuzzer-no-link',
    '-DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION',
    language: 'c',
  )
endif

glib_dep = dependency('glib-2.0', version: '>= 2.74')
gio_dep = dependency('gio-unix-2.0', version: '>= 2.74')
json_dep = dependency('json-glib-1.0')

if get_option('gui').allowed()
  subdir('docs')
endif
subdir('src')
subdir('data')
subdir('po')
if get_option('tests')
  subdir('tests')
endif
