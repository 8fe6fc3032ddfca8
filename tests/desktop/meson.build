# Each is: the name, its arguments, and what it needs built.
desktop_tests = [
  ['manual', [cli_exe, meson.project_build_root() / 'data/clkiln.1'], [worker_exe]],
  ['links', [], []],
  ['layers', [files('../../build-aux/check-layers')], []],
  ['completion', [cli_exe], [worker_exe]],
  ['locale', [cli_exe, worker_exe, get_option('bindir'), pkglibexecdir, get_option('localedir'), xgettext_args], []],
]
if get_option('gui').allowed()
  desktop_tests += [
    ['files', [app_id, meson.project_version(), desktop_files], []],
    ['help', [manual], []],
    ['wayland', [cli_exe, app_id], [window_exe, worker_exe]],
  ]
endif

desktop_env = test_env
desktop_env.set('PYTHONDONTWRITEBYTECODE', '1')

foreach row : desktop_tests
  test(
    'desktop-' + row[0],
    find_program('test-' + row[0] + '.py'),
    args: row[1],
    depends: row[2],
    env: desktop_env,
    protocol: 'tap',
    suite: 'desktop',
    timeout: 300,
  )
endforeach
