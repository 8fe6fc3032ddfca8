#include <sys/stat.h>

#include "engine/devices/kiln-driver.h"
#include "kiln-test-folder.h"

static char *
summarize (GPtrArray *drivers)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < drivers->len; i++)
    {
      const KilnDriver *driver = drivers->pdata[i];

      g_assert_true ((driver->library == NULL) != (driver->problem == NULL));
      g_string_append_printf (text, "%s=%s;", driver->name,
                              driver->library != NULL ? driver->library : "?");
    }
  g_ptr_array_unref (drivers);
  return g_string_free (text, FALSE);
}

static void
test_folders (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autofree char *found = NULL;

  kiln_test_folder_write (folder, "one/pocl.icd", "libpocl.so.2");
  kiln_test_folder_write (folder, "one/amd.icd", "\xef\xbb\xbf /opt/my amd/lib.so \r\nmore\r\n");
  kiln_test_folder_write (folder, "one/blank.icd", "\n");
  kiln_test_folder_write (folder, "one/README", "libnothing.so");
  kiln_test_folder_write (folder, "two/pocl.icd", "/app/libpocl.so\n");
  g_assert_no_errno (mkfifo (kiln_test_folder_get (folder, "two/fifo.icd"), 0600));

  found = summarize (kiln_driver_list_places ((const char *[]){
      kiln_test_folder_get (folder, "one"), kiln_test_folder_get (folder, "two"), NULL }));
  g_assert_cmpstr (
      found, ==, "amd=/opt/my amd/lib.so;blank=?;pocl=libpocl.so.2;fifo=?;pocl-2=/app/libpocl.so;");
}

static void
test_variable_excludes_all_else (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *file = kiln_test_folder_write (folder, "chosen/only.icd", "libonly.so");
  const char *cases[][2] = {
    { file, "only=libonly.so;" },
    { kiln_test_folder_get (folder, "chosen"), "only=libonly.so;" },
    { "system.icd", "system=libsystem.so;" },
    { "libnvidia-opencl.so.1", "nvidia=libnvidia-opencl.so.1;" },
    { "/nonexistent/gone.icd", "gone=?;" },
    { folder->path, "" },
  };

  kiln_test_folder_write (folder, "vendors/system.icd", "libsystem.so");
  g_setenv ("OPENCL_VENDOR_PATH", kiln_test_folder_get (folder, "vendors"), TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *found = NULL;

      g_setenv ("OCL_ICD_VENDORS", cases[i][0], TRUE);
      found = summarize (kiln_driver_list_installed ());
      g_assert_cmpstr (found, ==, cases[i][1]);
    }
}

static void
test_file_names_add_to_vendors (void)
{
  g_autofree char *found = NULL;

  g_setenv ("OCL_ICD_VENDORS", "libone.so", TRUE);
  g_setenv ("OCL_ICD_FILENAMES", "/opt/libtwo.so::libone.so", TRUE);
  found = summarize (kiln_driver_list_installed ());
  g_unsetenv ("OCL_ICD_FILENAMES");
  g_assert_cmpstr (found, ==, "one=libone.so;two=/opt/libtwo.so;");
}

static void
test_registered_oclgrind_is_listed_once (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autofree char *found = NULL;

  kiln_test_folder_write (folder, "grind.icd", "liboclgrind-rt-icd.so");
  g_setenv ("OPENCL_VENDOR_PATH", folder->path, TRUE);
  g_unsetenv ("OCL_ICD_VENDORS");
  found = summarize (kiln_driver_list_installed ());
  kiln_assert_contains (found, "grind=liboclgrind-rt-icd.so;");
  g_assert_null (strstr (found, "oclgrind="));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/driver/folders", test_folders);
  g_test_add_func ("/driver/variable", test_variable_excludes_all_else);
  g_test_add_func ("/driver/file-names", test_file_names_add_to_vendors);
  g_test_add_func ("/driver/registered-oclgrind", test_registered_oclgrind_is_listed_once);
  return g_test_run ();
}
