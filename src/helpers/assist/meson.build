# libclang has no pkg-config file, and Debian's default llvm-config may be missing or too old.
libclang_dep = dependency('', required: false)
llvm_prefixes = []
llvm_config = find_program('llvm-config', required: false)
if llvm_config.found()
  llvm_prefixes += run_command(llvm_config, '--prefix', check: true).stdout().strip()
endif
llvm_prefixes += run_command('sh', '-c', 'ls -dr /usr/lib/llvm-*', check: false).stdout().split()

clang_headers = []
foreach llvm : get_option('assist').allowed() ? llvm_prefixes : []
  if libclang_dep.found() or not fs.exists(llvm / 'include/clang-c/Index.h')
    continue
  endif
  libclang = cc.find_library('clang', dirs: [llvm / 'lib', llvm / 'lib64'], required: false)
  clang_headers = run_command(
    'sh', '-c', 'ls "$0"/lib*/clang/*/include/opencl-c.h', llvm, check: false,
  ).stdout().split()
  clang_version = clang_headers.length() > 0 ? clang_headers[-1].split('/')[-3] : '0'
  if libclang.found() and clang_version.version_compare('>= 15')
    libclang_dep = declare_dependency(
      dependencies: libclang,
      include_directories: include_directories(llvm / 'include', is_system: true),
    )
  endif
endforeach

assist_exes = []
if get_option('assist').require(libclang_dep.found(), error_message: 'no libclang 15 or later').allowed()
  # libclang often cannot find its own headers, and a Flatpak's SDK is absent at run time.
  opencl_c_headers = []
  foreach name : ['opencl-c.h', 'opencl-c-base.h']
    opencl_c_headers += fs.copyfile(
      fs.parent(clang_headers[-1]) / name,
      install: true,
      install_dir: pkglibexecdir,
    )
  endforeach

  assist_exes += executable(
    'clkiln-assist',
    'kiln-builtins.c',
    'kiln-complete.c',
    'kiln-components.c',
    'kiln-describe.c',
    'kiln-diagnose.c',
    'kiln-header-names.c',
    'kiln-open-guard.c',
    'kiln-overloads.c',
    'kiln-parameter-names.c',
    'kiln-reply.c',
    'kiln-spelling.c',
    'kiln-survey.c',
    'kiln-texts.c',
    'kiln-unit.c',
    'kiln-uses.c',
    'main.c',
    opencl_c_headers,
    dependencies: [core_dep, protocol_dep, libclang_dep],
    export_dynamic: true,
    install: true,
    install_dir: pkglibexecdir,
  )
endif
summary('Code assistance', libclang_dep.found(), bool_yn: true)
