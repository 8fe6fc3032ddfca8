#include "kiln-test-window.h"
#include "ui/features/devices/kiln-comparison.h"
#include "ui/features/devices/kiln-inspector.h"
#include "ui/features/devices/kiln-table-row.h"

static void
test_comparison (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  g_autoptr (GPtrArray) found = NULL;
  g_autoptr (GPtrArray) alike = NULL;
  g_autoptr (GPtrArray) unlike = NULL;
  KilnDevice *pocl, *rusticl;

  kiln_test_bench_use_devices (bench, "pocl rusticl");
  pocl = kiln_device_selection_get_devices (bench->devices)->pdata[0];
  rusticl = kiln_device_selection_get_devices (bench->devices)->pdata[1];

  found = kiln_compare_devices (pocl, rusticl, " KHR_BYTE_ADDR", FALSE);
  g_assert_cmpuint (found->len, ==, 1);
  g_assert_cmpstr (kiln_table_row_get (found->pdata[0], 1), ==, "Extensions");
  g_assert_cmpstr (kiln_table_row_get (found->pdata[0], 2), ==, "cl_khr_byte_addressable_store");

  alike = kiln_compare_devices (pocl, rusticl, "khr_byte_addr", TRUE);
  g_assert_cmpuint (alike->len, ==, 0);

  unlike = kiln_compare_devices (pocl, rusticl, "cl_device_name", TRUE);
  g_assert_cmpstr (kiln_table_row_get (unlike->pdata[0], 3), ==, kiln_device_get_name (rusticl));
}

static void
test_inspector (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  GtkWindow *inspector;

  kiln_test_bench_use_devices (ui->bench, "pocl rusticl");
  kiln_test_window_activate (ui, "inspect-devices");
  inspector = kiln_test_await (KILN_TYPE_INSPECTOR, NULL);
  kiln_test_await (
      GTK_TYPE_LABEL,
      kiln_device_get_name (kiln_device_selection_get_devices (ui->bench->devices)->pdata[1]));

  gtk_editable_set_text (kiln_test_find_in (inspector, GTK_TYPE_SEARCH_ENTRY), "<no such thing>");
  kiln_wait_until (kiln_test_shows ("Nothing matches"));
  gtk_window_close (inspector);
}

static void
test_kernels (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();

  kiln_test_folder_write (
      ui->bench->folder, "big.cl",
      "\nkernel void big (global int *out)\n"
      "{ local int tile[1 << 24]; tile[*out] = 1; barrier (1); *out = *tile; }\n");
  kiln_test_bench_use_devices (ui->bench, kiln_test_get_quick_driver ());
  kiln_test_bench_open (ui->bench, "big.cl");
  kiln_wait_until (kiln_test_shows ("“big” cannot run"));
  kiln_test_await (GTK_TYPE_LABEL, "big.cl:2:13");

  kiln_test_click ("Kernels");
  kiln_test_await (GTK_TYPE_LABEL, "global int *out");
  g_assert_true (kiln_test_shows ("64.0"));
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/devices/comparison", test_comparison);
  g_test_add_func ("/devices/inspector", test_inspector);
  g_test_add_func ("/devices/kernels", test_kernels);
  return g_test_run ();
}
