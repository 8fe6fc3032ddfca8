# An include names its header from here, as in "core/run/kiln-plan.h".
src_inc = [config_inc, include_directories('.')]

layer_check = custom_target(
  'layer-check',
  input: 'layers.txt',
  output: 'layers.checked',
  depfile: 'layers.d',
  command: [find_program('../build-aux/check-layers'), '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
  build_by_default: true,
)

subdir('core')
subdir('protocol')
subdir('helpers')
subdir('engine')
subdir('workbench')
subdir('cli')
if get_option('gui').allowed()
  subdir('ui')
endif

programs = [cli_exe, worker_exe, offline_exe, probe_exe, layer_module] + assist_exes + plugin_modules
if get_option('gui').allowed()
  programs += [window_exe, manual]
endif
alias_target('programs', programs, layer_check)
