#include "kiln-test-offline.h"
#include "kiln-test-run.h"
#include "kiln-test-sshd.h"

#define AMD "offline:gfx900"

/* The attribute leaves the kernel 24 registers, so that it takes few values to spill. */
#define SPILLER(n)                                                                                 \
  "kernel __attribute__ ((amdgpu_waves_per_eu (10, 10))) void k (global volatile float *x) {\n"    \
  "  float a[" #n "];\n"                                                                           \
  "  _Pragma (\"unroll\") for (int i = 0; i < " #n "; i++) a[i] = x[i];\n"                         \
  "  _Pragma (\"unroll\") for (int i = 0; i < " #n "; i++) x[i] = a[i];\n"                         \
  "}\n"

static KilnTestFolder *
make_folder (void)
{
  KilnTestFolder *folder = kiln_test_folder_new ();

  kiln_test_use_vendors (folder);
  kiln_test_folder_write (folder, "lib/é.h",
                          "static float root (float x) {\n  return sqrt (x);\n}\n");
  kiln_test_folder_write (folder, "host.py",
                          "import pyopencl\n"
                          "SOURCE = (\n"
                          "  '#include \"lib/é.h\"\\n'\n"
                          "  '__kernel void k (__global float *x) {\\n'\n"
                          "  '  x[get_global_id (0)] = 2 * root (x[get_global_id (0)]);\\n'\n"
                          "  '}\\n')\n");
  return folder;
}

static void
test_lines (gconstpointer id)
{
  g_autoptr (KilnTestFolder) folder = make_folder ();
  g_autofree char *script = g_strconcat ("clkiln asm host.py -k k -d ", id, NULL);
  g_autoptr (KilnTestRun) run = NULL;

  if (g_str_equal (id, "pocl:0") ? !kiln_test_register (folder, "pocl")
                                 : !kiln_test_need_offline (id))
    return;

  run = kiln_test_run (folder, 0, script);
  kiln_assert_contains (run->out, "\nk:\n");
  kiln_assert_contains (run->out, "; lib/é.h:2\n");
  kiln_assert_contains (run->out, "; host.py:5\n");
  g_assert_null (strstr (run->out, ".loc"));
}

/* The Flatpak has only this one. PoCL needs the linker too. */
static void
test_llvm_objdump (void)
{
  g_autoptr (KilnTestFolder) folder = make_folder ();
  g_autofree char *objdump = g_find_program_in_path ("llvm-objdump");
  g_autoptr (KilnTestRun) run = NULL;

  if (objdump == NULL)
    g_test_skip ("llvm-objdump is not installed");
  if (objdump == NULL || !kiln_test_register (folder, "pocl"))
    return;

  run = kiln_test_run (folder, 0,
                       "mkdir bin; for p in llvm-objdump ld; do ln -s $(command -v $p) bin; done; "
                       "PATH=$PWD/bin \"$(command -v clkiln)\" asm host.py -d pocl:0");
  kiln_assert_contains (run->out, "\nk:\n");
  kiln_assert_contains (run->out, "; lib/é.h:2\n");
}

static void
test_figures (void)
{
  g_autoptr (KilnTestFolder) folder = make_folder ();
  g_autoptr (KilnTestRun) first = NULL;
  g_autoptr (KilnTestRun) second = NULL;
  g_autoptr (KilnTestRun) again = NULL;

  if (!kiln_test_need_offline (AMD))
    return;

  kiln_test_folder_write (folder, "k.cl", SPILLER (4));
  first = kiln_test_run (folder, 0, "clkiln asm k.cl --format json -d " AMD);
  kiln_test_expect_json (first, "$.listings[0].kernels[0].spills", "[0]");
  kiln_test_expect_json (first, "$.listings[0].kernels[0].occupancy", "[10]");
  kiln_test_expect_json (first, "$.listings[0].kernels[0].earlier", "[null]");
  kiln_test_expect_json (first, "$.listings[0].counts.spill", "[0]");
  kiln_test_expect_json (first, "$.listings[0].lines[0].kind", "[\"function\"]");

  kiln_test_folder_write (folder, "k.cl", SPILLER (40));
  second = kiln_test_run (folder, 0, "clkiln build k.cl -v -d " AMD);
  kiln_assert_contains (second->out, "Registers: 24 (+");
  kiln_assert_contains (second->out, "k.cl:3 spills in ");
  kiln_assert_contains (second->out, "Compiler: clang ");

  /* A second look at the same text is no edit. */
  again = kiln_test_run (folder, 0, "clkiln asm k.cl -d " AMD);
  kiln_assert_contains (again->out, "Registers: 24 (+");
  kiln_assert_contains (again->out, "[spill]");
}

