#include <string.h>

#include "core/project/kiln-project-spelling.h"
#include "core/project/kiln-project.h"
#include "kiln-test-folder.h"

#define SEED 12
#define HEAD "[Kiln Project]\nVersion=1\nEntry=k.cl\n"

static KilnProject *
parse (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (GError) error = NULL;
  KilnProject *project = kiln_project_parse ("/p.kiln", bytes, &error);

  g_assert_no_error (error);
  return project;
}

static void
test_flaws (void)
{
  static const char *const rows[][2] = {
    { "[Run A]\nExpected.out=1", "line 5: there is no key Expected.out; did you mean Expect.out?" },
    { "[Run A]\nExpect_out=1", "did you mean Expect.out?" },
    { "[Run A]\nArgument.n=1", "did you mean Arg.n?" },
    { "[Run A]\nExpect=1", "did you mean Expect.NAME?" },
    { "[Run A]\nGlobalSize=1", "did you mean Global?" },
    { "[Run A]\nTolerence=1", "did you mean Tolerance?" },
    { "[Run A]\nColour=1", "line 5: there is no key Colour. A set-up has: Kernel," },
    { "[Run A]\nOptions=-DA", "it belongs in [Profile NAME]" },
    { "Expect.out=1", "line 4: Expect.out has no effect in this group" },
    { "IncludePath=a", "did you mean IncludePaths?" },
    { "[Profile A]\nOptoins=-DA", "did you mean Options?" },
    { "[Rnu A]\nKernel=k", "line 4: there is no group [Rnu A]; did you mean [Run A]?" },
    { "[Run:A]\nexpect.out=1", "did you mean [Run A]?" },
    { "[Run]\nKernel=k", "did you mean [Run NAME]?" },
    { "[Profil A]\nOptions=", "did you mean [Profile A]?" },
    { "[Run A]\n\n[run A]", "line 6: [Run A] is already on line 4" },
    { "[Kiln Project]", "already on line 1" },
    { "[Run A]\nExpect.out=1\nexpect.out:int=2", "line 6: Expect.out is already set on line 5" },
    { "Author=me\n[Run A]\nX-Note=1\nArg.n=1\nArg.N=2\n# Kernal=k\n[Run B]\nArg.n=1", NULL },
    { "[Step A 1]\nKernel=k", "line 4: [Step A 1] would never be run" },
    { "Reference=A paper\nSources=Ours\n[Step 1]\nDo=this\n[Programs]\nSources=many", NULL },
    { "[Fun facts]\nColour=1\n[Disabled Run A]\nKernel=k\n[Notes]\n[Notes]", NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autofree char *text = g_strconcat (HEAD, rows[i][0], "\n", NULL);
      g_autoptr (KilnProject) project = parse (text);
      g_autoptr (GError) error = NULL;

      kiln_project_check (project, &error);
      if (rows[i][1] == NULL)
        g_assert_no_error (error);
      else
        kiln_assert_contains (error != NULL ? error->message : rows[i][0], rows[i][1]);
    }
}

static void
test_flaws_of_version_2 (void)
{
  static const char *const rows[][2] = {
    { "[Step B 1]", "line 4: [Step B 1] would never be run, because there is no [Run B]" },
    { "[Step A]", "[Step A] needs the name of a set-up and a whole number" },
    { "[Step A one]", "a whole number" },
    { "[Step A 1.5]", "a whole number" },
    { "[Step A 0]", "a whole number from 1 up" },
    { "[Step A -1]", "a whole number" },
    { "[Step 1]", "a whole number" },
    { "[Step A 1]\n[step a  01]", "line 5: [Step A 1] is already on line 4" },
    { "[Stpe A 1]", "did you mean [Step A 1]?" },
    { "[Step]\nKernel=k", "did you mean [Step RUN N]?" },
    { "[Step A 1]\nExpect.out=1",
      "line 5: Expect.out has no effect in this group; it belongs in [Run" },
    { "[Step A 1]\nRounds=2", "it belongs in [Run NAME]" },
    { "[Step A 1]\nColour=2", "A step has: Program, Kernel," },
    { "Tolerance_out=1", "did you mean Tolerance.out?" },
    { "Timelimits=1", "did you mean TimeLimit?" },
    { "Buffers.a=1", "did you mean Buffer.a?" },
    { "Buffer.a=1\nbuffer.a:int=1", "Buffer.a is already set on line 4" },
    { "[Program p]\nSource=a.cl", "did you mean Sources?" },
    { "[Program p]\n[program p]", "already on line 4" },
    { "[Progam p]\nSources=a.cl", "did you mean [Program p]?" },
    { "[Profile P]\nReference=r.cl", "it belongs in [Run NAME]" },
    { "Tolerance=0\nTolerance.a=1\n[Step B 2 1]\n[Step A 1]\n[Step A 2]\n[Run B 2]", NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autofree char *text =
          g_strconcat ("[Kiln Project]\nVersion=2\n[Run A]\n", rows[i][0], NULL);
      g_autofree char *flaw = NULL;

      g_free (kiln_project_respell (text, &flaw));
      if (rows[i][1] == NULL)
        g_assert_cmpstr (flaw, ==, NULL);
      else
        kiln_assert_contains (flaw != NULL ? flaw : rows[i][0], rows[i][1]);
    }
}

static void
test_version_2_in_any_case (void)
{
  static const char usual[] =
      "[Kiln Project]\nVersion=2\nPrograms=a\n[Program p]\nSources=a\n"
      "[Step heat 1]\nProgram=p\nOffset=1\n[Run heat]\nBuffer.a=1\nRounds=1\n"
      "Loop=1\nSwap=a\nTolerance.a=1\nReference=r\nTimeLimit=1\n";
  g_autofree char *typed = g_ascii_strdown (usual, -1);
  g_autofree char *flaw = NULL;
  g_autofree char *respelt = kiln_project_respell (typed, &flaw);

  g_assert_cmpstr (flaw, ==, NULL);
  g_assert_cmpstr (respelt, ==, usual);
}

static void
test_doubled_setups_survive (void)
{
  g_autoptr (KilnProject) project = parse (HEAD "[Run A]\nGlobal=1\n[Run A]\nGlobal=2\n");
  g_autofree char *saved = kiln_project_to_data (project);

  kiln_assert_contains (saved, "Global=1");
  kiln_assert_contains (saved, "Global=2");
}

static void
test_bytes_survive (void)
{
  static const char *const texts[] = {
    "[Kiln Project]\r\nVersion=1\r\nEntry=gr\xf6\xdf"
    "er.cl\r\n",
    HEAD "# \xc3\xa9 and a stray \xe9\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (KilnProject) project = parse (texts[i]);
      g_autoptr (GBytes) saved = kiln_project_to_bytes (project);

      g_assert_cmpmem (g_bytes_get_data (saved, NULL), g_bytes_get_size (saved), texts[i],
                       strlen (texts[i]));
    }
}

/* Only what stands between the bars changes its case. */
static void
test_any_letter_case (void)
{
  static const char marked[] = "[|Kiln Project|]\n|Version|=1\n|Entry|=k.cl\n|IncludePaths|=a;\n\n"
                               "[|Profile| Fast]\n|Options|=-Da\n\n"
                               "[|Run| Small]\n|Kernel|=k\n|Arg|.inPut=1\n|Expect|.Out=2\n";
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autofree char *first = NULL;

  for (int round = 0; round < 100; round++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (KilnProject) project = NULL;
      g_autofree char *read = NULL;
      gboolean is_own = FALSE;

      for (const char *p = marked; *p != '\0'; p++)
        if (*p == '|')
          is_own = !is_own;
        else if (is_own && round > 0)
          g_string_append_c (text,
                             g_rand_boolean (random) ? g_ascii_toupper (*p) : g_ascii_tolower (*p));
        else
          g_string_append_c (text, *p);

      project = parse (text->str);
      read = kiln_project_to_data (project);
      g_assert_true (kiln_project_check (project, NULL));
      if (first == NULL)
        first = g_strdup (text->str);
      g_assert_cmpstr (read, ==, first);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/project-spelling/flaws", test_flaws);
  g_test_add_func ("/project-spelling/flaws-of-version-2", test_flaws_of_version_2);
  g_test_add_func ("/project-spelling/version-2-in-any-case", test_version_2_in_any_case);
  g_test_add_func ("/project-spelling/doubled-setups-survive", test_doubled_setups_survive);
  g_test_add_func ("/project-spelling/any-letter-case", test_any_letter_case);
  g_test_add_func ("/project-spelling/bytes-survive", test_bytes_survive);
  return g_test_run ();
}
