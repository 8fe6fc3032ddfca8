# Each template stays a readable file, and goes into the program as one string.
export_templates = {}
foreach name, file : {'KILN_C_TEMPLATE': 'main.c.in', 'KILN_PYTHON_TEMPLATE': 'main.py.in'}
  text = fs.read(file).replace('\\', '\\\\').replace('"', '\\"').replace('\n', '\\n')
  export_templates += {name: '"' + text + '"'}
endforeach
configure_file(output: 'kiln-script-templates.h', configuration: export_templates)

core_sources += files(
  'kiln-bundle-folder.c',
  'kiln-bundle.c',
  'kiln-host-program-checks.c',
  'kiln-host-program-launches.c',
  'kiln-host-program.c',
  'kiln-script-array.c',
  'kiln-script-c-arrays.c',
  'kiln-script-c.c',
  'kiln-script-python.c',
  'kiln-script.c',
)
