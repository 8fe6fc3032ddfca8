#include "config.h"

#include "engine/devices/kiln-driver.h"

#include <glib/gi18n.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/kiln-memory.h"
#include "core/kiln-paths.h"
#include "core/source/kiln-text.h"
#include "engine/processes/kiln-install-private.h"
#include "engine/processes/kiln-install.h"

#define SYSTEM_VENDORS "/etc/OpenCL/vendors"
#define FLATPAK_VENDORS "/usr/lib/*/GL/OpenCL/vendors"
#define OCLGRIND_LIBRARY "liboclgrind-rt-icd.so"

/* Each driver takes a connection of its own. */
#define MAX_DRIVERS_OF_HOST 32

#define PROBE_TIMEOUT_SECONDS 20

KilnDriver *
kiln_driver_new (const char *name, const char *library)
{
  KilnDriver *self = g_atomic_rc_box_new0 (KilnDriver);

  self->name = g_utf8_make_valid (name, -1);
  self->stem = g_strdup (self->name);
  /* A worker has another working folder. */
  if (library != NULL && !g_path_is_absolute (library) && strchr (library, '/') != NULL)
    self->library = g_canonicalize_filename (library, NULL);
  else
    self->library = g_strdup (library);
  return self;
}

KilnDriver *
kiln_driver_ref (KilnDriver *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_driver (gpointer data)
{
  KilnDriver *self = data;

  g_free (self->name);
  g_free (self->stem);
  g_free (self->host);
  g_free (self->library);
  g_free (self->problem);
  g_strfreev (self->homes);
}

void
kiln_driver_unref (KilnDriver *self)
{
  g_atomic_rc_box_release_full (self, clear_driver);
}

gboolean
kiln_driver_is_oclgrind (const KilnDriver *self)
{
  return self->library != NULL && strstr (self->library, "liboclgrind") != NULL;
}

static gboolean
has_stem (gconstpointer driver, gconstpointer stem)
{
  return g_str_equal (((const KilnDriver *) driver)->stem, stem);
}

static KilnDriver *
add_driver (GPtrArray *drivers, const char *stem, const char *library)
{
  g_autofree char *name = g_strdup (stem);
  KilnDriver *driver;

  for (guint n = 2; g_ptr_array_find_with_equal_func (drivers, name, has_stem, NULL); n++)
    {
      g_free (name);
      name = g_strdup_printf ("%s-%u", stem, n);
    }

  driver = kiln_driver_new (name, library);
  g_ptr_array_add (drivers, driver);
  return driver;
}

static void
add_library (GPtrArray *drivers, const char *library)
{
  g_autofree char *file = g_path_get_basename (library);
  char *stem = g_str_has_prefix (file, "lib") ? file + strlen ("lib") : file;

  stem[strcspn (stem, ".-")] = '\0';
  add_driver (drivers, *stem != '\0' ? stem : "driver", library);
}

static void
add_icd_file (GPtrArray *drivers, const char *path)
{
  g_autofree char *stem = g_path_get_basename (path);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) raw = kiln_text_read (path, &error);
  g_autofree char *library = raw != NULL ? kiln_text_decode (raw, NULL, &error) : NULL;

  stem[strlen (stem) - strlen (".icd")] = '\0';
  if (library == NULL)
    {
      add_driver (drivers, stem, NULL)->problem =
          g_strdup_printf (_ ("Its .icd file cannot be read: %s"), error->message);
      return;
    }

  g_strchug (library);
  library[strcspn (library, "\n")] = '\0';
  if (*g_strchomp (library) == '\0')
    add_driver (drivers, stem, NULL)->problem = g_strdup (_ ("Its .icd file names no library."));
  else
    add_driver (drivers, stem, library);
}

static void
add_folder (GPtrArray *drivers, const char *path)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  const char *name;

  while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
    if (g_str_has_suffix (name, ".icd"))
      g_ptr_array_add (files, g_build_filename (path, name, NULL));

  g_ptr_array_sort (files, kiln_compare_strings);
  for (guint i = 0; i < files->len; i++)
    add_icd_file (drivers, files->pdata[i]);
}

