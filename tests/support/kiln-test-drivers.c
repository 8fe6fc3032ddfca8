#include "kiln-test-drivers.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/devices/kiln-driver.h"

const char *const kiln_test_drivers[4] = { "pocl", "rusticl", "mesa", "oclgrind" };

/* The first call comes before any test has hidden the machine's drivers. */
static const char *
find_library (const char *name)
{
  static GPtrArray *installed;

  if (installed == NULL)
    installed = kiln_driver_list_installed ();
  for (guint i = 0; i < installed->len; i++)
    if (g_str_equal (((KilnDriver *) installed->pdata[i])->name, name))
      return ((KilnDriver *) installed->pdata[i])->library;
  return NULL;
}

const char *
kiln_test_get_quick_driver (void)
{
  return find_library ("oclgrind") != NULL ? "oclgrind" : "rusticl";
}

/* Returns what clinfo prints with @flags for the driver @name. It asks only once, since a whole
 * listing makes the driver build a kernel. */
static const char *
ask_clinfo (const char *name, const char *flags)
{
  static GHashTable *listings;
  g_autofree char *library = g_shell_quote (find_library (name));
  g_autofree char *command = g_strdup_printf ("env OCL_ICD_VENDORS=%s clinfo %s", library, flags);
  g_autoptr (GError) error = NULL;
  char *listing;

  if (listings == NULL)
    listings = g_hash_table_new (g_str_hash, g_str_equal);
  if ((listing = g_hash_table_lookup (listings, command)) != NULL)
    return listing;

  g_spawn_command_line_sync (command, &listing, NULL, NULL, &error);
  g_assert_no_error (error);
  g_hash_table_insert (listings, g_steal_pointer (&command), listing);
  return listing;
}

gboolean
kiln_test_driver_offers (const char *name, const char *text)
{
  const char *listing = ask_clinfo (name, "--raw");

  kiln_assert_contains (listing, "CL_PLATFORM_NAME");
  return strstr (listing, text) != NULL;
}

static gboolean
has_device (const char *name)
{
  const char *listing = ask_clinfo (name, "--list");

  kiln_assert_contains (listing, "Platform #0");
  return strstr (listing, "Device #0") != NULL;
}

gboolean
kiln_test_need_driver (const char *name)
{
  if (find_library (name) == NULL)
    g_test_skip_printf ("%s is not installed", name);
  else if (g_str_equal (name, "mesa") && !has_device (name))
    g_test_skip ("This version of Clover has no software device");
  else
    return TRUE;
  return FALSE;
}

void
kiln_test_add_for_each_driver (const char *path, GTestDataFunc func)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kiln_test_drivers); i++)
    {
      g_autofree char *full_path = g_strjoin ("/", path, kiln_test_drivers[i], NULL);

      g_test_add_data_func (full_path, kiln_test_drivers[i], func);
    }
}

static void
restore_vendors (gpointer data)
{
  g_autofree char *vendors = data;

  if (vendors != NULL)
    g_setenv ("OCL_ICD_VENDORS", vendors, TRUE);
  else
    g_unsetenv ("OCL_ICD_VENDORS");
}

void
kiln_test_use_vendors (KilnTestFolder *folder)
{
  const char *vendors = kiln_test_folder_get (folder, "vendors");

  /* This lists the machine's drivers while they can be seen. */
  kiln_test_get_quick_driver ();

  g_assert_no_errno (g_mkdir_with_parents (vendors, 0700));
  g_test_queue_destroy (restore_vendors, g_strdup (g_getenv ("OCL_ICD_VENDORS")));
  g_setenv ("OCL_ICD_VENDORS", vendors, TRUE);
}

gboolean
kiln_test_register (KilnTestFolder *folder, const char *name)
{
  g_autofree char *file = g_strdup_printf ("vendors/%s.icd", name);
  const char *real = g_str_equal (name, "quick") ? kiln_test_get_quick_driver () : name;
  const char *library;

  kiln_test_use_vendors (folder);
  if (g_str_has_prefix (name, "fake"))
    {
      library = kiln_test_folder_get (folder, name);
      g_assert_no_errno (
          symlink (g_test_get_filename (G_TEST_BUILT, "support", "fake-driver.so", NULL), library));
    }
  else if (kiln_test_need_driver (real))
    library = find_library (real);
  else
    return FALSE;

  kiln_test_folder_write (folder, file, library);
  return TRUE;
}

/* 0 if the process has ended. */
static GPid
get_parent (GPid pid)
{
  g_autofree char *path = g_strdup_printf ("/proc/%d/stat", pid);
  g_autofree char *stat = NULL;
  const char *state;

  if (!g_file_get_contents (path, &stat, NULL, NULL) || strrchr (stat, ')') == NULL)
    return 0;
  state = strrchr (stat, ')') + 2;
  return *state == 'Z' ? 0 : strtol (state + 1, NULL, 10);
}

GArray *
kiln_test_list_descendants (GPid ancestor)
{
  g_autoptr (GDir) processes = g_dir_open ("/proc", 0, NULL);
  GArray *pids = g_array_new (FALSE, FALSE, sizeof (GPid));
  const char *name;

  while ((name = g_dir_read_name (processes)) != NULL)
    {
      GPid pid = strtol (name, NULL, 10);
      GPid parent = get_parent (pid);

      while (parent != 0 && parent != ancestor)
        parent = get_parent (parent);
      if (parent == ancestor)
        g_array_append_val (pids, pid);
    }
  return pids;
}

void
kiln_test_wait_until_gone (GArray *pids)
{
  for (guint i = 0; i < pids->len; i++)
    while (get_parent (g_array_index (pids, GPid, i)) != 0)
      g_usleep (2000);
}

const char *
kiln_test_make_trap (KilnTestFolder *folder)
{
  const char *trap = kiln_test_folder_get (folder, "trap.h");

  g_assert_no_errno (mkfifo (trap, 0600));
  return trap;
}

int
kiln_test_wait_for_catch (const char *trap)
{
  int fd = open (trap, O_WRONLY | O_CLOEXEC);

  g_assert_no_errno (fd);
  return fd;
}

void
kiln_test_note (const char *title, const char *text, const char *more)
{
  g_autofree char *note = g_strdup_printf ("%s\n%.2000s%.2000s", title, text, more);
  g_autofree char *valid = g_utf8_make_valid (note, -1);

  g_test_message ("%s", valid);
}

guint
kiln_test_count_files (const char *folder)
{
  g_autoptr (GDir) files = g_dir_open (folder, 0, NULL);
  guint count = 0;

  while (files != NULL && g_dir_read_name (files) != NULL)
    count++;
  return count;
}

gboolean
kiln_test_has_recorder (void)
{
  return KILN_HAS_OCLGRIND_PLUGIN && g_str_equal (kiln_test_get_quick_driver (), "oclgrind");
}

gboolean
kiln_test_need_recorder (void)
{
  if (!KILN_HAS_OCLGRIND_PLUGIN)
    g_test_skip ("This build has no plug-in for Oclgrind.");
  return KILN_HAS_OCLGRIND_PLUGIN && kiln_test_need_driver ("oclgrind");
}
