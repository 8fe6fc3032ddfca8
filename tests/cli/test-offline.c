#include "kiln-test-offline.h"
#include "kiln-test-run.h"

#define AMD "offline:gfx1030"
#define INTEL "offline:tgllp"

#define PROGRAM "#include \"lib/value.h\"\nkernel void k (global int *out) { out[0] = value (); }\n"

/* No driver is registered, so none is started to say which devices there are instead. */
static KilnTestFolder *
make_folder (void)
{
  KilnTestFolder *folder = kiln_test_folder_new ();

  kiln_test_use_vendors (folder);
  kiln_test_folder_write (folder, "good.cl", KILN_TEST_KERNEL);
  return folder;
}

static void
test_verdicts (gconstpointer id)
{
  g_autoptr (KilnTestFolder) folder = make_folder ();
  g_autofree char *script = g_strdup_printf (
      "clkiln build good.cl good.cl a/wrong.cl b/unlinked.cl -j 1 -d %s --format json",
      (const char *) id);
  g_autoptr (KilnTestRun) run = NULL;

  if (!kiln_test_need_offline (id))
    return;

  kiln_test_folder_write (folder, "a/wrong.cl", PROGRAM);
  kiln_test_folder_write (folder, "a/lib/value.h", "\nint value (void) { return unknown; }\n");
  kiln_test_folder_write (folder, "b/unlinked.cl", PROGRAM);
  kiln_test_folder_write (folder, "b/lib/value.h", "int value (void);\n");
  run = kiln_test_run (folder, 1, script);
  kiln_test_expect_json (run, "$.builds[*].status", "[\"ok\",\"ok\",\"failed\",\"failed\"]");
  kiln_test_expect_json (run, "$.builds[*].cached", "[false,true,false,false]");
  kiln_test_expect_json (run, "$.builds[1].kernels[*].name", "[\"fill\"]");
  kiln_test_expect_json (run, "$.builds[1].kernels[*].argument_count", "[1]");
  kiln_test_expect_json (run, "$.builds[2].diagnostics[0].file", "[\"a/lib/value.h\"]");
  kiln_test_expect_json (run, "$.builds[2].diagnostics[0].line", "[2]");
  kiln_test_expect_json (run, "$.builds[3].diagnostics[0].message",
                         "[\"undefined symbol: value\"]");
}

/* Each object has a macro and a static function that the other has too. */
static void
test_linked (gconstpointer id)
{
  g_autoptr (KilnTestFolder) folder = make_folder ();
  g_autofree char *script = g_strconcat ("clkiln asm p.kiln -d ", id, NULL);
  g_autoptr (KilnTestRun) run = NULL;

  if (!kiln_test_need_offline (id))
    return;

  kiln_test_folder_write (folder, "p.kiln",
                          "[Kiln Project]\nVersion=2\n[Program p]\nObjects=a;b;\n"
                          "[Object a]\nSources=a.cl;\nOptions=-DOP=sqrt\n"
                          "[Object b]\nSources=b.cl;\nOptions=-DOP=floor\n");
  kiln_test_folder_write (folder, "a.cl",
                          "static float op (float x) { return OP (x); }\n"
                          "float f (float x) { return op (x); }\n");
  kiln_test_folder_write (folder, "b.cl",
                          "static float op (float x) { return OP (x); }\nfloat f (float x);\n"
                          "kernel void k (global float *x) { *x = op (f (*x)); }\n");
  run = kiln_test_run (folder, 0, script);
  kiln_assert_contains (run->out, "; a.cl:1\n");
  kiln_assert_contains (run->out, "; b.cl:1\n");
}

/* The report's script must crash the same compiler without Kiln. */
static void
test_crash (gconstpointer id)
{
  g_autoptr (KilnTestFolder) folder = make_folder ();
  g_autofree char *script = g_strdup_printf (
      "clkiln report crash.cl -D 'TEXT=\"a b\"' -d %s -o out; cat out/*.md out/*.kiln; "
      "! test -e out/repro.c && ! sh out/repro.sh && "
      "echo 'constant char t[] = TEXT;' >out/cooked.cl && sh out/repro.sh",
      (const char *) id);
  g_autoptr (KilnTestRun) run = NULL;

  if (!kiln_test_need_offline (id))
    return;

  kiln_test_folder_write (folder, "crash.cl", KILN_TEST_CRASH);
  run = kiln_test_run (folder, 0, script);
  kiln_assert_contains (run->out, "The driver crashed with SIG");
  kiln_assert_contains (run->out, "sh repro.sh");
  kiln_assert_contains (run->out, id);
}

static void
test_blame_and_reduce (void)
{
  g_autoptr (KilnTestFolder) folder = make_folder ();

  if (!kiln_test_need_offline (AMD))
    return;

  kiln_test_expect (folder, 1, "clkiln build good.cl --options -fnonsense -d " AMD,
                    "The driver rejects “-fnonsense”");
  kiln_test_folder_write (folder, "big.cl", "int unused;\n#error planted\n");
  kiln_test_expect (folder, 0,
                    "clkiln reduce big.cl --match planted -o small.cl -d " AMD
                    " && ! grep unused small.cl && cat small.cl",
                    "#error planted");
}

