#include "helpers/worker/kiln-loader.h"

#include <CL/cl_ext.h>
#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <sys/stat.h>

/* A folder with one .icd file is the only way of choosing that every ICD loader understands. */
static gboolean
register_alone (const char *library, const char *scratch)
{
  g_autofree char *folder = g_strconcat (scratch, "/", NULL);
  g_autofree char *path = g_strconcat (folder, "driver.icd", NULL);
  g_autofree char *line = g_strconcat (library, "\n", NULL);

  g_unsetenv ("OCL_ICD_FILENAMES");
  g_setenv ("OCL_ICD_VENDORS", folder, TRUE);
  /* Sorting platforms would only ask for their devices once more. */
  g_setenv ("OCL_ICD_PLATFORM_SORT", "none", TRUE);
  return g_file_set_contents_full (path, line, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}

static cl_int
add_devices (GPtrArray *devices, cl_platform_id platform)
{
  g_autofree cl_device_id *found = NULL;
  cl_uint count = 0;
  cl_int code = clGetDeviceIDs (platform, CL_DEVICE_TYPE_ALL, 0, NULL, &count);

  if (code != CL_SUCCESS || count == 0)
    return code == CL_DEVICE_NOT_FOUND ? CL_SUCCESS : code;

  found = g_new0 (cl_device_id, count);
  code = clGetDeviceIDs (platform, CL_DEVICE_TYPE_ALL, count, found, NULL);
  for (cl_uint i = 0; code == CL_SUCCESS && i < count; i++)
    g_ptr_array_add (devices, found[i]);
  return code;
}

GPtrArray *
kiln_loader_load (const char *library, const char *scratch, KilnRefusal *failure)
{
  g_autoptr (GPtrArray) devices = g_ptr_array_new ();
  g_autofree cl_platform_id *platforms = NULL;
  gboolean all_answered = TRUE;
  cl_uint count = 0;

  if (!register_alone (library, scratch))
    {
      *failure = (KilnRefusal){ "write", 0, g_strerror (errno) };
      return NULL;
    }

  /* The ICD loader would skip a broken library without a word. */
  if (dlopen (library, RTLD_LAZY | RTLD_LOCAL) == NULL)
    {
      *failure = (KilnRefusal){ "dlopen", 0, dlerror () };
      return NULL;
    }

  if (!kiln_refusal_check (failure, "clGetPlatformIDs", clGetPlatformIDs (0, NULL, &count)))
    return NULL;
  platforms = g_new0 (cl_platform_id, count);
  if (count > 0 &&
      !kiln_refusal_check (failure, "clGetPlatformIDs", clGetPlatformIDs (count, platforms, NULL)))
    return NULL;

  for (cl_uint i = 0; i < count; i++)
    all_answered &=
        kiln_refusal_check (failure, "clGetDeviceIDs", add_devices (devices, platforms[i]));
  return all_answered || devices->len > 0 ? g_steal_pointer (&devices) : NULL;
}

static int
digest_library (struct dl_phdr_info *library, size_t size, void *checksum)
{
  g_autofree char *line = NULL;
  struct stat info;

  if (stat (library->dlpi_name, &info) == 0)
    {
      line = g_strdup_printf ("%s %jd %jd.%ld\n", library->dlpi_name, (intmax_t) info.st_size,
                              (intmax_t) info.st_mtim.tv_sec, info.st_mtim.tv_nsec);
      g_checksum_update (checksum, (const guchar *) line, -1);
    }
  return 0;
}

static int
list_library (struct dl_phdr_info *library, size_t size, void *builder)
{
  if (g_path_is_absolute (library->dlpi_name))
    g_variant_builder_add (builder, "^ay", library->dlpi_name);
  return 0;
}

GVariant *
kiln_loader_list_libraries (void)
{
  GVariantBuilder list;

  g_variant_builder_init (&list, G_VARIANT_TYPE_BYTESTRING_ARRAY);
  dl_iterate_phdr (list_library, &list);
  return g_variant_builder_end (&list);
}

static gboolean
has_name (gconstpointer device, gconstpointer name)
{
  char its_name[1024] = "";

  clGetDeviceInfo ((cl_device_id) device, CL_DEVICE_NAME, sizeof its_name - 1, its_name, NULL);
  return g_str_equal (g_strstrip (its_name), name);
}

void
kiln_loader_keep_place (GPtrArray *devices, guint index, const char *name)
{
  guint found;

  if ((index < devices->len && has_name (devices->pdata[index], name)) ||
      !g_ptr_array_find_with_equal_func (devices, name, has_name, &found))
    return;

  for (; found < index; found++)
    g_ptr_array_insert (devices, (int) found, devices->pdata[found]);
}

char *
kiln_loader_digest_libraries (void)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);

  dl_iterate_phdr (digest_library, checksum);
  return g_strdup (g_checksum_get_string (checksum));
}
