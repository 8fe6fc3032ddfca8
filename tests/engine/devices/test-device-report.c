#include <string.h>

#include "engine/devices/kiln-device-report.h"
#include "kiln-test-rig.h"

/* What clinfo prints after @key, or NULL. */
static char *
find_in_clinfo (const char *report, const char *key)
{
  g_autofree char *spaced = g_strconcat (" ", key, " ", NULL);
  const char *found = strstr (report, spaced);

  if (found == NULL)
    return NULL;
  found += strlen (spaced);
  return g_strstrip (g_strndup (found, strcspn (found, "\n")));
}

static guint
count_bits (guint64 bits)
{
  return bits == 0 ? 0 : (bits & 1) + count_bits (bits >> 1);
}

static guint
count_names (const char *text)
{
  const char *name = strstr (text, "CL_");

  return name == NULL ? 0 : 1 + count_names (name + 1);
}

static void
assert_agrees (const KilnFact *fact, GVariant *value, const char *theirs)
{
  g_autofree char *printed = g_variant_print (value, FALSE);

  g_test_message ("%s: %s / %s", fact->key, printed, theirs);
  if (fact->kind == KILN_FACT_TEXT)
    g_assert_cmpstr (g_variant_get_string (value, NULL), ==, theirs);
  else if (fact->kind == KILN_FACT_SIZES)
    g_assert_cmpuint (g_ascii_strtoull (printed + 1, NULL, 10), ==,
                      g_ascii_strtoull (theirs, NULL, 10));
  else if (fact->kind == KILN_FACT_BOOLEAN)
    g_assert_cmpstr (g_variant_get_uint64 (value) != 0 ? "CL_TRUE" : "CL_FALSE", ==, theirs);
  else if (fact->kind >= KILN_FACT_COUNT && fact->kind <= KILN_FACT_ID)
    g_assert_cmpuint (g_variant_get_uint64 (value), ==, g_ascii_strtoull (theirs, NULL, 0));
  else if (fact->kind == KILN_FACT_CACHE_TYPE || fact->kind == KILN_FACT_LOCAL_TYPE)
    g_assert_cmpint (g_variant_get_uint64 (value) == 0, ==, g_str_equal (theirs, "CL_NONE"));
  else if (fact->kind == KILN_FACT_FLOAT_FLAGS && strstr (fact->key, "SINGLE") == NULL)
    /* clinfo shows the flag for correct rounding only for single precision. */
    g_assert_cmpuint (count_bits (g_variant_get_uint64 (value) & 0x7f), ==, count_names (theirs));
  else if (fact->kind > KILN_FACT_ID)
    g_assert_cmpuint (count_bits (g_variant_get_uint64 (value)), ==, count_names (theirs));

  for (gsize i = 0; fact->kind == KILN_FACT_WORDS && i < g_variant_n_children (value); i++)
    {
      const char *word;

      g_variant_get_child (value, i, "&s", &word);
      kiln_assert_contains (theirs, word);
    }
}

static void
test_agrees_with_clinfo (gconstpointer driver)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new (driver);
  g_autofree char *report = NULL;
  gsize n_facts, n_compared = 0;
  const KilnFact *facts = kiln_fact_list (&n_facts);

  if (rig == NULL)
    return;

  g_assert_true (g_spawn_command_line_sync ("clinfo --raw", &report, NULL, NULL, NULL));
  for (const KilnFact *fact = facts; fact < facts + n_facts; fact++)
    {
      g_autoptr (GVariant) value = kiln_device_dup_fact (rig->device, fact);
      g_autofree char *description = kiln_device_describe_fact (rig->device, fact);
      g_autofree char *theirs = find_in_clinfo (report, fact->key);

      g_assert_cmpint (value != NULL, ==, description != NULL);

      /* A processor's clock and free memory change from one moment to the next. */
      if (value == NULL || theirs == NULL || fact->kind == KILN_FACT_MEGAHERTZ ||
          g_str_equal (fact->key, "CL_DEVICE_GLOBAL_MEM_SIZE"))
        continue;
      assert_agrees (fact, value, theirs);
      n_compared++;
    }
  g_assert_cmpuint (n_compared, >, 35);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_add_for_each_driver ("/device-report/agrees-with-clinfo", test_agrees_with_clinfo);
  return g_test_run ();
}
