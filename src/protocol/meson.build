# A libOpenCL that is a board's driver often comes without a pkg-config file.
libopencl = dependency('OpenCL', required: false)
if not libopencl.found()
  libopencl = cc.find_library('OpenCL', has_headers: 'CL/cl.h')
endif

opencl_dep = declare_dependency(
  dependencies: libopencl,
  compile_args: '-DCL_TARGET_OPENCL_VERSION=300',
)

protocol_dep = declare_dependency(
  link_with: static_library(
    'kiln-protocol',
    'kiln-channel.c',
    'kiln-device-facts.c',
    'kiln-keeper.c',
    'kiln-message.c',
    include_directories: src_inc,
    # Only for its constants: nothing but the worker links OpenCL.
    dependencies: [glib_dep, opencl_dep.partial_dependency(compile_args: true, includes: true)],
  ),
  include_directories: src_inc,
  dependencies: glib_dep,
)
