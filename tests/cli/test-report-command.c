#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "kiln-test-run.h"
#include "kiln-test-sshd.h"

/* Elsewhere, and with none of the variables that Kiln had. */
#define REPRO                                                                                      \
  "cc -Wall -Wextra -Werror out/repro.c -lOpenCL -o repro && ulimit -c 0 && mkdir -p away && "     \
  "cd away && env -u OCL_ICD_VENDORS -u RUSTICL_ENABLE -u LP_CL ../repro"

/* The fake device's name is not UTF-8. */
#define FAKE_REPRO REPRO " >said 2>&1; status=$?; tr -d '\\377' <said; exit $status"

#define BAD_KERNEL "kernel void k (global int *out) { out[0] = nope; }\n"

static KilnTestFolder *
set_up (const char *driver)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  if (!kiln_test_register (folder, driver))
    return NULL;
  kiln_test_folder_write (folder, "good.cl", KILN_TEST_KERNEL);
  kiln_test_folder_write (folder, "bad.cl", BAD_KERNEL);
  return g_steal_pointer (&folder);
}

static void
expect_json (KilnTestFolder *folder,
             int status,
             const char *script,
             const char *path,
             const char *json)
{
  g_autoptr (KilnTestRun) run = kiln_test_run (folder, status, script);

  kiln_test_expect_json (run, path, json);
}

static void
test_failure (gconstpointer driver)
{
  g_autoptr (KilnTestFolder) folder = set_up (driver);
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "p/main.cl", "// é ?\?) ```\n#include <lib.h>\n");
  kiln_test_folder_write (folder, "p/inc/lib.h",
                          "constant char s[] = \"\xe9\";\n#if N == 2 + 1\n" BAD_KERNEL "#endif\n");
  kiln_test_expect (folder, 0, "clkiln report p/main.cl -I p/inc '-DN=1 + 2' -o out",
                    "lib.h:3: use of undeclared identifier 'nope'");
  kiln_test_expect (
      folder, 0,
      "clkiln cook p/main.cl -I p/inc | cmp - out/cooked.cl && rm -r p && cat out/options.txt",
      "-DN=1/**/+/**/2");
  kiln_test_expect (folder, 0, "cat out/log.txt", "undeclared identifier 'nope'");
  kiln_test_expect (folder, 0, "cat out/device.txt", "CL_DRIVER_VERSION: ");
  kiln_test_expect (folder, 0, "cat out/report.md", "\n````c\n");
  kiln_test_expect (folder, 1, REPRO, "undeclared identifier 'nope'");

  run = kiln_test_run (folder, 1, "mv out moved && clkiln build moved/report.kiln");
  kiln_assert_contains (run->out, "lib.h:3:44: error: use of undeclared identifier 'nope'");
}

static void
test_crash (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("rusticl");

  if (folder == NULL || !kiln_test_register (folder, "pocl"))
    return;

  kiln_test_folder_write (folder, "crash.cl",
                          KILN_TEST_IF_POCL "#else\n" KILN_TEST_CRASH "#endif\n" KILN_TEST_KERNEL);

  /* The report is about the device that fares worst, wherever it stands. */
  expect_json (folder, 0, "clkiln report crash.cl -d pocl -d rusticl -o out --format json",
               "$.device.id", "[\"rusticl:0\"]");
  kiln_test_expect (folder, 0, "head -1 out/report.md", "SIG");
  kiln_test_expect (folder, 0, "head -1 out/backtrace.txt", "libclang-cpp.so");
  kiln_test_expect (folder, 0, "grep Portable out/report.md", "the program builds");
  kiln_test_expect (folder, 0, "cat out/report.md", "\nRUSTICL_ENABLE=llvmpipe\n");
  kiln_test_expect (folder, 0, REPRO "; kill -l $? | grep -x 'ILL\\|TRAP'", "Building");
  kiln_test_expect (folder, 0, "./repro Portable", "The program builds.");
  kiln_test_expect (folder, 2, "./repro Absent", "no platform \"Absent\"");
  expect_json (folder, 3, "clkiln build out/report.kiln --format json", "$.builds[*].status",
               "[\"crashed\",\"ok\"]");
}