static void
test_two_profiles (void)
{
  g_autoptr (KilnTestFolder) folder = make_folder ();
  g_autoptr (KilnTestRun) run = NULL;

  if (!kiln_test_need_offline (AMD))
    return;

  kiln_test_folder_write (folder, "k.cl",
                          "kernel void k (global int *x) { x[0] = x[1] OP x[2]; }\n");
  kiln_test_folder_write (folder, "p.kiln",
                          "[Kiln Project]\nVersion=1\nEntry=k.cl\nDevices=" AMD ";\n"
                          "[Profile A]\nOptions=-DOP=^\n[Profile B]\nOptions=-DOP=&\n");
  run = kiln_test_run (folder, 0, "clkiln asm p.kiln --profile A --profile B");
  kiln_assert_contains (run->out, "Rows with other instructions: 1. Rows with other operands: 0.");
  g_assert_true (g_regex_match_simple ("_xor_b32.* \\| +._and_b32", run->out, 0, 0));
}

/* The driver and NVIDIA's tools are recordings, and only the host has them. */
static void
test_nvidia_on_a_host (void)
{
  g_autoptr (KilnTestSshd) sshd = kiln_test_sshd_new ();
  g_autofree char *copy = NULL;
  g_autoptr (KilnTestRun) ptx = NULL;
  g_autoptr (KilnTestRun) sass = NULL;

  if (sshd == NULL)
    return;

  kiln_test_register (sshd->folder, "fake-nvidia");
  kiln_test_folder_write_script (sshd->folder, "far/bin/ptxas", "head -n 7 ~/spill.sass >&2");
  kiln_test_folder_write_script (sshd->folder, "far/bin/nvdisasm", "tail -n +8 ~/spill.sass");
  kiln_test_sshd_set_login (sshd, "export PATH=$HOME/bin:$PATH FAKE_RECORDING=$HOME/spill");
  copy = g_strdup_printf ("mv vendors/* far/vendors; cp '%s'.* far; mv far/spill.cl .; "
                          "clkiln asm spill.cl --host box -d fake-nvidia:0@box",
                          g_test_get_filename (G_TEST_DIST, "data", "asm", "spill", NULL));

  ptx = kiln_test_run (sshd->folder, 0, copy);
  kiln_assert_contains (ptx->out, "Registers: 24 · Spills: 68 bytes · Occupancy: 64 of 64 waves");
  g_assert_true (g_regex_match_simple ("bar.sync 0 +; spill.cl:14", ptx->out, 0, 0));

  /* The driver's log leaves out most kernels of a large program. */
  sass = kiln_test_run (sshd->folder, 0,
                        ": >far/spill.log; clkiln asm spill.cl --sass --no-cache --format json "
                        "--host box -d fake-nvidia:0@box");
  kiln_test_expect_json (sass, "$.listings[0].kernels[0].spills", "[72]");
  kiln_test_expect_json (sass, "$.listings[0].kernels[0].spilling_lines[*].line",
                         "[9,11,12,13,15]");
}

static void
test_refusals (void)
{
  g_autoptr (KilnTestFolder) folder = make_folder ();

  if (!kiln_test_register (folder, "fake") || !kiln_test_need_offline (AMD))
    return;

  kiln_test_folder_write (folder, "bad.cl", "kernel void k (void) { unknown; }\n");
  kiln_test_expect (folder, 2, "clkiln asm host.py -d fake:0", "gives no assembly");
  kiln_test_expect (folder, 1, "clkiln asm bad.cl -d " AMD, "bad.cl:1:24: error");
  kiln_test_expect (folder, 2, "clkiln asm host.py -k other -d " AMD, "“other”");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_data_func ("/asm/lines/amd", AMD, test_lines);
  g_test_add_data_func ("/asm/lines/intel", "offline:tgllp", test_lines);
  g_test_add_data_func ("/asm/lines/spirv", "offline:spirv", test_lines);
  g_test_add_data_func ("/asm/lines/pocl", "pocl:0", test_lines);
  g_test_add_func ("/asm/llvm-objdump", test_llvm_objdump);
  g_test_add_func ("/asm/figures", test_figures);
  g_test_add_func ("/asm/two-profiles", test_two_profiles);
  g_test_add_func ("/asm/nvidia-on-a-host", test_nvidia_on_a_host);
  g_test_add_func ("/asm/refusals", test_refusals);
  return g_test_run ();
}
