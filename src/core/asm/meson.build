core_sources += files(
  'kiln-alignment.c',
  'kiln-asm-amd.c',
  'kiln-asm-intel.c',
  'kiln-asm-objdump.c',
  'kiln-asm-ptx.c',
  'kiln-asm-reader.c',
  'kiln-asm-sass.c',
  'kiln-asm-spirv.c',
  'kiln-asm-table.c',
  'kiln-assembly.c',
  'kiln-occupancy.c',
  'kiln-ptxas-report.c',
)
