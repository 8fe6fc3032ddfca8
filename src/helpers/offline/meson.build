offline_exe = executable(
  'clkiln-offline',
  'kiln-amd.c',
  'kiln-intel.c',
  'kiln-metadata.c',
  'kiln-product.c',
  'kiln-search.c',
  'kiln-spirv.c',
  'kiln-toolchain.c',
  'main.c',
  dependencies: tools_dep,
  install: true,
  install_dir: pkglibexecdir,
)
