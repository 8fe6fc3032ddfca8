plugin_option = get_option('oclgrind_plugin').require(
  host_machine.endian() == 'little',
  error_message: 'the plug-in reads values as little-endian',
)
plugin_modules = []
plugin_deps = []

if add_languages('cpp', native: false, required: plugin_option)
  cpp = meson.get_compiler('cpp')
  plugin_deps += cpp.find_library('oclgrind', has_headers: 'oclgrind/Plugin.h', required: plugin_option)
endif

if plugin_deps.length() > 0 and plugin_deps[0].found()
  # The plug-in reads LLVM's objects, so it needs the very LLVM that Oclgrind was built with.
  llvm_major = run_command(
    'sh', '-c',
    '''ldd "$("$@" -print-file-name=liboclgrind.so)" | sed -n 's/^\s*libLLVM[-.a-z]*\([0-9]*\).*/\1/p' ''',
    'sh', cpp.cmd_array(),
    check: false,
  ).stdout().strip()
  # Meson's own search takes the newest LLVM that is installed, even if that is not the one asked for.
  plugin_llvm = find_program(
    f'llvm-config-@llvm_major@',
    'llvm-config',
    version: llvm_major != '' ? ['>= ' + llvm_major, '< @0@'.format(llvm_major.to_int() + 1)] : [],
    required: plugin_option,
  )
  if plugin_llvm.found()
    llvm_headers = run_command(plugin_llvm, '--includedir', check: true).stdout().strip()
    llvm_folder = run_command(plugin_llvm, '--libdir', check: true).stdout().strip()
    if plugin_option.require(
      fs.exists(llvm_headers / 'llvm/IR/Module.h'),
      error_message: f'@llvm_headers@ lacks the headers of LLVM',
    ).allowed()
      plugin_deps += declare_dependency(include_directories: include_directories(llvm_headers, is_system: true))
      plugin_deps += cpp.find_library('LLVM', dirs: llvm_folder, required: plugin_option)
    endif
  endif
endif

if plugin_deps.length() > 2 and plugin_deps[2].found()
  plugin_modules += shared_module(
    'kiln-oclgrind',
    'kiln-code.c',
    'kiln-flow.c',
    'kiln-flops.c',
    'kiln-hazards.c',
    'kiln-hunter.c',
    'kiln-image-rules.c',
    'kiln-origins.c',
    'kiln-plugin.cpp',
    'kiln-recorder.c',
    'kiln-report-text.c',
    'kiln-shadow.c',
    'kiln-tables.c',
    'kiln-tasks.cpp',
    'kiln-tracker.c',
    'kiln-translation.cpp',
    'kiln-variable.c',
    'kiln-write-races.c',
    'kiln-writes.c',
    name_prefix: '',
    # Oclgrind has no public way to choose the groups that run, or to stop a work-item.
    cpp_args: ['-fno-access-control', '-fno-rtti', '-Wshadow', '-Wno-missing-field-initializers'],
    # Oclgrind then finds it by this name once the worker has loaded it.
    link_args: '-Wl,-soname,kiln-oclgrind.so',
    dependencies: [plugin_deps, glib_dep],
    include_directories: src_inc,
    # Under a sanitizer, an unoptimized plug-in makes a check several times slower.
    override_options: ['cpp_std=c++17'] + (get_option('b_sanitize') != 'none' ? ['optimization=1'] : []),
    install: true,
    install_dir: pkglibexecdir,
  )
endif
summary('Oclgrind plug-in', plugin_modules.length() > 0, bool_yn: true)
