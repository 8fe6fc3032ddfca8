# Like the two at the end, this keeps the toolkit's animations.
animated = ['random-use']

foreach path : [
  'app/test-help.c',
  'app/test-front-ends-run.c',
  'app/test-front-ends.c',
  'app/test-layout.c',
  'app/test-navigation.c',
  'app/test-pointer.c',
  'app/test-random-use.c',
  'app/test-window.c',
  'arrays/test-views.c',
  'arrays/test-struct-table.c',
  'base/test-highlighting.c',
  'base/test-settings.c',
  'documents/test-arguments.c',
  'documents/test-document.c',
  'documents/test-outside-changes.c',
  'documents/test-problem-list.c',
  'documents/test-program.c',
  'documents/test-saving.c',
  'documents/test-scheduler.c',
  'documents/test-workspace.c',
  'editor/test-editing.c',
  'editor/test-host-files.c',
  'features/test-assembly-window.c',
  'features/test-assistance.c',
  'features/test-capture-window.c',
  'features/test-cost-window.c',
  'features/test-debug-window.c',
  'features/test-devices.c',
  'features/test-drafts.c',
  'features/test-explain-panel.c',
  'features/test-exporting.c',
  'features/test-folder-notice.c',
  'features/test-hosts-window.c',
  'features/test-launcher.c',
  'features/test-lesson-window.c',
  'features/test-marks-window.c',
  'features/test-matrix.c',
  'features/test-many-programs.c',
  'features/test-options-panel.c',
  'features/test-reduce-dialog.c',
  'features/test-rename-window.c',
  'features/test-report-window.c',
  'features/test-run-window.c',
  'features/test-sequence-window.c',
  'features/test-session.c',
  'features/test-tune-window.c',
]
  exe = executable(fs.stem(path), path, dependencies: ui_test_dep)
  name = fs.stem(path).substring(5)
  test(
    'ui-' + name,
    with_display,
    args: exe,
    suite: 'ui',
    kwargs: window_test + (name in animated ? {} : {'env': still_env}),
  )
endforeach

# These drive the finished program as a screen reader does, which a sanitizer makes very slow.
foreach name : ['keyboard', 'names']
  test(
    'ui-' + name,
    with_display,
    args: [files(f'app/test-@name@.py'), cli_exe],
    suite: ['ui', 'optimized', 'unsanitized'],
    kwargs: window_test,
  )
endforeach