static void
test_no_runs (void)
{
  g_autoptr (KilnTestFolder) folder = make_folder ();
  g_autofree char *project = g_strdup_printf (
      "[Kiln Project]\nVersion=1\nEntry=good.cl\nDevices=" AMD ";%s:0;\n[Run R]\nGlobal=1\n",
      kiln_test_get_quick_driver ());
  g_autoptr (KilnTestRun) run = NULL;

  if (!kiln_test_need_offline (AMD) || !kiln_test_register (folder, kiln_test_get_quick_driver ()))
    return;

  kiln_test_expect (folder, 3, "clkiln run good.cl --global 1 -d " AMD,
                    "AMD gfx1030 only builds, and cannot run kernels.");
  kiln_test_folder_write (folder, "p.kiln", project);
  kiln_test_expect (folder, 0, "clkiln run p.kiln", "AMD gfx1030 only builds");

  run = kiln_test_run (folder, 0, "clkiln build good.cl -d all; clkiln devices");
  g_assert_null (strstr (run->out, "offline"));
}

static void
test_missing (void)
{
  g_autoptr (KilnTestFolder) folder = make_folder ();
  g_autoptr (KilnTestRun) run =
      kiln_test_run (folder, 3, "KILN_OFFLINE_PREFIXES=$PWD clkiln devices --offline");

  kiln_assert_contains (run->out, "rocm-device-libs");
  kiln_assert_contains (run->out, "intel-opencl-icd");
  kiln_assert_contains (run->out, "llvm-spirv");
  kiln_test_expect (folder, 3, "KILN_OFFLINE_PREFIXES=$PWD clkiln build good.cl -d " AMD,
                    "install the ROCm device libraries");
}

/* These stand-ins for clang answer as the real one does. The newest cannot use the libraries, the
 * next calls them in place of inlining them, and the one that works hangs on a word. */
static const char mock_clang[] =
    "#!/bin/sh\n"
    "case $* in\n"
    "  --version) echo \"clang version ${0##*-}.0.1\"; exit;;\n"
    "  *-print-supported-cpus*) echo gfx900 gfx906; exit;;\n"
    "esac\n"
    "grep -q HANG input.cl && exec sleep 600\n"
    "case $0 in *-32) exit 1;; *-31) echo s_swappc_b64;; esac >listing\n"
    "printf '\\n\\t.amdgpu_metadata\\namdhsa.kernels:\\n  - .name: k\\n' >>listing\n";

static void
test_choice_of_compiler (void)
{
  g_autoptr (KilnTestFolder) folder = make_folder ();
  g_autoptr (KilnTestRun) run = NULL;

  kiln_test_folder_write (folder, "clang", mock_clang);
  kiln_test_folder_write (folder, "my prefix/lib/amdgcn/bitcode/oclc_isa_version_900.bc", "");
  kiln_test_folder_write (folder, "hang.cl", "HANG\n");
  kiln_test_folder_write (folder, "env", "export KILN_OFFLINE_PREFIXES=\"$PWD/my prefix\"\n");
  run = kiln_test_run (folder, 0,
                       ". ./env; mkdir 'my prefix/bin'; chmod +x clang; "
                       "for n in 9 30 31 32; do cp clang 'my prefix/bin/clang-'$n; done; "
                       "clkiln devices --offline --format json");
  kiln_test_expect_json (run, "$.devices[*].id", "[\"offline:gfx900\"]");
  kiln_test_expect_json (run, "$.devices[*].driver_version", "[\"clang 30.0.1\"]");
  kiln_test_expect_json (run, "$.devices[*].default", "[false]");
  kiln_test_expect_json (run, "$.devices[0].capabilities", "[[\"builds\",\"assembly\"]]");

  kiln_test_expect (folder, 3, ". ./env; clkiln build good.cl -d offline:gfx906",
                    "“clkiln devices --offline” lists the targets");
  kiln_test_expect (folder, 0,
                    ". ./env; clkiln build good.cl -d offline:gfx900; "
                    "echo new >'my prefix/lib/amdgcn/bitcode/oclc_isa_version_900.bc'; "
                    "clkiln build good.cl -v -d offline:gfx900",
                    "libraries have changed");
  kiln_test_expect (folder, 3, ". ./env; clkiln build hang.cl --timeout 0.2 -d offline:gfx900",
                    "timed out");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_data_func ("/offline/verdicts/amd", AMD, test_verdicts);
  g_test_add_data_func ("/offline/verdicts/intel", INTEL, test_verdicts);
  g_test_add_data_func ("/offline/verdicts/spirv", "offline:spirv", test_verdicts);
  g_test_add_data_func ("/offline/linked/amd", AMD, test_linked);
  g_test_add_data_func ("/offline/linked/intel", INTEL, test_linked);
  g_test_add_data_func ("/offline/linked/spirv", "offline:spirv", test_linked);
  g_test_add_data_func ("/offline/crash/amd", AMD, test_crash);
  g_test_add_data_func ("/offline/crash/intel", INTEL, test_crash);
  g_test_add_func ("/offline/blame-and-reduce", test_blame_and_reduce);
  g_test_add_func ("/offline/no-runs", test_no_runs);
  g_test_add_func ("/offline/missing", test_missing);
  g_test_add_func ("/offline/choice-of-compiler", test_choice_of_compiler);
  return g_test_run ();
}