static const char *
get_system_folder (void)
{
  const char *folder = g_getenv ("OPENCL_VENDOR_PATH");

  return folder != NULL && *folder != '\0' ? folder : SYSTEM_VENDORS;
}

/* Reads @place the way ocl-icd reads OCL_ICD_VENDORS. */
static void
add_place (GPtrArray *drivers, const char *place)
{
  g_autofree char *registered = g_build_filename (get_system_folder (), place, NULL);

  if (g_file_test (place, G_FILE_TEST_IS_DIR))
    add_folder (drivers, place);
  else if (!g_str_has_suffix (place, ".icd"))
    add_library (drivers, place);
  else if (strchr (place, '/') == NULL && g_file_test (registered, G_FILE_TEST_EXISTS))
    add_icd_file (drivers, registered);
  else
    add_icd_file (drivers, place);
}

GPtrArray *
kiln_driver_list_places (const char *const *places)
{
  GPtrArray *drivers = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_driver_unref);

  for (; *places != NULL; places++)
    if (**places != '\0')
      add_place (drivers, *places);
  return drivers;
}

static void
add_flatpak_folders (GPtrArray *drivers)
{
  glob_t found;

  if (glob (FLATPAK_VENDORS, GLOB_ONLYDIR, NULL, &found) == 0)
    for (gsize i = 0; i < found.gl_pathc; i++)
      add_folder (drivers, found.gl_pathv[i]);
  globfree (&found);
}

/* Oclgrind registers no .icd file, lest every program on the machine use it. */
static void
add_oclgrind (GPtrArray *drivers, const char *own_prefix)
{
  static const char *const folders[] = { "lib/oclgrind", "lib64/oclgrind", "lib", "lib64" };
  g_autofree char *program = g_find_program_in_path ("oclgrind");
  g_autofree char *its_prefix = program != NULL ? g_canonicalize_filename ("../..", program) : NULL;
  const char *prefixes[] = { own_prefix, "/usr/local", "/usr", its_prefix };

  for (guint i = 0; i < drivers->len; i++)
    if (kiln_driver_is_oclgrind (drivers->pdata[i]))
      return;

  for (gsize i = 0; i < G_N_ELEMENTS (prefixes) && prefixes[i] != NULL; i++)
    for (gsize j = 0; j < G_N_ELEMENTS (folders); j++)
      {
        g_autofree char *path = g_build_filename (prefixes[i], folders[j], OCLGRIND_LIBRARY, NULL);

        if (g_file_test (path, G_FILE_TEST_EXISTS))
          {
            add_library (drivers, path);
            return;
          }
      }
}

static gboolean
has_library (gconstpointer driver, gconstpointer library)
{
  return g_strcmp0 (((const KilnDriver *) driver)->library, library) == 0;
}

/* Khronos's loader adds these to the drivers of any folder. */
static void
add_named_libraries (GPtrArray *drivers)
{
  const char *names = g_getenv ("OCL_ICD_FILENAMES");
  g_auto (GStrv) libraries = g_strsplit (names != NULL ? names : "", ":", -1);

  for (char **library = libraries; *library != NULL; library++)
    if (**library != '\0' &&
        !g_ptr_array_find_with_equal_func (drivers, *library, has_library, NULL))
      add_library (drivers, *library);
}

static void
limit_time (gpointer data)
{
  alarm (PROBE_TIMEOUT_SECONDS);
}

/* Returns the file of the system's OpenCL library if that is a driver, and NULL for a loader. */
static char *
find_sole_driver (void)
{
  g_autofree char *probe = kiln_install_find_helper ("clkiln-probe");
  g_autofree char *library = NULL;

  if (!g_spawn_sync (NULL, (char *[]){ probe, NULL }, NULL, G_SPAWN_STDERR_TO_DEV_NULL, limit_time,
                     NULL, &library, NULL, NULL, NULL))
    return NULL;
  return realpath (library, NULL);
}

