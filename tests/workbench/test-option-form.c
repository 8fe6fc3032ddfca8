#include "kiln-test-folder.h"
#include "workbench/projects/kiln-option-form.h"

static KilnOptionForm *
create_form (const char *string)
{
  g_autoptr (KilnOptions) options = kiln_options_new ();

  g_assert_true (kiln_options_parse (options, string, "/project", NULL));
  return kiln_option_form_new (options, "/project");
}

static void
assert_sends (KilnOptionForm *form, const char *platform, const char *expected)
{
  g_autoptr (KilnOptions) options = kiln_option_form_dup_options (form);
  g_autofree char *sent = kiln_options_spell (options, platform, NULL);

  g_assert_cmpstr (sent, ==, expected);
}

static void
test_sorts_into_fields (void)
{
  g_autoptr (KilnOptionForm) form =
      create_form ("-frob -DB -UB -UA -DA=1 -Iinc -cl-mad-enable -cl-std=CL1.2");
  g_autoptr (KilnOptionItem) path =
      g_list_model_get_item (kiln_option_form_get_items (form, KILN_OPTION_INCLUDE_PATH), 0);

  g_assert_cmpstr (kiln_option_form_get_standard (form), ==, "CL1.2");
  g_assert_cmpstr (kiln_option_item_get_text (path), ==, "inc");
  g_assert_true (kiln_option_form_get_switch (form, kiln_switch_find ("-cl-mad-enable")));
  g_assert_cmpstr (kiln_option_form_get_free_text (form), ==, "-frob");
  assert_sends (form, "Any", "-frob -DA=1 -cl-mad-enable -cl-std=CL1.2");
}

static void
test_keeps_bad_input (void)
{
  g_autoptr (KilnOptionForm) form = create_form ("-DA");
  KilnOptionItem *item = kiln_option_form_add_item (form, KILN_OPTION_DEFINE, "1B=2");

  kiln_option_form_set_free_text (form, "-DC=\"open", FALSE);
  g_assert_nonnull (kiln_option_item_get_error (item));
  g_assert_nonnull (kiln_option_form_get_free_text_error (form));
  g_assert_cmpstr (kiln_option_item_get_text (item), ==, "1B=2");
  g_assert_cmpstr (kiln_option_form_get_free_text (form), ==, "-DC=\"open");
  assert_sends (form, "Any", "-DA");

  kiln_option_item_set_text (item, "B=2");
  kiln_option_form_set_free_text (form, "-DC=\"open", TRUE);
  g_assert_null (kiln_option_form_get_error (form));
  assert_sends (form, "Any", "-DA -DB=2 -DC=\"open");
}

static void
test_vendor_switch (void)
{
  g_autoptr (KilnOptionForm) form = create_form ("");

  kiln_option_form_set_switch (form, kiln_switch_find ("-cl-nv-verbose"), TRUE);
  assert_sends (form, "NVIDIA CUDA", "-cl-nv-verbose");
  assert_sends (form, "Portable Computing Language", "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/option-form/sorts-into-fields", test_sorts_into_fields);
  g_test_add_func ("/option-form/keeps-bad-input", test_keeps_bad_input);
  g_test_add_func ("/option-form/vendor-switch", test_vendor_switch);
  return g_test_run ();
}
