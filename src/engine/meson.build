engine_parts = ['reduce', 'remote', 'report', 'run', 'triage']
engine_inc = include_directories('.', engine_parts)

# Tells programs in the build tree where the data lies.
configure_file(
  input: 'uninstalled.ini.in',
  output: 'uninstalled.ini',
  configuration: {'SOURCE': meson.project_source_root(), 'BUILD': meson.project_build_root()},
)

engine_sources = files(
  'kiln-answer.c',
  'kiln-assistant.c',
  'kiln-build.c',
  'kiln-cache-key.c',
  'kiln-cache.c',
  'kiln-cl-error.c',
  'kiln-clang-arguments.c',
  'kiln-culprits.c',
  'kiln-device-choice.c',
  'kiln-device-list.c',
  'kiln-device-report.c',
  'kiln-device.c',
  'kiln-discovery.c',
  'kiln-driver.c',
  'kiln-engine.c',
  'kiln-install.c',
  'kiln-job.c',
  'kiln-kernel-listing.c',
  'kiln-kernel.c',
  'kiln-pool.c',
  'kiln-spawn.c',
  'kiln-task.c',
  'kiln-verdict.c',
  'kiln-worker-error.c',
  'kiln-worker.c',
)
foreach part : engine_parts
  subdir(part)
endforeach

engine_lib = static_library(
  'kiln-engine',
  engine_sources,
  include_directories: engine_inc,
  dependencies: [core_dep, protocol_dep],
)

engine_dep = declare_dependency(
  link_with: engine_lib,
  include_directories: engine_inc,
  dependencies: [core_dep, protocol_dep],
)
