#include "kiln-test-window.h"

#define PROJECT                                                                                    \
  "[Kiln Project]\nVersion=1\nEntry=main.cl\nColour=blue\n"                                        \
  "[Profile Fast]\nOptions=-DN=1\n"                                                                \
  "[Profile Odd]\nOptions=-DN=2 -frob\n"                                                           \
  "[Profile Odder]\nOptions=-frobnicate\n"

static KilnProgram *
load (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnProject) project = kiln_project_load (path, &error);

  g_assert_no_error (error);
  return kiln_program_new_for_project (project, NULL, NULL, NULL);
}

static gboolean
save (KilnProgram *program, const char *path, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  kiln_open_project_save_async (kiln_program_get_owner (program), path, KILN_SAVE_CHECKED,
                                kiln_test_store_result, &result);
  kiln_wait_until (result != NULL);
  return kiln_open_project_save_finish (kiln_program_get_owner (program), result, error);
}

static void
assert_options (KilnProgram *program, const char *expected)
{
  g_autoptr (KilnOptions) options = kiln_program_dup_options (program);
  g_autofree char *folder = g_path_get_dirname (kiln_program_get_entry (program));
  g_autofree char *string = kiln_options_to_string (options, folder);

  g_assert_cmpstr (string, ==, expected);
}

static void
test_profiles (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *path = kiln_test_folder_write (folder, "p.kiln", PROJECT);
  g_autoptr (KilnProgram) program = load (path);
  g_autoptr (KilnProgram) reloaded = NULL;
  g_autofree char *saved = NULL;

  g_assert_true (kiln_open_project_set_profile (kiln_program_get_owner (program), "Odder", NULL));
  g_assert_false (kiln_open_project_is_modified (kiln_program_get_owner (program)));
  g_assert_true (kiln_open_project_remove_profile (kiln_program_get_owner (program), NULL));
  g_assert_cmpstr (kiln_program_get_profile (program), ==, "Fast");
  g_assert_false (kiln_open_project_add_profile (kiln_program_get_owner (program), "Odd", NULL));
  g_assert_true (kiln_open_project_add_profile (kiln_program_get_owner (program), "Mine", NULL));
  kiln_option_form_add_item (kiln_program_get_form (program), KILN_OPTION_DEFINE, "M");
  kiln_option_form_add_item (kiln_program_get_form (program), KILN_OPTION_INCLUDE_PATH, "lib");

  g_assert_true (kiln_open_project_set_profile (kiln_program_get_owner (program), "Fast", NULL));
  assert_options (program, "-I lib -DN=1");
  g_assert_true (kiln_open_project_is_modified (kiln_program_get_owner (program)));
  g_assert_true (save (program, NULL, NULL));
  g_assert_false (kiln_open_project_is_modified (kiln_program_get_owner (program)));

  saved = kiln_test_dup_file (path);
  kiln_assert_contains (saved, "Colour=blue");
  kiln_assert_contains (saved, "-frob\n");
  reloaded = load (path);
  g_assert_false (kiln_open_project_set_profile (kiln_program_get_owner (reloaded), "Odder", NULL));
  g_assert_true (kiln_open_project_set_profile (kiln_program_get_owner (reloaded), "Mine", NULL));
  assert_options (reloaded, "-I lib -DN=1 -DM");
}

static void
test_second_profile (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnProgram) program =
      load (kiln_test_folder_write (folder, "p.kiln", "[Kiln Project]\nVersion=1\nEntry=a.cl\n"));
  g_auto (GStrv) profiles = NULL;

  g_assert_true (kiln_open_project_add_profile (kiln_program_get_owner (program), "Fast", NULL));
  profiles = kiln_project_dup_profiles (kiln_program_get_project (program));
  g_assert_cmpstrv (profiles, ((const char *[]){ "Default", "Fast", NULL }));
}

static void
test_consent (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnProgram) program = load (kiln_test_folder_write (folder, "p.kiln", PROJECT));
  g_autofree char *held_back = NULL;

  g_assert_true (kiln_open_project_set_profile (kiln_program_get_owner (program), "Odd", NULL));
  held_back = kiln_program_dup_held_back (program);
  g_assert_cmpstr (held_back, ==, "-frob");
  assert_options (program, "-DN=2");

  /* Neither a copy of the profile nor an edit beside them is consent. */
  g_assert_true (kiln_open_project_add_profile (kiln_program_get_owner (program), "Copy", NULL));
  kiln_option_form_set_free_text (kiln_program_get_form (program), "-frob -w", FALSE);
  assert_options (program, "-DN=2 -w");

  kiln_program_trust (program);
  assert_options (program, "-DN=2 -frob -w");
  g_assert_true (kiln_open_project_set_profile (kiln_program_get_owner (program), "Odder", NULL));
  assert_options (program, "");

  g_assert_true (kiln_open_project_set_profile (kiln_program_get_owner (program), "Fast", NULL));
  kiln_option_form_set_free_text (kiln_program_get_form (program), "-mine", FALSE);
  assert_options (program, "-DN=1 -mine");
}

