#include "engine/assist/kiln-assistant.h"
#include "kiln-test-run.h"

#define RENAME "XDG_STATE_HOME=$PWD/state clkiln rename "

static const char header[] = "#define TWICE(v) (scale (v) + scale (v))\n"
                             "#define INDEX (y * width)\n"
                             "#define CAT(a, b) a##b\n"
                             "#define UNUSED scale (1)\n"
                             "#ifndef N\n#define N 4\n#endif\n"
                             "enum { GROUP = 8 };\n"
                             "typedef struct body { float mass; float x; } body;\n"
                             "constant sampler_t nearest = CLK_FILTER_NEAREST;\n"
                             "/* scale doubles. */\n"
                             "float scale (float value) { return value * 2; }\n"
                             "float do_f (void) { return 1; }\n";

static const char first[] =
    "#include \"c.h\"\n"
    "static int helper (int v) { return v; }\n"
    "__attribute__ ((reqd_work_group_size (GROUP, 1, 1)))\n"
    "kernel void blur (global float *out, int width, body p, read_only image2d_t in) {\n"
    "  int y = 0;\n"
    "  float4 q = read_imagef (in, nearest, (int2) 0);\n"
    "  { int width = 2; y += width; }\n"
    "  out[INDEX] = TWICE (q.x + p.x) + helper (N) + CAT (do_, f) ();\n"
    "#ifdef FAST\n"
    "  out[0] = scale (p.mass);\n"
    "#endif\n"
    "  printf (\"scale\");\n"
    "}\n";

static const char second[] =
    "#include \"c.h\"\r\n"
    "/* caf\xe9 */ static int helper (int v) { return scale (v) * N; }\r\n"
    "kernel void blur (global int *out, int width) { int y = 0; out[INDEX] = helper (1); }";

static const char project[] =
    "[Kiln Project]\nVersion=2\nPrograms=*.cl;\n"
    "[Profile A]\nOptions=-DN=8\n"
    "[Run One]\nProgram=a.cl\nKernel=blur\nArg.out=zeros:N\nArg.p={mass=1, x=2}\nExpect.out=@out.npy\n";

/* clang needs no device, and loading drivers would be most of the time. */
static KilnTestFolder *
new_folder (void)
{
  KilnTestFolder *folder = kiln_test_folder_new ();

  kiln_test_use_vendors (folder);
  kiln_test_folder_write (folder, "p/c.h", header);
  kiln_test_folder_write (folder, "p/a.cl", first);
  kiln_test_folder_write (folder, "p/b.cl", second);
  kiln_test_folder_write (folder, "p/p.kiln", project);
  return folder;
}

/* @expected has "FILE:LINE:KIND" for each place. */
static void
assert_places (KilnTestFolder *folder, const char *arguments, const char *expected)
{
  g_autofree char *script = g_strdup_printf (
      "cd p && clkiln references %s | sed -nE 's/^([^:]+:[0-9]+):[0-9]+: ([a-z-]+):.*/\\1:\\2/p' | xargs",
      arguments);
  g_autoptr (KilnTestRun) run = kiln_test_run (folder, 0, script);

  g_assert_cmpstr (g_strchomp (run->out), ==, expected);
}

static void
test_search (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ();
  g_autoptr (KilnTestRun) run = NULL;

  kiln_test_folder_write (folder, "p/unused.h", "// CAFÉ\n");
  run = kiln_test_run (folder, 0, "clkiln search p/p.kiln -i café --format json");
  kiln_test_expect_json (run, "$.matches[*].file", "[\"p/b.cl\",\"p/unused.h\"]");
  kiln_test_expect (folder, 0, "clkiln search p/p.kiln -E --word 'Ker.el|he'",
                    "p/p.kiln:8:1: Kernel=blur\n");
  kiln_test_expect (folder, 0, "clkiln search p/a.cl caf", "No matches");
  kiln_test_expect (folder, 2, "clkiln search p -E '('", "regular expression");
  kiln_test_expect (folder, 2, "clkiln search missing.cl x", "missing.cl");
}

