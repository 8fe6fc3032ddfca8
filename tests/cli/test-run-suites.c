#include "kiln-test-run.h"

#define SEED 14
#define HEAD "[Kiln Project]\nVersion=2\nEntry=../scale.cl\n"
#define TWICE "Kernel=scale\nGlobal=4\nArg.values=iota:4\nArg.factor=2\n"
#define SCALE "clkiln run scale.cl --global 4 --arg values=iota:4 --arg factor=2 "

/* Python's parser is as strict as those of the CI services. This lists each case on a line. */
#define LIST_CASES                                                                                           \
  " > out.xml; status=$?; python3 -c 'import xml.etree.ElementTree as tree\n"                                \
  "root = tree.parse(\"out.xml\").getroot()\n"                                                               \
  "for group in [root, *root]:\n"                                                                            \
  "  for total, tag in (\"tests\", \"testcase\"), (\"failures\", \"failure\"), (\"errors\", \"error\"):\n"   \
  "    assert int(group.get(total)) == len(list(group.iter(tag)))\n"                                         \
  "for case in root.iter(\"testcase\"):\n"                                                                   \
  "  print(ascii(case.get(\"classname\") + \"|\" + case.get(\"name\")), case[0].tag, case[0].get(\"type\"))" \
  "' && exit $status"

/* Returns NULL if the test has been skipped. */
static KilnTestFolder *
new_folder (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  kiln_test_folder_write (folder, "scale.cl",
                          "kernel void scale (global float *values, float factor)\n"
                          "{ values[get_global_id (0)] *= factor; }\n");
  kiln_test_folder_write (folder, "suite/a.kiln",
                          HEAD "[Run Right]\n" TWICE "Expect.values=0,2,4,6\n"
                               "[Run Wrong]\n" TWICE "Expect.values=0,2,4,7\n");
  kiln_test_folder_write (folder, "suite/b.kiln", HEAD "[Run Right]\n" TWICE);
  kiln_test_folder_write (folder, "suite/c.kiln", HEAD);
  return kiln_test_register (folder, "quick") ? g_steal_pointer (&folder) : NULL;
}

static void
test_many_projects (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ();
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

  kiln_test_expect (folder, 1, "clkiln run suite",
                    "2 of 3 set-ups passed · 1 failed: Wrong of suite/a.kiln\n");
  kiln_test_expect (folder, 0, "clkiln run suite/*.kiln suite --setup Right",
                    "2 of 2 set-ups passed · 1 left out\n");
  kiln_test_expect (folder, 1, "clkiln run suite --setup Wrong", "0 of 1 set-up passed");
  kiln_test_expect (folder, 2, "clkiln run suite --setup Right --setup Rihgt", "a set-up “Rihgt”");
  kiln_test_expect (folder, 2, "clkiln run suite -k scale -k other", "for the kernel “other”");
  kiln_test_expect (folder, 2, "clkiln run suite/a.kiln --setup Right --save values=lost/v.csv",
                    "0 of 1 set-up passed · 1 failed: Right");
  kiln_test_expect (folder, 2, "clkiln run suite --save values=v.csv", "a single set-up");
  kiln_test_expect (folder, 2, "mkdir none && cp suite/c.kiln none && clkiln run none suite/c.kiln",
                    "None of the projects has a set-up to run");

  kiln_test_folder_write (folder, "suite/0/junk.kiln", "junk\n");
  run = kiln_test_run (folder, 2, "clkiln run absent.kiln suite --format json");
  kiln_test_expect_json (run, "$.runs[*].file",
                         "[\"suite/a.kiln\",\"suite/a.kiln\",\"suite/b.kiln\"]");
  kiln_test_expect_json (run, "$.runs[*].setup", "[\"Right\",\"Wrong\",\"Right\"]");
  kiln_test_expect_json (run, "$.summary.*", "[2,1,0,2]");
  kiln_assert_contains (run->err, "junk.kiln");
}

static void
test_junit (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ();

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "suite/d.kiln",
                          HEAD "[Run <a&\"b\">]\n" TWICE "Local=3\n[Run Lost]\nProgram=lost.cl\n");
  kiln_test_folder_write (folder, "suite/e.kiln", HEAD "[Run A]\nExcept.values=1\n");
  kiln_test_expect (folder, 2, "clkiln run suite --format junit" LIST_CASES,
                    "'suite/a.kiln|Right' system-out None\n"
                    "'suite/a.kiln|Wrong' failure wrong\n"
                    "'suite/b.kiln|Right' system-out None\n"
                    "'suite/d.kiln|<a&\"b\">' error refused\n"
                    "'suite/d.kiln|Lost' error refused\n"
                    "'suite/e.kiln|suite/e.kiln' error refused\n");
  kiln_test_expect (folder, 0, "cat out.xml", "message=\"values[3] is 6, but 7 was expected");
  kiln_test_expect (folder, 3, "clkiln run suite/b.kiln -d absent --format junit" LIST_CASES,
                    "'suite/b.kiln|Right' error unavailable\n");
  kiln_test_expect (folder, 2, "clkiln run suite --setup None --format junit" LIST_CASES,
                    "error refused");
  kiln_test_expect (folder, 2, SCALE "--save values=scale.cl --format junit" LIST_CASES,
                    "|--save' error");
}

