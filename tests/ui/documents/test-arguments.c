#include "kiln-test-folder.h"
#include "ui/documents/kiln-arguments.h"

static KilnArguments *
parse (const char *line, GError **error)
{
  g_auto (GStrv) words = NULL;

  g_assert_true (g_shell_parse_argv (line, NULL, &words, NULL));
  return kiln_arguments_parse ((const char *const *) words, error);
}

static void
test_everything (void)
{
  g_autoptr (KilnArguments) arguments = parse (
      "a.kiln -D N=1 - --options '-w -DM' -d pocl --device=all --timeout 2.5 --profile Debug --host me@box --no-cache --trust --verbatim=-x -- -odd.cl",
      NULL);
  g_autofree char *options = kiln_options_spell (arguments->options, "Any", NULL);

  g_assert_cmpstrv ((GStrv) arguments->files->pdata,
                    ((const char *[]){ "a.kiln", "-", "-odd.cl", NULL }));
  g_assert_cmpstrv ((GStrv) arguments->devices->pdata, ((const char *[]){ "pocl", "all", NULL }));
  g_assert_cmpstrv (arguments->hosts, ((const char *[]){ "me@box", NULL }));
  g_assert_cmpstr (options, ==, "-DN=1 -w -DM -x");
  g_assert_cmpstr (arguments->profile, ==, "Debug");
  g_assert_cmpfloat (arguments->timeout, ==, 2.5);
  g_assert_cmpint (arguments->flags, ==, KILN_BUILD_FLAGS_NO_CACHE);
  g_assert_true (arguments->trust);
}

static void
test_bad_usage (void)
{
  static const char *const cases[][2] = {
    { "--frob", "--frob" },
    { "a.cl -d", "-d" },
    { "--timeout 0", "--timeout" },
    { "--timeout=nan", "nan" },
    { "--timeout 1x", "1x" },
    { "-D 1x", "1x" },
    { "--host=-v", "not a host name" },
    { "a.cl --profile Debug", ".kiln" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (parse (cases[i][0], &error));
      kiln_assert_contains (error->message, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/arguments/everything", test_everything);
  g_test_add_func ("/arguments/bad-usage", test_bad_usage);
  return g_test_run ();
}