static void
test_references (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ();

  assert_places (
      folder, "p.kiln scale",
      "c.h:1:use c.h:1:use c.h:12:declaration b.cl:2:use a.cl:10:inactive c.h:4:unresolved a.cl:12:string c.h:11:comment");
  assert_places (folder, "p.kiln a.cl:8:helper", "a.cl:2:declaration a.cl:8:use");
  assert_places (folder, "p.kiln a.cl:4:width", "a.cl:4:declaration c.h:2:use");
  assert_places (folder, "p.kiln a.cl:7:9", "a.cl:7:declaration a.cl:7:use");
  assert_places (folder, "p.kiln x", "a.cl:8:use c.h:9:declaration p.kiln:10:project");
  assert_places (folder, "p.kiln body", "a.cl:4:use c.h:9:declaration c.h:9:declaration");
  assert_places (folder, "p.kiln nearest", "a.cl:6:use c.h:10:declaration");
  assert_places (folder, "p.kiln do_f", "a.cl:8:made-up c.h:13:declaration");
  assert_places (
      folder, "p.kiln N",
      "a.cl:8:use c.h:5:use c.h:6:declaration b.cl:2:use p.kiln:5:project p.kiln:9:project");
  assert_places (folder, "a.cl mass -DFAST", "a.cl:10:use c.h:9:declaration");
  kiln_test_expect (folder, 2, "clkiln references p/p.kiln helper",
                    "2 symbols are called “helper”");
  kiln_test_expect (folder, 2, "clkiln references p/p.kiln a.cl:10:scale", "inactive branch");
  kiln_test_expect (folder, 0, "clkiln references p/a.cl scale", "such as b.cl");
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "scale while", "is a keyword" },
    { "scale 2x", "is not a name" },
    { "scale work_group_reduce_add", "is built into" },
    { "scale float4", "is built into" },
    { "scale TWICE", "clashes with “TWICE” (macro) at c.h:1" },
    { "scale N", "options define a macro" },
    { "scale helper", "error at a.cl:2" },
    { "a.cl:7:width y", "The “y” at a.cl:7 would come to mean" },
    { "a.cl:6:q scale", "error at a.cl:8" },
    { "do_f g", "puts “do_f” together" },
    { "GROUP G", "unresolved place at a.cl:3" },
    { "printf g", "is built into" },
  };
  g_autoptr (KilnTestFolder) folder = new_folder ();

  kiln_test_expect (folder, 0, "cp -r p before", "");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *script = g_strconcat (RENAME "p/p.kiln ", cases[i][0], NULL);

      kiln_test_expect (folder, 1, script, cases[i][1]);
    }

  kiln_test_folder_write (folder, "q/main.cl",
                          "#include <c.h>\nfloat f (void) { return scale (M); }\n");
  kiln_test_expect (folder, 1, RENAME "q/main.cl -I p -DM scale g", "../p/c.h, which lies outside");
  kiln_test_expect (folder, 1, RENAME "q/main.cl -I p -DM M K", "no project file holds");
  kiln_test_expect (folder, 2, RENAME "p/p.kiln scale g --also a.cl:1",
                    "not a place of the preview");
  kiln_test_expect (folder, 2, "chmod a-w p/b.cl; " RENAME "p/p.kiln scale g", "b.cl");
  kiln_test_expect (folder, 0, "diff -r p before", "");
}

static void
test_rename_and_undo (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ();
  g_autoptr (KilnTestRun) preview = NULL;

  kiln_test_expect (
      folder, 0, "printf '\\377\\376' >h; iconv -t UTF-16LE p/c.h >>h; mv h p/c.h; cp -r p before",
      "");
  preview = kiln_test_run (folder, 0,
                           RENAME "p/p.kiln scale twice --dry-run --also comment --format json");
  kiln_test_expect_json (preview, "$.places[*].renamed",
                         "[true,true,true,true,false,false,false,true]");
  kiln_test_expect (folder, 0, "diff -r p before", "");

  kiln_test_expect (folder, 0, RENAME "p/p.kiln scale doubled --also inactive,comment --also c.h:4",
                    "7 places in 3 files");
  kiln_test_expect (
      folder, 0,
      "LC_ALL=C sed 's/scale/doubled/' before/b.cl | cmp - p/b.cl && sed '10s/scale/doubled/' before/a.cl | cmp - p/a.cl &&"
      "{ printf '\\377\\376'; iconv -f UTF-16 before/c.h | sed s/scale/doubled/g | iconv -t UTF-16LE; } | cmp - p/c.h",
      "");

  kiln_test_expect (folder, 2, "cp p/b.cl b; echo >>p/b.cl; " RENAME "p/p.kiln --undo",
                    "b.cl has changed");
  kiln_test_expect (folder, 0, "mv b p/b.cl; " RENAME "p/p.kiln --undo && diff -r p before",
                    "“doubled” to “scale”");
  kiln_test_expect (folder, 2, RENAME "p/p.kiln --undo", "no rename to take back");
}