/* Without a loader, every worker would reach the one driver, whichever it had been started for. */
static GPtrArray *
list_without_loader (const char *library, GPtrArray *registered)
{
  GPtrArray *drivers = kiln_driver_list_places ((const char *[]){ library, NULL });

  for (guint i = 0; i < registered->len; i++)
    {
      const char *stem = ((KilnDriver *) registered->pdata[i])->stem;

      if (!has_stem (drivers->pdata[0], stem))
        add_driver (drivers, stem, NULL)->problem = g_strdup (_ (
            "The system’s libOpenCL is a driver itself, so it loads no other. Install an ICD loader to use both."));
    }
  return drivers;
}

GPtrArray *
kiln_driver_list_installed (void)
{
  const char *chosen = g_getenv ("OCL_ICD_VENDORS");
  g_autofree char *prefix = kiln_install_dup_prefix ();
  g_autofree char *bundled = g_build_filename (prefix, SYSTEM_VENDORS, NULL);
  g_autoptr (GPtrArray) drivers = kiln_driver_list_places ((const char *[]){ chosen, NULL });
  g_autofree char *sole = NULL;

  if (chosen != NULL && *chosen != '\0')
    {
      add_named_libraries (drivers);
      return g_steal_pointer (&drivers);
    }

  add_folder (drivers, get_system_folder ());
  add_flatpak_folders (drivers);
  if (!g_str_equal (bundled, get_system_folder ()))
    add_folder (drivers, bundled);
  add_named_libraries (drivers);
  add_oclgrind (drivers, prefix);

  sole = find_sole_driver ();
  return sole != NULL ? list_without_loader (sole, drivers) : g_steal_pointer (&drivers);
}

static void
pack_text (GVariantBuilder *builder, const char *key, const char *text)
{
  if (text != NULL)
    g_variant_builder_add (builder, "{sv}", key,
                           g_variant_new_take_string (g_utf8_make_valid (text, -1)));
}

GVariant *
kiln_driver_list_pack (GPtrArray *drivers)
{
  g_autofree char *home = g_canonicalize_filename (g_get_home_dir (), NULL);
  g_autofree char *real_home = kiln_path_normalize (home, NULL);
  const char *homes[] = { home, real_home, NULL };
  GVariantBuilder builder;

  g_variant_builder_init (&builder, G_VARIANT_TYPE ("aa{sv}"));
  for (guint i = 0; i < drivers->len; i++)
    {
      const KilnDriver *driver = drivers->pdata[i];

      g_variant_builder_open (&builder, G_VARIANT_TYPE_VARDICT);
      pack_text (&builder, "stem", driver->stem);
      pack_text (&builder, "library", driver->library);
      pack_text (&builder, "problem", driver->problem);
      g_variant_builder_add (&builder, "{sv}", "homes", g_variant_new_bytestring_array (homes, -1));
      g_variant_builder_close (&builder);
    }
  return g_variant_builder_end (&builder);
}

GPtrArray *
kiln_driver_list_unpack (GVariant *packed, const char *host)
{
  GPtrArray *drivers = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_driver_unref);

  for (gsize i = 0; i < MIN (g_variant_n_children (packed), MAX_DRIVERS_OF_HOST); i++)
    {
      g_autoptr (GVariant) entry = g_variant_get_child_value (packed, i);
      const char *stem, *library = "";
      KilnDriver *driver;

      if (!g_variant_lookup (entry, "stem", "&s", &stem))
        continue;

      g_variant_lookup (entry, "library", "&s", &library);
      driver = add_driver (drivers, stem, library);
      g_variant_lookup (entry, "problem", "s", &driver->problem);
      g_variant_lookup (entry, "homes", "^aay", &driver->homes);
      driver->host = g_strdup (host);
      kiln_take_string (&driver->name, g_strconcat (driver->stem, "@", host, NULL));
    }
  return drivers;
}
