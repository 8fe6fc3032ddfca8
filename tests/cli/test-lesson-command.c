/* Writes, takes and hands out a lesson, as a teacher and a student would. */

#include "kiln-test-run.h"

#define HAND_OUT "clkiln lesson hand-out cubes -o out"

static void
copy_sample (KilnTestFolder *folder, const char *sample, const char *to)
{
  g_autofree char *quoted =
      g_shell_quote (g_test_get_filename (G_TEST_DIST, "data", "formats", sample, NULL));
  g_autofree char *script =
      g_strdup_printf ("mkdir -p %s && cp -R %s/. %s && chmod -R u+w %s", to, quoted, to, to);

  kiln_test_run_free (kiln_test_run (folder, 0, script));
}

static KilnTestFolder *
create_folder (void)
{
  KilnTestFolder *folder = kiln_test_folder_new ();

  kiln_test_register (folder, "quick");
  copy_sample (folder, "lesson-1", "cubes");
  return folder;
}

static void
test_show (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnTestRun) run = NULL;
  g_autoptr (KilnTestRun) json = NULL;

  /* There is no driver, so nothing can have run. */
  kiln_test_use_vendors (folder);
  copy_sample (folder, "lesson-1", "cubes");
  run = kiln_test_run (folder, 0, "clkiln lesson cubes");
  kiln_assert_contains (run->out, "Store the cube of each element");
  kiln_assert_contains (run->out, "Not run yet");
  g_assert_null (strstr (run->out, "Multiply twice"));

  json = kiln_test_run (folder, 0, "cd cubes && clkiln lesson show cubes.kiln --format json");
  kiln_test_expect_json (json, "$.lessons[*].passages[*].role",
                         "[\"explanation\",\"task\",\"folded\"]");
  kiln_test_expect (folder, 3, "clkiln lesson test cubes", "Not Run Yet");
  kiln_test_expect (folder, 0, "clkiln lesson", "Adding Vectors");
  kiln_test_expect (folder, 0, "LANGUAGE=de clkiln lesson", "Vektoren addieren");
  kiln_test_expect (folder, 0, "LANGUAGE=de clkiln lesson --format json", "Adding Vectors");
  kiln_test_expect (folder, 2, "clkiln lesson ad", "neither a built-in lesson nor a folder");
  kiln_test_expect (folder, 2, "clkiln lesson hand-out cubes", "-o FOLDER");
}

static void
expect_after_edit (KilnTestFolder *folder,
                   const char *edit,
                   const char *command,
                   int status,
                   const char *text)
{
  g_autofree char *script =
      g_strdup_printf ("cp -R cubes kept && (cd cubes && %s) && %s; s=$?;"
                       "rm -r cubes && mv kept cubes && test ! -e out && exit $s",
                       edit, command);

  kiln_test_expect (folder, status, script, text);
}

static void
test_bad_lessons (void)
{
  static const char *const cases[][2] = {
    { "sed -i 's/Version=1/Version=2/' *.kiln", "[Lesson]: it has format version 2" },
    { "sed -i 's/Check=/Chek=/' *.kiln", "“Chek” is not one of the keys" },
    { "sed -i 's/Check=false/Check=yes/' *.kiln", "Check" },
    { "sed -i '/Reference/d' *.kiln", "A lesson needs a test" },
    { "sed -i 's/Reference/Referance/' *.kiln", "Reference" },
    { "rm *.kiln", "needs one .kiln project" },
    { "rm lesson.md && mkfifo lesson.md", "lesson.md" },
  };
  g_autoptr (KilnTestFolder) folder = create_folder ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    expect_after_edit (folder, cases[i][0], "clkiln lesson cubes", 2, cases[i][1]);
}

static void
test_handout_still_judges (void)
{
  g_autoptr (KilnTestFolder) folder = create_folder ();
  g_autoptr (KilnTestRun) run = kiln_test_run (folder, 0, HAND_OUT " --format json");

  kiln_test_expect_json (run, "$.lessons[0].written[*]",
                         "[\"cubes.cl\",\"cubes.kiln\",\"expected/counting-out.npy\","
                         "\"expected/from-a-file-out.npy\",\"lesson.md\",\"number.h\","
                         "\"numbers.csv\"]");
  kiln_test_expect_json (run, "$.lessons[0].left_behind[*]",
                         "[\"notes.txt\",\"solution/cubes.cl\"]");
  kiln_test_expect (folder, 2, HAND_OUT, "is in the way");
  kiln_test_run_free (kiln_test_run (
      folder, 0, "! grep -rF -e 'in[i] *' -e solution out && mv cubes/solution . && rm -r cubes"));

  kiln_test_expect (folder, 1, "clkiln lesson test out", "out[2] is 2, but 8 was expected");

  /* The student's own set-ups and data earn nothing. */
  kiln_test_expect (folder, 1,
                    "sed -i 's/^Expect.*/Expect.out=iota:8/; /From a file/,$d' out/cubes.kiln &&"
                    "clkiln run out && clkiln lesson test out",
                    "Not Solved Yet");
  kiln_test_expect (folder, 0, "cp solution/cubes.cl out && clkiln lesson test out", "Solved");
}

