subdir('worker')
subdir('assist')
subdir('oclgrind')
subdir('layer')
