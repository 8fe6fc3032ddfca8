subdir('worker')
subdir('assist')
subdir('oclgrind')