static void
test_step_outputs_follow (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ();

  kiln_test_folder_write (
      folder, "s/a.cl", "kernel void a (global int *out) {}\nkernel void b (global int *out) {}\n");
  kiln_test_folder_write (folder, "s/p.kiln",
                          "[Kiln Project]\nVersion=2\nEntry=a.cl\n[Run S]\nExpect.1.out=zeros:4\n"
                          "Expect.20.out=zeros:4\nTolerance.20.out=0.1\n"
                          "[Step S 1]\nKernel=a\n[Step S 20]\nKernel=b\n");
  kiln_test_expect (folder, 0, RENAME "s/p.kiln a.cl:2:out dst && cat s/p.kiln",
                    "Expect.1.out=zeros:4\nExpect.20.dst=zeros:4\nTolerance.20.dst=0.1\n");
}

static void
test_setups_follow (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ();

  kiln_test_folder_write (folder, "p/slow/ref.cl", "kernel void blur (global float *out) {}\n");
  kiln_test_expect (
      folder, 0,
      "echo Reference=slow/ref.cl >>p/p.kiln; " RENAME "p/p.kiln a.cl:4:blur sharpen && " RENAME
      "p/p.kiln a.cl:4:out dst && " RENAME "p/p.kiln N COUNT && " RENAME
      "p/p.kiln mass m && cat p/p.kiln p/slow/ref.cl",
      "Options=-DCOUNT=8\n[Run One]\nProgram=a.cl\nKernel=sharpen\nArg.dst=zeros:COUNT\nArg.p={m=1, x=2}\n"
      "Expect.dst=@out.npy\nReference=slow/ref.cl\nkernel void sharpen (global float *dst)");
  kiln_test_expect (folder, 0, "tail -1 p/b.cl", "kernel void blur (global int *out");
  kiln_test_expect (folder, 0, RENAME "p/p.kiln a.cl:4:width w && tail -1 p/b.cl",
                    "int *out, int w)");
  kiln_test_expect (folder, 1, "echo Buffer.b=zeros:1 >>p/p.kiln; " RENAME "p/p.kiln a.cl:4:dst b",
                    "At p.kiln:11");
}

static void
test_embedded (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ();

  kiln_test_folder_write (folder, "p/host.py",
                          "é = Program(c, 'kernel void sum (int n) {\\nn++; }')\né.sum(q)\n");
  kiln_test_expect (folder, 0,
                    RENAME "p/host.py n count && " RENAME
                           "p/host.py sum add --also other && cat p/host.py",
                    "é = Program(c, 'kernel void add (int count) {\\ncount++; }')\né.add(q)\n");

  kiln_test_folder_write (folder, "p/common.opencl", "R\"(\ntypedef float real;\n)\"\n");
  kiln_test_folder_write (folder, "p/axpy.opencl", "R\"(\nkernel void axpy (real a) {}\n)\"\n");
  kiln_test_folder_write (
      folder, "p/j.kiln",
      "[Kiln Project]\nVersion=2\n[Program axpy]\nSources=common.opencl;axpy.opencl;\n");
  assert_places (folder, "j.kiln real", "common.opencl:2:declaration axpy.opencl:2:use");
}

static void
test_journal_version_1 (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autofree char *sample =
      g_test_build_filename (G_TEST_DIST, "data", "formats", "rename-1.ini", NULL);
  g_autofree char *quoted = g_shell_quote (sample);
  g_autofree char *script = g_strdup_printf (
      "mkdir -p state/clkiln/renames; cp %s state/clkiln/renames/$(printf %%s \"$(pwd -P)\" | sha256sum | cut -c-64).ini; " RENAME
      "'a b.cl' --undo && cat 'a b.cl'",
      quoted);

  kiln_test_folder_write (folder, "a b.cl", "int f (int count) { return count; }\n");
  kiln_test_expect (folder, 0, script, "int f (int n) { return n; }\n");
}

static void
test_without_libclang (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ();

  kiln_test_expect (folder, 3, "clkiln references p scale", "libclang");
}

int
main (int argc, char **argv)
{
  g_autoptr (KilnAssistant) assistant = kiln_assistant_new ();

  kiln_test_init (&argc, &argv);
  g_test_add_func ("/symbols/search", test_search);
  g_test_add_func ("/symbols/journal-version-1", test_journal_version_1);
  if (assistant == NULL)
    g_test_add_func ("/symbols/without-libclang", test_without_libclang);
  else
    {
      g_test_add_func ("/symbols/references", test_references);
      g_test_add_func ("/symbols/refusals", test_refusals);
      g_test_add_func ("/symbols/rename-and-undo", test_rename_and_undo);
      g_test_add_func ("/symbols/setups-follow", test_setups_follow);
      g_test_add_func ("/symbols/step-outputs-follow", test_step_outputs_follow);
      g_test_add_func ("/symbols/embedded", test_embedded);
    }
  return g_test_run ();
}
