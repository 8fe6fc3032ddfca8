#include "config.h"

#include "ui/features/devices/kiln-comparison.h"

#include <glib/gi18n.h>
#include <string.h>

#include "engine/devices/kiln-device-report.h"
#include "ui/features/devices/kiln-table-row.h"

static gboolean
holds (const char *text, const char *search)
{
  g_autofree char *folded_text = g_utf8_casefold (text, -1);
  g_autofree char *folded_search = g_utf8_casefold (search, -1);

  return strstr (folded_text, g_strstrip (folded_search)) != NULL;
}

static GStrv
list_items (KilnDevice *device, const KilnFact *fact)
{
  g_autofree char *text = device != NULL ? kiln_device_describe_fact (device, fact) : NULL;

  return g_strsplit (text != NULL ? text : "", "\n", -1);
}

/* NULL if none stays. */
static char *
sift (GStrv items, const char *search, GStrv common)
{
  GString *kept = g_string_new (NULL);

  for (; *items != NULL; items++)
    if (holds (*items, search) &&
        (common == NULL || !g_strv_contains ((const char *const *) common, *items)))
      g_string_append_printf (kept, "%s%s", kept->len > 0 ? "\n" : "", *items);
  return g_string_free (kept, kept->len == 0);
}

GPtrArray *
kiln_compare_devices (KilnDevice *first,
                      KilnDevice *second,
                      const char *search,
                      gboolean only_differences)
{
  GPtrArray *rows = g_ptr_array_new_with_free_func (g_object_unref);
  const char *section = "";
  gsize n_facts;
  const KilnFact *facts = kiln_fact_list (&n_facts);

  for (const KilnFact *fact = facts; fact < facts + n_facts; fact++)
    {
      gboolean is_named = holds (_ (fact->title), search) || holds (_ (fact->section), search) ||
                          holds (fact->key, search);
      g_auto (GStrv) ours = list_items (first, fact);
      g_auto (GStrv) theirs = list_items (second, fact);
      char *left = sift (ours, is_named ? "" : search, only_differences ? theirs : NULL);
      char *right = sift (theirs, is_named ? "" : search, only_differences ? ours : NULL);
      KilnTableRow *row;

      if (left == NULL && right == NULL)
        continue;

      row = kiln_table_row_new ();
      kiln_table_row_add (row,
                          g_strdup (g_str_equal (section, fact->section) ? "" : _ (fact->section)));
      kiln_table_row_add (row, g_strdup (_ (fact->title)));
      kiln_table_row_add (row, left);
      kiln_table_row_add (row, right);
      g_ptr_array_add (rows, row);
      section = fact->section;
    }
  return rows;
}
