test_env = environment()
test_env.set('G_TEST_SRCDIR', meson.current_source_dir())
test_env.set('G_TEST_BUILDDIR', meson.current_build_dir())
test_env.set('G_DEBUG', 'gc-friendly')
test_env.set('GSETTINGS_BACKEND', 'memory')
test_env.set('GIO_USE_VFS', 'local')
test_env.set('LC_ALL', 'C.UTF-8')
# Without a cache, rusticl takes a second to start.
test_env.set('MESA_SHADER_CACHE_DIR', meson.current_build_dir() / 'mesa-cache')

# CI lends the release's quicker helpers to the tests of the front ends, but not to these.
own_helpers_env = test_env
own_helpers_env.set('KILN_HELPERS_FROM', '')

# What test() is told of a test that starts no helper. support/ extends it.
core_test = {'protocol': 'tap', 'env': own_helpers_env, 'timeout': 900}

subdir('support')

# These mirror src/.
foreach layer : ['core', 'protocol', 'helpers', 'engine', 'workbench', 'cli']
  subdir(layer)
endforeach
if get_option('gui').allowed()
  subdir('ui')
endif

subdir('desktop')
subdir('fuzz')
subdir('bench')
