#include "kiln-test-run.h"

static KilnTestFolder *
new_program (void)
{
  KilnTestFolder *folder = kiln_test_folder_new ();

  kiln_test_folder_write (folder, "main.cl", "#include <a.h>\nint in_main;\n");
  kiln_test_folder_write (folder, "my lib/a.h", "int in_header;\n");
  return folder;
}

static void
test_output (void)
{
  g_autoptr (KilnTestFolder) folder = new_program ();
  g_autoptr (KilnTestRun) printed = kiln_test_run (folder, 0, "clkiln cook main.cl -I 'my lib'");
  g_autoptr (KilnTestRun) written =
      kiln_test_run (folder, 0, "clkiln cook -o out.cl '-Imy lib' main.cl && cat out.cl");
  g_autoptr (KilnTestRun) plain =
      kiln_test_run (folder, 0, "clkiln cook - -I 'my lib' --no-line <main.cl");

  kiln_assert_contains (printed->out, "\n#line 2 \"main.cl\"\nint in_main;");
  g_assert_cmpstr (written->out, ==, printed->out);
  kiln_assert_contains (plain->out, "int in_header;");
  g_assert_null (strstr (plain->out, "\n#line"));
}

static void
test_project_folder_is_the_root (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  kiln_test_folder_write (folder, "p/src/main.cl", "#include HEADER\n");
  kiln_test_folder_write (folder, "p/include/b.h", "int b;\n");
  kiln_test_folder_write (
      folder, "p/p.kiln",
      "[Kiln Project]\nVersion=1\nEntry=src/main.cl\nIncludePaths=include\n"
      "[Profile A]\nOptions=-DHEADER=<a.h>\n[Profile B]\nOptions=-DHEADER=<b.h>\n");
  kiln_test_expect (folder, 0, "clkiln cook p/p.kiln --profile B", "\"include/b.h\"\nint b;");
  kiln_test_expect (folder, 2, "clkiln cook p/p.kiln --profile C", "“C”");
}

static void
test_faults_write_nothing (void)
{
  g_autoptr (KilnTestFolder) folder = new_program ();

  kiln_test_folder_write (folder, "bad.cl", "\n#include \"absent.h\"\n");
  kiln_test_folder_write (folder, "out.cl", "older");
  kiln_test_expect (folder, 1, "clkiln cook bad.cl -o out.cl", "bad.cl:2:");
  kiln_test_expect (folder, 2, "clkiln cook absent.cl -o out.cl", "absent.cl");
  kiln_test_expect (folder, 0, "cat out.cl", "older");
}

static void
test_sources_are_not_overwritten (void)
{
  g_autoptr (KilnTestFolder) folder = new_program ();

  kiln_test_expect (folder, 2, "clkiln cook main.cl -I 'my lib' -o ./main.cl", "is a source");
  kiln_test_expect (folder, 2, "ln -s 'my lib/a.h' link; clkiln cook main.cl -I 'my lib' -o link",
                    "is a source");
  kiln_test_expect (folder, 2, "clkiln cook - -I 'my lib' -o main.cl <main.cl", "is a source");
  kiln_test_expect (folder, 0, "cat main.cl link",
                    "#include <a.h>\nint in_main;\nint in_header;\n");
}

static void
test_link_and_mode_survive (void)
{
  g_autoptr (KilnTestFolder) folder = new_program ();

  kiln_test_expect (folder, 0,
                    "touch real; chmod 640 real; ln -s real link; clkiln cook 'my lib/a.h' -o link;"
                    "test -L link && grep -q in_header real && stat -c %a real",
                    "640");
}

static void
test_write_errors (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autofree char *large = g_strnfill (100000, '\n');

  kiln_test_folder_write (folder, "large.cl", large);
  kiln_test_folder_write (folder, "out/old.cl", "older");
  kiln_test_expect (folder, 2, "clkiln cook large.cl >/dev/full", "No space left");
  kiln_test_expect (folder, 2, "clkiln cook out/old.cl >/dev/full", "No space left");
  kiln_test_expect (folder, 2, "clkiln cook large.cl -o absent/out.cl", "absent/out.cl");
  kiln_test_expect (folder, 2, "ulimit -f 8; clkiln cook large.cl -o out/old.cl", "too large");
  kiln_test_expect (folder, 0, "echo \"[$(ls -A out)] $(cat out/old.cl)\"", "[old.cl] older\n");
}