static void
test_crash_on_kernels (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("fake");
  g_autoptr (KilnTestRun) run = NULL;

  kiln_test_folder_write (folder, "late.cl", KILN_TEST_LATE_CRASH);
  run = kiln_test_run (folder, 0, "clkiln report late.cl -o out --format json");
  kiln_test_expect_json (run, "$.status", "[\"crashed\"]");
  kiln_test_expect_json (run, "$.stage", "[\"kernels\"]");
  kiln_test_expect (folder, 128 + SIGSEGV, FAKE_REPRO, "Creating the kernels");
  kiln_test_expect (folder, 3, "clkiln build out/report.kiln", "SIGSEGV");
}

static void
test_assertion (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("fake");

  kiln_test_folder_write (folder, "a.cl", "ASSERT\n");
  kiln_test_expect (folder, 0, "HOME=$PWD/elsewhere clkiln report a.cl -o out >said && cat said",
                    "(Aborted). Assertion `width > 0' failed.\n");
  kiln_test_expect (folder, 0, "head -1 out/report.md", "Assertion `width > 0' failed.");
  kiln_test_expect (folder, 0, "cat out/report.md", "## Backtrace\n\n```text\n#0 ");
  kiln_test_expect (folder, 0, "cat out/backtrace.txt", " abort+0x");
  kiln_test_expect (folder, 1, "grep 'replaced\\|Reduce' said out/report.md", "");

  kiln_test_expect (folder, 0,
                    "seq -f 'int a%g;' 50 >>a.cl && HOME=$PWD/elsewhere CPATH=$PWD/elsewhere/x "
                    "clkiln report a.cl -o long",
                    "is replaced by /HOME. The source and the options did not hold");
  kiln_test_expect (folder, 0, "cat long/report.md", "Reduce the source");
}

static void
test_timeout (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("fake");

  kiln_test_expect (folder, 0, "clkiln report good.cl --timeout .2 -DHANG -o out", "times out");
  kiln_test_expect (folder, 3, FAKE_REPRO, "timed out");
  kiln_test_expect (folder, 3, "cd out && eval \"$(grep '^clkiln build' report.md)\"", "timed out");
}

static void
test_environment (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("pocl");

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "main.cl", "#ifdef OUTER\n#error from outside\n#endif\n");
  kiln_test_expect (
      folder, 0,
      "POCL_EXTRA_BUILD_FLAGS=-DOUTER POCL_MY_TOKEN=hush clkiln report main.cl -o out "
      "&& ! grep -r hush out && cat out/device.txt",
      "POCL_EXTRA_BUILD_FLAGS=-DOUTER");
  kiln_test_expect (folder, 1, REPRO, "from outside");
}

static void
test_driver_is_elsewhere (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("rusticl");

  if (folder == NULL)
    return;

  kiln_test_expect (folder, 0,
                    "clkiln report good.cl -o out && "
                    "sed -i 's/driver_library.. = .*/driver_library[] = \"gone.so\";/; "
                    "s/device_name = \"llvm/device_name = \"other/' out/repro.c",
                    "the program builds");
  kiln_test_expect (folder, 0, "export OPENCL_VENDOR_PATH=$PWD/vendors; " REPRO,
                    "the platform's first is used");
}

static void
test_home (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("quick");
  g_autofree char *source = NULL;

  if (folder == NULL)
    return;

  g_assert_no_errno (symlink ("ann secret", kiln_test_folder_get (folder, "linked-secret")));
  source = g_strdup_printf ("#include \"%s/ann secret/own.h\"\n#error \"%s/linked-secret/a\"\n",
                            folder->path, folder->path);
  kiln_test_folder_write (folder, "ann secret/own.h", "constant char s[] = DATA;\n");
  kiln_test_folder_write (folder, "ann secret/p/main.cl", source);
  expect_json (folder, 0,
               "export HOME=$PWD/linked-secret; CPATH=$HOME/x clkiln report ~/p/main.cl "
               "\"-DDATA=\\\"$PWD/ann secret/d\\\"\" -o out --format json",
               "$.redaction", "[\"survived\"]");
  kiln_test_expect (folder, 0, "! grep -r secret out && cat out/report.md", "The failure survived");
  kiln_test_expect (folder, 0, "cat out/options.txt", "(/HOME/d)");
  kiln_test_expect (folder, 1, REPRO, "error: \"/HOME/a\"");
}

