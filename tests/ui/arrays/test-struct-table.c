#include "kiln-test-window.h"
#include "ui/arrays/kiln-table-cell.h"
#include "ui/arrays/kiln-table-view.h"

#define N_SAMPLES 20000

/* struct { char flag; float samples[N_SAMPLES]; }, three times over. */
static KilnArray *
new_traces (float last)
{
  GArray *fields = kiln_field_array_new ();
  g_autoptr (KilnRecord) record = NULL;
  KilnArray *array;
  float *data;

  g_array_append_vals (fields, &(KilnField){ g_strdup ("flag"), 0, KILN_ELEMENT_TYPE (CHAR, 1) },
                       1);
  g_array_append_vals (
      fields,
      &(KilnField){ g_strdup ("samples"), 4, KILN_ELEMENT_TYPE (FLOAT, 1), NULL, 1, { N_SAMPLES } },
      1);
  record = kiln_record_new ("Trace", (N_SAMPLES + 1) * sizeof (float), fields);
  array = kiln_array_new_zeroed_records (record, KILN_SHAPE (3, 1, 1), (gpointer *) &data, NULL);
  data[array->n_values - 1] = last;
  return array;
}

static void
on_digested (GObject *source, GAsyncResult *result, gpointer slot)
{
  *(KilnDigest **) slot = kiln_digest_new_finish (result);
}

static void
test_fields (void)
{
  g_autoptr (KilnArray) array = new_traces (2);
  g_autoptr (KilnArray) expected = new_traces (16);
  KilnDataView *table = g_object_new (KILN_TYPE_TABLE_VIEW, NULL);
  GtkWindow *window =
      g_object_new (GTK_TYPE_WINDOW, "default-width", 400, "default-height", 200, "child",
                    g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", table, NULL), NULL);
  g_autoptr (KilnDigest) digest = NULL;
  g_autoptr (GArray) parts = NULL;
  g_autofree char *readout = NULL;
  g_autofree char *summary = NULL;
  GtkAdjustment *across = gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (table));

  kiln_digest_new_async (&(KilnArraySubject){ .name = (char *) "traces",
                                              .array = array,
                                              .component = KILN_ALL_COMPONENTS,
                                              .reference = expected,
                                              .reference_name = (char *) "expected" },
                         NULL, on_digested, &digest);
  gtk_window_present (window);
  kiln_wait_until (digest != NULL && gtk_widget_get_height (GTK_WIDGET (table)) > 0);

  summary = kiln_digest_describe (digest);
  kiln_assert_contains (summary, "char flag at 0, 3 bytes of padding, float samples[20000] at 4");
  parts = kiln_table_cell_lay_out (digest, 1, 0);
  g_assert_cmpuint (parts->len, ==, N_SAMPLES + 2);
  g_assert_cmpuint (g_array_index (parts, KilnCellPart, 1).padding, ==, 3);

  /* The cursor goes to the field that differs, and stays in that column on the other rows. */
  kiln_data_view_set_digest (table, digest);
  kiln_data_view_set_cursor (table, digest->first_different);
  readout = kiln_data_view_dup_readout (table);
  g_assert_cmpstr (readout, ==, "traces[2].samples[19999] = 2 (expected: 16)");
  kiln_data_view_set_cursor (table, 0);
  g_assert_cmpfloat (gtk_adjustment_get_value (across) + gtk_adjustment_get_page_size (across), ==,
                     gtk_adjustment_get_upper (across));

  gtk_window_destroy (window);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_ensure_application ();
  g_test_add_func ("/struct-table/fields", test_fields);
  return g_test_run ();
}
