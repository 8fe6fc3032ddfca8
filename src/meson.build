subdir('core')
subdir('protocol')
subdir('worker')
subdir('engine')
subdir('cli')
if get_option('gui').allowed()
  subdir('ui')
endif