static void
test_reference_beside_the_code (void)
{
  g_autoptr (KilnTestFolder) folder = create_folder ();

  kiln_test_expect (folder, 0,
                    "mv cubes/solution/cubes.cl cubes/mine.cl && rmdir cubes/solution &&"
                    "sed -i 's,solution/cubes,mine,' cubes/cubes.kiln &&" HAND_OUT
                    "&& test ! -e out/mine.cl && cp cubes/mine.cl out/cubes.cl && clkiln run out",
                    "2 of 2 set-ups passed");
}

static void
test_refusals (void)
{
  static const struct
  {
    const char *edit;
    int status;
    const char *text;
  } cases[] = {
    { "cp solution/cubes.cl .", 1, "The starting code passes every test" },
    { "echo Expect.out=1,2,3 >>cubes.kiln", 1, "The solution fails the test “From a file”" },
    { "printf '#if 0\\n#include \"solution/cubes.cl\"\\n#endif\\n' >>cubes.cl", 2,
      "part of the solution" },
    { "mv numbers.csv .. && ln -s ../numbers.csv .", 2, "outside the lesson" },
    { "sed -i \"s,@,@$PWD/,\" cubes.kiln", 2, "Make it relative" },
    { "printf '[Profile A]\\nOptions=-frob\\n' >>cubes.kiln", 2, "--trust" },
  };
  g_autoptr (KilnTestFolder) folder = create_folder ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    expect_after_edit (folder, cases[i].edit, HAND_OUT, cases[i].status, cases[i].text);
}

static void
test_hidden_options_need_consent (void)
{
  g_autoptr (KilnTestFolder) folder = create_folder ();

  kiln_test_expect (folder, 2,
                    HAND_OUT "&& printf '[Profile A]\\nOptions=-frob\\n' >>out/.original/cubes.kiln"
                             "&& clkiln lesson test out --trust",
                    "options that you have not allowed: -frob");
}

static void
test_copy_of_an_earlier_release (void)
{
  g_autoptr (KilnTestFolder) folder = create_folder ();

  /* That release gave the finished kernel, which the student has not earned. */
  copy_sample (folder, "lesson-copy-1", "data/clkiln/lessons/add");
  kiln_test_expect (folder, 1, "XDG_DATA_HOME=$PWD/data clkiln lesson test add", "Not Solved Yet");

  /* Once the copy is renewed, the very same kernel is the student's answer. */
  kiln_test_expect (
      folder, 0,
      "sed -i 's|// Write element.*|sum[i] = a[i] + b[i];|' data/clkiln/lessons/add/add.cl"
      "&& XDG_DATA_HOME=$PWD/data clkiln lesson test add",
      "\nSolved");

  copy_sample (folder, "lesson-copy-1", "data/clkiln/lessons/add");
  kiln_test_expect (
      folder, 0,
      "cd data/clkiln/lessons/add && echo // mine >>add.cl && echo '# mine' >>add.kiln"
      "&& XDG_DATA_HOME=$OLDPWD/data clkiln lesson test add && grep mine add.kiln"
      "&& test ! -e solution",
      "Other numbers · passed");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/lesson-command/show", test_show);
  g_test_add_func ("/lesson-command/bad-lessons", test_bad_lessons);
  g_test_add_func ("/lesson-command/handout-still-judges", test_handout_still_judges);
  g_test_add_func ("/lesson-command/reference-beside-the-code", test_reference_beside_the_code);
  g_test_add_func ("/lesson-command/refusals", test_refusals);
  g_test_add_func ("/lesson-command/hidden-options-need-consent", test_hidden_options_need_consent);
  g_test_add_func ("/lesson-command/copy-of-an-earlier-release", test_copy_of_an_earlier_release);
  return g_test_run ();
}