static void
test_junit_takes_any_bytes (void)
{
  static const char *const pieces[] = { "]]>",          "<!--",         "&#0;", "\xef\xbf\xbe",
                                        "\xef\xbf\xbf", "\xed\xa0\x80", "\r",   "\n" };
  g_autoptr (KilnTestFolder) folder = new_folder ();
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  if (folder == NULL)
    return;

  for (int i = 0; i < 40; i++)
    {
      g_autoptr (GString) name = g_string_new ("odd/x");

      for (int j = 0; j < 12; j++)
        {
          char byte = (char) g_rand_int_range (random, 1, 256);

          if (g_rand_int_range (random, 0, 4) == 0 || byte == '/')
            g_string_append (name, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
          else
            g_string_append_c (name, byte);
        }
      kiln_test_folder_write (folder, g_string_append (name, ".kiln")->str, "junk\n");
    }
  kiln_test_expect (folder, 2, "clkiln run odd --format junit 2> /dev/null" LIST_CASES,
                    "error refused");
  kiln_test_expect (folder, 0, "grep -c '<testcase' out.xml", "40\n");

  kiln_test_folder_write (
      folder, "talk.cl",
      "kernel void talk (void) { printf (\"%c\", (int) get_global_id (0) + 1); }\n");
  kiln_test_expect (folder, 0, "clkiln run talk.cl --global 255 --format junit" LIST_CASES,
                    "system-out");
}

static void
test_values_as_flags (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ();

  if (folder == NULL)
    return;

  kiln_test_expect (folder, 0, SCALE "--expect values=0,2.f,4.0,6.e0", "as expected");
  kiln_test_expect (folder, 0, SCALE "-Dtwo=2 --expect 'values=two-2,two,two*two,6'",
                    "as expected");
  kiln_test_expect (folder, 1, SCALE "--expect values=NaN,2,4,6", "values[0] is 0, but ");
  kiln_test_expect (folder, 1, SCALE "--expect values=fill:8/2:0.5", "values[0] is 0, but 0.5");
  kiln_test_expect (folder, 0, "echo 0 2 4 6 > 1,2.csv && " SCALE "--expect values=1,2.csv",
                    "as expected");
  kiln_test_expect (folder, 2, SCALE "--expect values=3,4.csv", "No such file");
  kiln_test_expect (folder, 2, SCALE "--expect values=results/gold", "No such file");
  kiln_test_expect (folder, 2, SCALE "--tolerance 1 --tolerance 2", "given twice");
  kiln_test_expect (folder, 2, SCALE "--tolerance values=1 --tolerance values=2", "same parameter");
  kiln_test_expect (folder, 2, SCALE "--tolerance values=much", "“much” is no tolerance");
  kiln_test_expect (folder, 2, SCALE "--step scale --local 1 --local 2", "given twice");
}

static void
test_creating_an_expected_file (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ();

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "suite/new.kiln",
                          HEAD "[Run New]\n" TWICE "Expect.values=@gold.csv\n");
  kiln_test_expect (folder, 2, "clkiln run suite/new.kiln",
                    "--setup 'New' --save 'values=suite/gold.csv'");
  kiln_test_expect (folder, 1, "clkiln run suite/new.kiln --global 5 --save values=suite/gold.csv",
                    "Will not create suite/gold.csv");
  kiln_test_expect (folder, 0, "clkiln run suite/new.kiln --save 0=suite/gold.csv",
                    "Created suite/gold.csv");
  kiln_test_expect (folder, 1, "clkiln run suite/new.kiln --arg factor=3 --save 0=suite/gold.csv",
                    "values[1] is 3, but 2 was expected");
  kiln_test_expect (folder, 0, "clkiln run suite/new.kiln", "as expected");
}

static void
test_inputs_are_not_replaced (void)
{
  static const char *const inputs[] = { "other.cl", "other.h",   "part.inc", "ref.cl",
                                        "ref.h",    "start.csv", "step.csv" };
  g_autoptr (KilnTestFolder) folder = new_folder ();

  if (folder == NULL)
    return;

  for (gsize i = 0; i < G_N_ELEMENTS (inputs); i++)
    kiln_test_folder_write (folder, inputs[i], "\n");
  kiln_test_folder_write (folder, "other.cl", "#include \"other.h\"\n" KILN_TEST_KERNEL);
  kiln_test_folder_write (folder, "ref.cl", "#include \"ref.h\"\n");
  kiln_test_folder_write (
      folder, "all.kiln",
      "[Kiln Project]\nVersion=2\nEntry=scale.cl\nPrograms=other.cl\n"
      "[Program joined]\nSources=part.inc;scale.cl\n"
      "[Run A]\nreference=ref.cl\nBuffer.a=svm:@start.csv\n[Step A 1]\nArg.b=@step.csv\n");
  for (gsize i = 0; i < G_N_ELEMENTS (inputs); i++)
    {
      g_autofree char *script = g_strconcat ("clkiln cook all.kiln -o ", inputs[i], NULL);

      kiln_test_expect (folder, 2, script, "Will not write");
    }
  kiln_test_expect (folder, 2,
                    "cp scale.cl same.cl && " SCALE "--reference same.cl --save values=same.cl",
                    "a source of the program");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/run-suites/many-projects", test_many_projects);
  g_test_add_func ("/run-suites/junit", test_junit);
  g_test_add_func ("/run-suites/junit-takes-any-bytes", test_junit_takes_any_bytes);
  g_test_add_func ("/run-suites/values-as-flags", test_values_as_flags);
  g_test_add_func ("/run-suites/creating-an-expected-file", test_creating_an_expected_file);
  g_test_add_func ("/run-suites/inputs-are-not-replaced", test_inputs_are_not_replaced);
  return g_test_run ();
}
