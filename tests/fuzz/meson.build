foreach name : ['cooker', 'log', 'options']
  source = 'fuzz-@0@.c'.format(name)

  if get_option('fuzz')
    executable('fuzz-' + name, source, dependencies: core_dep, link_args: '-fsanitize=fuzzer')
  else
    test(
      'fuzz-' + name,
      executable('replay-' + name, source, 'replay.c', dependencies: core_dep),
      args: meson.current_source_dir() / '..' / 'data' / 'seeds' / name,
      suite: 'fuzz',
      kwargs: core_test,
    )
  endif
endforeach
