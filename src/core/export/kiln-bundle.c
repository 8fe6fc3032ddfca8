#include "core/export/kiln-bundle.h"

#include <string.h>

#define MAX_STEM 64

static void
clear_file (gpointer data)
{
  KilnBundleFile *file = data;

  g_free (file->name);
  g_bytes_unref (file->contents);
}

KilnBundle *
kiln_bundle_new (void)
{
  KilnBundle *self = g_atomic_rc_box_new (KilnBundle);

  *self = (KilnBundle){
    g_array_new (FALSE, FALSE, sizeof (KilnBundleFile)),
    g_ptr_array_new_null_terminated (1, g_free, TRUE),
    g_ptr_array_new_null_terminated (1, g_free, TRUE),
    .names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
  g_array_set_clear_func (self->files, clear_file);
  return self;
}

KilnBundle *
kiln_bundle_ref (KilnBundle *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  KilnBundle *self = data;

  g_array_unref (self->files);
  g_ptr_array_unref (self->outside);
  g_ptr_array_unref (self->withheld);
  g_free (self->headline);
  g_free (self->note);
  g_hash_table_unref (self->names);
}

void
kiln_bundle_unref (KilnBundle *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

/* The name needs no quoting in a shell, a program or a project. The folder may be unpacked where
 * names that differ only in case are the same. */
static char *
choose_name (KilnBundle *self, const char *stem, const char *extension)
{
  g_autofree char *plain =
      g_strcanon (g_strndup (stem, MAX_STEM), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-", '_');
  const char *start = plain[strspn (plain, "_-")] != '\0' ? plain + strspn (plain, "_-") : "file";
  GString *name = g_string_new (NULL);

  g_string_printf (name, "%s%s", start, extension);
  for (guint n = 2; !g_hash_table_add (self->names, g_ascii_strdown (name->str, -1)); n++)
    g_string_printf (name, "%s-%u%s", start, n, extension);
  return g_string_free (name, FALSE);
}

KilnBundleFile *
kiln_bundle_add (KilnBundle *self,
                 const char *stem,
                 const char *extension,
                 const char *purpose,
                 GBytes *contents)
{
  KilnBundleFile file = { choose_name (self, stem, extension), purpose, contents };

  g_array_append_val (self->files, file);
  return &g_array_index (self->files, KilnBundleFile, self->files->len - 1);
}

const char *
kiln_bundle_add_data (KilnBundle *self,
                      const char *stem,
                      const char *extension,
                      const char *purpose,
                      GBytes *contents)
{
  KilnBundleFile *file;

  for (guint i = 0; i < self->files->len; i++)
    {
      file = &g_array_index (self->files, KilnBundleFile, i);
      if (g_str_has_suffix (file->name, extension) && g_bytes_equal (file->contents, contents))
        {
          g_bytes_unref (contents);
          return file->name;
        }
    }

  file = kiln_bundle_add (self, stem, extension, purpose, contents);
  file->is_data = !g_str_equal (extension, ".csv");
  return file->name;
}

void
kiln_bundle_promote (KilnBundle *self)
{
  KilnBundleFile *files = &g_array_index (self->files, KilnBundleFile, 0);
  KilnBundleFile newest = files[self->files->len - 1];

  memmove (files + 1, files, (self->files->len - 1) * sizeof *files);
  files[0] = newest;
}

void
kiln_bundle_list_paths (GPtrArray *list, const char *const *paths)
{
  for (; *paths != NULL; paths++)
    if (!g_ptr_array_find_with_equal_func (list, *paths, g_str_equal, NULL))
      g_ptr_array_add (list, g_strdup (*paths));
}
