subdir('core')
subdir('protocol')
subdir('worker')
subdir('assist')
subdir('oclgrind')
subdir('engine')
subdir('cli')
if get_option('gui').allowed()
  subdir('ui')
endif

programs = [cli_exe, worker_exe] + assist_exes + plugin_modules
if get_option('gui').allowed()
  programs += window_exe
endif
alias_target('programs', programs)