static void
test_undo_is_no_consent (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnProgram) program = load (kiln_test_folder_write (folder, "p.kiln", PROJECT));
  KilnOptionForm *form;

  g_assert_true (kiln_open_project_set_profile (kiln_program_get_owner (program), "Odd", NULL));
  form = kiln_program_get_form (program);
  kiln_option_form_set_free_text (form, "", FALSE);
  kiln_option_form_set_free_text (form, "-mine", FALSE);
  assert_options (program, "-DN=2 -mine");

  kiln_option_form_set_free_text (form, "-frob", FALSE);
  assert_options (program, "-DN=2");

  /* Consent outlasts edits, and goes with a copy. */
  kiln_program_trust (program);
  g_assert_true (kiln_open_project_add_profile (kiln_program_get_owner (program), "Copy", NULL));
  kiln_option_form_set_free_text (kiln_program_get_form (program), "-frob -mine", FALSE);
  assert_options (program, "-DN=2 -frob -mine");
  g_assert_true (kiln_open_project_set_profile (kiln_program_get_owner (program), "Odd", NULL));
  kiln_option_form_set_free_text (form, "-mine -frob", FALSE);
  assert_options (program, "-DN=2 -mine -frob");
}

static void
test_extra_options_stay (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnProject) project =
      kiln_project_load (kiln_test_folder_write (folder, "p.kiln", PROJECT), NULL);
  g_autoptr (KilnOptions) extra = kiln_options_new ();
  g_autoptr (KilnProgram) program = NULL;

  g_assert_true (kiln_options_parse (extra, "-DM -I lib", folder->path, NULL));
  program = kiln_program_new_for_project (project, NULL, extra, NULL);
  g_assert_true (kiln_open_project_set_profile (kiln_program_get_owner (program), "Odd", NULL));
  g_assert_true (kiln_open_project_set_profile (kiln_program_get_owner (program), "Fast", NULL));
  assert_options (program, "-DN=1 -DM -I lib");
  g_assert_false (kiln_open_project_is_modified (kiln_program_get_owner (program)));
}

static void
test_bad_input_survives (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnProgram) program = load (kiln_test_folder_write (folder, "p.kiln", PROJECT));
  g_autoptr (GError) error = NULL;

  kiln_option_form_set_free_text (kiln_program_get_form (program), "-D1x", FALSE);
  g_assert_true (kiln_open_project_set_profile (kiln_program_get_owner (program), "Odd", NULL));
  g_assert_false (save (program, NULL, &error));
  kiln_assert_contains (error->message, "Fast");

  g_assert_true (kiln_open_project_set_profile (kiln_program_get_owner (program), "Fast", NULL));
  g_assert_cmpstr (kiln_option_form_get_free_text (kiln_program_get_form (program)), ==, "-D1x");
}

static void
test_becomes_project (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnOptions) options = kiln_options_new ();
  g_autoptr (KilnProgram) program =
      kiln_program_new (kiln_test_folder_get (folder, "main.cl"), options);
  g_autoptr (KilnProgram) reloaded = NULL;
  const char *devices[] = { "pocl:0", NULL };

  kiln_option_form_set_standard (kiln_program_get_form (program), "CL1.2");
  kiln_open_project_set_devices (kiln_program_get_owner (program), devices);
  g_assert_false (save (program, kiln_test_folder_get (folder, "p.txt"), NULL));
  g_assert_false (save (program, kiln_test_folder_get (folder, "nowhere/p.kiln"), NULL));
  g_assert_null (kiln_program_get_project (program));
  g_assert_true (save (program, kiln_test_folder_get (folder, "p.kiln"), NULL));

  reloaded = load (kiln_test_folder_get (folder, "p.kiln"));
  assert_options (reloaded, "-cl-std=CL1.2");
  g_assert_cmpstr (kiln_program_get_profile (reloaded), ==, kiln_program_get_profile (program));
  g_assert_cmpstrv (kiln_open_project_get_devices (kiln_program_get_owner (reloaded)), devices);
}

static void
test_default_profile (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  const char *path = kiln_test_folder_write (
      ui->bench->folder, "p.kiln",
      "[Kiln Project]\nVersion=1\nEntry=main.cl\n[Profile A]\n[Profile B]\n");
  g_autofree char *saved = NULL;
  GtkWidget *button;

  kiln_test_bench_open (ui->bench, "p.kiln");
  button = kiln_test_await (GTK_TYPE_MENU_BUTTON, "p.kiln · A");
  gtk_widget_activate_action (button, "program.profile", "s", "B");
  gtk_widget_activate_action (button, "program.make-default", NULL);
  kiln_test_await (GTK_TYPE_LABEL, "• p.kiln · B");

  kiln_test_window_activate (ui, "save-project");
  kiln_test_await (GTK_TYPE_LABEL, "p.kiln · B");
  saved = kiln_test_dup_file (path);
  kiln_assert_contains (saved, "DefaultProfile=B\n");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("oclgrind");
  g_test_add_func ("/program/profiles", test_profiles);
  g_test_add_func ("/program/second-profile", test_second_profile);
  g_test_add_func ("/program/default-profile", test_default_profile);
  g_test_add_func ("/program/consent", test_consent);
  g_test_add_func ("/program/undo-is-no-consent", test_undo_is_no_consent);
  g_test_add_func ("/program/extra-options-stay", test_extra_options_stay);
  g_test_add_func ("/program/bad-input-survives", test_bad_input_survives);
  g_test_add_func ("/program/becomes-project", test_becomes_project);
  return g_test_run ();
}