static void
test_failure_does_not_survive (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("quick");

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "main.cl", "typedef char fits[sizeof P > 8 ? -1 : 1];\n");
  kiln_test_expect (folder, 0, "HOME=$PWD clkiln report main.cl \"-DP=\\\"$PWD\\\"\" -o out",
                    "The failure did not survive");
  kiln_test_expect (folder, 0, "cat out/report.md", "after it: the program builds");
  kiln_test_expect (folder, 0, "cat out/log.txt", "negative size");
  kiln_test_expect (folder, 0, REPRO, "The program builds.");
}

static void
test_host (void)
{
  g_autoptr (KilnTestSshd) sshd = kiln_test_sshd_new ();

  if (sshd == NULL || !kiln_test_register (sshd->folder, "pocl"))
    return;

  /* Neither the host's name nor this machine's environment belongs in it. */
  kiln_test_folder_write (sshd->folder, "bad.cl", BAD_KERNEL);
  kiln_test_expect (sshd->folder, 0,
                    "cp vendors/* far/vendors && POCL_LOCAL_ONLY=1 clkiln report bad.cl "
                    "--host farbox -d pocl:0@farbox --timeout 300 -o out",
                    "On PoCL on farbox, the build fails");
  kiln_test_expect (sshd->folder, 0, "! grep -rE 'farbox|LOCAL_ONLY' out && cat out/report.kiln",
                    "Devices=pocl:0;");
  kiln_test_expect (sshd->folder, 1, REPRO, "undeclared identifier 'nope'");
}

static void
test_home_on_a_host (void)
{
  g_autoptr (KilnTestSshd) sshd = kiln_test_sshd_new ();

  if (sshd == NULL || !kiln_test_register (sshd->folder, "fake"))
    return;

  /* The driver lies in the home folder there, which is not below the one here. */
  kiln_test_folder_write (sshd->folder, "bad.cl", "FAIL");
  kiln_test_expect (
      sshd->folder, 0,
      "ln -s \"$(cat vendors/*)\" far/libown.so && "
      "echo $PWD/far/libown.so >far/vendors/own.icd && "
      "HOME=$PWD/near clkiln report bad.cl --host box -d own:0@box --timeout 300 -o out && "
      "! grep -rF $PWD/far out && cat out/device.txt",
      "Library: /HOME/libown.so");
}

static void
test_dry_run (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("quick");
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "p/main.cl",
                          "#include \"own.h\"\n#include \"../far.h\"\n#include \"link.h\"\n");
  kiln_test_folder_write (folder, "p/own.h", "");
  kiln_test_folder_write (folder, "far.h", "");
  g_assert_no_errno (symlink ("../bad.cl", kiln_test_folder_get (folder, "p/link.h")));

  run = kiln_test_run (folder, 0, "clkiln report p/main.cl -o out --dry-run && test ! -e out");
  kiln_assert_contains (run->out, "repro.c");
  kiln_assert_contains (run->out, "/far.h\n");
  kiln_assert_contains (run->out, "/bad.cl\n");
  g_assert_null (strstr (run->out, "own.h"));
  expect_json (folder, 0, "clkiln report - --dry-run --format json <good.cl", "$.written",
               "[false]");
}

static void
test_long_output (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("fake");

  kiln_test_folder_write (folder, "main.cl", "// FLOOD FAIL\n");
  kiln_test_expect (folder, 0,
                    "clkiln report main.cl -o out && test $(wc -c <out/report.md) -lt 12000 && "
                    "test $(wc -c <out/output.txt) -gt 12000 && cat out/report.md",
                    "All of it is in `output.txt`");
}

