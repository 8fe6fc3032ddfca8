foreach path : [
  'test-edit-log.c',
  'test-lesson-texts.c',
  'test-merger.c',
  'test-open-project.c',
  'test-option-form.c',
  'test-symbol-words.c',
  'test-sequence-edits.c',
]
  exe = executable(fs.stem(path), path, dependencies: engine_test_dep)
  test('workbench-' + fs.stem(path).substring(5), exe, suite: 'workbench', kwargs: engine_test)
endforeach
