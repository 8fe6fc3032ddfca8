#include <string.h>

#include "kiln-test-cook.h"
#include "workbench/projects/kiln-program.h"
#include "workbench/runs/sequences/kiln-setup-programs.h"

#define PROJECT "[Kiln Project]\nVersion=1\nEntry=a.cl\n"

static KilnProject *
parse (const char *text)
{
  g_autoptr (GBytes) raw = g_bytes_new (text, strlen (text));

  return kiln_project_parse ("/project/p.kiln", raw, NULL);
}

static void
assert_sends (KilnProgram *program, const KilnOptions *expected)
{
  g_autoptr (KilnOptions) options = kiln_program_dup_options (program);
  g_autofree char *sent = kiln_options_spell (options, "NVIDIA CUDA", NULL);
  g_autofree char *spelt = kiln_options_spell (expected, "NVIDIA CUDA", NULL);

  g_assert_cmpstr (sent, ==, spelt);
}

static void
count (guint *n_times)
{
  ++*n_times;
}

static void
test_name_of_an_includer (void)
{
  g_autoptr (KilnProject) file = parse ("[Kiln Project]\nVersion=2\nPrograms=a.cl;b.cl\n");
  g_autoptr (KilnProgram) a = kiln_program_new_for_project (file, NULL, NULL, NULL);
  g_autoptr (KilnCooker) cooker = kiln_cooker_new ();
  g_autoptr (KilnOptions) options = kiln_options_new ();
  g_autoptr (GBytes) empty = g_bytes_new_static ("", 0);
  g_autoptr (GBytes) includer = g_bytes_new_static ("#include \"a.cl\"", 15);
  g_autoptr (KilnCooked) cooked = NULL;

  kiln_cooker_set_unsaved (cooker, "/project/a.cl", empty);
  kiln_cooker_set_unsaved (cooker, "/project/b.cl", includer);
  cooked = kiln_test_cook_file (cooker, "/project/b.cl", options, NULL);
  g_assert_true (kiln_cooked_has_path (cooked, "/project/a.cl"));
  g_assert_cmpstr (kiln_program_find_name_of (a, cooked), ==, "b.cl");
}

static void
test_programs_share_it (void)
{
  g_autoptr (KilnProject) file = parse (
      "[Kiln Project]\nVersion=2\nPrograms=a.cl;b.cl\n[Profile A]\n[Profile B]\nOptions=-frob\n");
  g_autoptr (KilnProgram) a = kiln_program_new_for_project (file, NULL, NULL, NULL);
  g_autoptr (KilnProgram) b = kiln_program_find_sibling (a, "b.cl", NULL);
  KilnOpenProject *project = kiln_program_get_owner (a);
  g_autoptr (KilnOptions) expected = kiln_options_new ();
  guint n_edits = 0;

  g_signal_connect_swapped (b, "options-edited", G_CALLBACK (count), &n_edits);
  g_assert_true (kiln_open_project_set_profile (project, "B", NULL));
  assert_sends (b, expected);

  kiln_program_trust (a);
  kiln_option_form_add_item (kiln_program_get_form (a), KILN_OPTION_DEFINE, "N");
  kiln_options_parse (expected, "-frob -DN", NULL, NULL);
  assert_sends (b, expected);
  g_assert_cmpuint (n_edits, ==, 1);
  g_assert_true (kiln_open_project_is_modified (project));
}

/* A program sends what its file says, and after an edit what the saved file will say. */
static void
test_order_survives_saving (void)
{
  static const char *const words[] = { "-DA=1",          "-DB",           "-UA",   "-w",
                                       "-cl-mad-enable", "-cl-std=CL1.2", "-frob", "-Iinc" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint round = 0; round < 200; round++)
    {
      g_autoptr (GString) text = g_string_new (PROJECT "[Profile A]\nOptions=");
      g_autoptr (KilnProject) file = NULL;
      g_autoptr (KilnProject) saved = NULL;
      g_autoptr (KilnProgram) program = NULL;
      g_autoptr (KilnOptions) before = NULL;
      g_autoptr (KilnOptions) after = NULL;
      g_autofree char *draft = NULL;

      for (int i = g_rand_int_range (rand, 0, 7); i > 0; i--)
        g_string_append_printf (text, " %s",
                                words[g_rand_int_range (rand, 0, G_N_ELEMENTS (words))]);
      if (g_rand_boolean (rand))
        g_string_append (text, "\nVendorSwitches=-cl-nv-verbose;");
      if (g_rand_boolean (rand))
        g_string_append (text, "\nVerbatim=-x;");

      file = parse (text->str);
      before = kiln_project_dup_options (file, NULL, NULL);
      program = kiln_program_new_for_project (file, NULL, NULL, NULL);
      kiln_program_trust (program);
      assert_sends (program, before);

      kiln_option_form_add_item (kiln_program_get_form (program), KILN_OPTION_DEFINE, "NEW");
      kiln_option_form_set_switch (kiln_program_get_form (program), kiln_switch_find ("-Werror"),
                                   TRUE);
      draft = kiln_open_project_dup_draft (kiln_program_get_owner (program));
      saved = parse (draft);
      after = kiln_project_dup_options (saved, NULL, NULL);
      assert_sends (program, after);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/open-project/programs-share-it", test_programs_share_it);
  g_test_add_func ("/open-project/name-of-an-includer", test_name_of_an_includer);
  g_test_add_func ("/open-project/order-survives-saving", test_order_survives_saving);
  return g_test_run ();
}