static void
test_refusals (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("quick");

  if (folder == NULL || !kiln_test_register (folder, "fake-busy"))
    return;

  kiln_test_folder_write (folder, "lost.cl", "#include \"lost.h\"\n");
  kiln_test_expect (folder, 2, "clkiln report bad.cl", "-o");
  kiln_test_expect (folder, 2, "clkiln report absent.cl -o out", "absent.cl");
  kiln_test_expect (folder, 1, "clkiln report lost.cl -d quick -o out", "lost.h");
  kiln_test_expect (folder, 1, "clkiln report bad.cl -d quick '-DX=\"a' -o out", "not closed");
  kiln_test_expect (folder, 3, "clkiln report bad.cl -d cuda -d quick -o out", "“cuda”");
  kiln_test_expect (folder, 3, "clkiln report bad.cl -d fake -o out", "CL_DEVICE_NOT_AVAILABLE");
  g_assert_false (g_file_test (kiln_test_folder_get (folder, "out"), G_FILE_TEST_EXISTS));
}

static void
test_folders (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("fake");

  kiln_test_folder_write (folder, "bad.cl", "FAIL");
  kiln_test_folder_write (folder, "used/report.md", "mine");
  kiln_test_expect (folder, 2, "clkiln report bad.cl -o used", "not an empty folder");
  kiln_test_expect (folder, 2, "clkiln report bad.cl -o bad.cl", "not an empty folder");
  kiln_test_expect (folder, 2, "clkiln report bad.cl -o bad.cl/in", "Not a directory");
  kiln_test_expect (folder, 0, "cat used/*", "mine");
  kiln_test_expect (folder, 0, "clkiln report bad.cl -o new/er/ >/dev/null && ls new/er",
                    "repro.c");

  /* A limit on the size of files stands for a disk that fills up after the first file. */
  kiln_test_expect (folder, 2, "mkdir empty; ulimit -f 6; clkiln report bad.cl -o empty/a/b",
                    "File too large");
  kiln_test_expect (folder, 2, "ulimit -f 6; clkiln report bad.cl -o empty", "File too large");
  kiln_test_expect (folder, 0, "echo \"[$(ls -A empty)]\"", "[]");
  if (geteuid () != 0)
    kiln_test_expect (folder, 2, "mkdir -m 500 shut; clkiln report bad.cl -o shut/a", "denied");
  kiln_test_expect (folder, 0, "cd empty && clkiln report ../bad.cl -o . >/dev/null && ls",
                    "repro.c");
}

static void
test_version_1 (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("mesa");

  if (folder == NULL)
    return;

  g_assert_no_errno (
      symlink (g_test_get_filename (G_TEST_DIST, "data", "formats", "report-1", NULL),
               kiln_test_folder_get (folder, "out")));
  kiln_test_expect (folder, 1, "clkiln build out/report.kiln", "weights.h:3:");
  kiln_test_expect (folder, 1, REPRO, "undeclared identifier 'sigma'");

  /* A report of a report has the same files, and holds the same program. */
  kiln_test_expect (folder, 0,
                    "clkiln report out/report.kiln -o new && test \"$(ls out)\" = \"$(ls new)\" && "
                    "cmp out/options.txt new/options.txt && cmp out/report.kiln new/report.kiln",
                    "weights.h:3:");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_add_for_each_driver ("/report/failure", test_failure);
  g_test_add_func ("/report/crash", test_crash);
  g_test_add_func ("/report/crash-on-kernels", test_crash_on_kernels);
  g_test_add_func ("/report/assertion", test_assertion);
  g_test_add_func ("/report/timeout", test_timeout);
  g_test_add_func ("/report/environment", test_environment);
  g_test_add_func ("/report/driver-is-elsewhere", test_driver_is_elsewhere);
  g_test_add_func ("/report/home", test_home);
  g_test_add_func ("/report/failure-does-not-survive", test_failure_does_not_survive);
  g_test_add_func ("/report/host", test_host);
  g_test_add_func ("/report/home-on-a-host", test_home_on_a_host);
  g_test_add_func ("/report/dry-run", test_dry_run);
  g_test_add_func ("/report/long-output", test_long_output);
  g_test_add_func ("/report/refusals", test_refusals);
  g_test_add_func ("/report/folders", test_folders);
  g_test_add_func ("/report/version-1", test_version_1);
  return g_test_run ();
}