static void
test_inputs_are_not_overwritten (void)
{
  static const char *const inputs[] = { "off.h",  "deep.h", "other.h", "first.h",
                                        "p.kiln", "in.csv", "want.csv" };
  static const char *const scripts[] = {
    "clkiln cook p.kiln -o sub/../$F",
    "ln -sf $F soft; clkiln cook p.kiln -o soft",
    "ln -f $F hard; clkiln cook p.kiln -o hard",
  };
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (inputs); i++)
    kiln_test_folder_write (folder, inputs[i], "\n");
  kiln_test_folder_write (folder, "sub/free.cl", "older");
  kiln_test_folder_write (folder, "off.h", "#include \"deep.h\"\n");
  kiln_test_folder_write (folder, "main.cl",
                          "#if 0\n#include \"off.h\"\n#endif\n#ifdef H\n#include H\n#endif\n");
  kiln_test_folder_write (
      folder, "p.kiln",
      "[Kiln Project]\nVersion=1\nEntry=main.cl\nIncludePaths=.\n[Profile A]\n"
      "[Profile B]\nOptions=-DH=<other.h> -include first.h\n"
      "[Run One]\nArg.in=@in.csv\n[Run Two]\nRepeat=x\nExpect.out=@./want.csv\n");

  for (gsize i = 0; i < G_N_ELEMENTS (inputs); i++)
    for (gsize j = 0; j < G_N_ELEMENTS (scripts); j++)
      {
        g_autofree char *script = g_strdup_printf (
            "F=%s; cp $F before; %s; S=$?; cmp $F before && exit $S", inputs[i], scripts[j]);

        kiln_test_expect (folder, 2, script, "Will not write");
      }
  kiln_test_expect (folder, 2, "clkiln cook - -o deep.h <main.cl", "is a source");
  kiln_test_expect (folder, 2, "clkiln cook main.cl -o p.kiln", "is a project");
  kiln_test_expect (folder, 0, "clkiln cook p.kiln -o sub/free.cl && cat sub/free.cl", "#ifdef H");
}

static void
test_save_spares_other_setups (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  g_assert_true (kiln_test_register (folder, "quick"));
  kiln_test_folder_write (folder, "k.cl", "kernel void k (global int *o) { *o += 1; }\n");
  kiln_test_folder_write (folder, "a.csv", "1\n");
  kiln_test_folder_write (folder, "b.csv", "7\n");
  kiln_test_folder_write (folder, "p.kiln",
                          "[Kiln Project]\nVersion=1\nEntry=k.cl\n"
                          "[Run A]\nGlobal=1\nArg.o=@a.csv\n[Run B]\nGlobal=1\nArg.o=@b.csv\n");
  kiln_test_expect (folder, 2, "clkiln run p.kiln --setup A --save o=b.csv", "reads or expects");
  kiln_test_expect (folder, 0, "clkiln run p.kiln --setup A --save o=a.csv && cat a.csv b.csv",
                    "2\n7\n");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/cook/output", test_output);
  g_test_add_func ("/cook/project", test_project_folder_is_the_root);
  g_test_add_func ("/cook/faults", test_faults_write_nothing);
  g_test_add_func ("/cook/sources-are-safe", test_sources_are_not_overwritten);
  g_test_add_func ("/cook/link-and-mode", test_link_and_mode_survive);
  g_test_add_func ("/cook/write-errors", test_write_errors);
  g_test_add_func ("/cook/inputs-are-safe", test_inputs_are_not_overwritten);
  g_test_add_func ("/cook/save-spares-other-setups", test_save_spares_other_setups);
  return g_test_run ();
}
