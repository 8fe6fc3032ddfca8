#include "config.h"

#include "workbench/symbols/kiln-rename-journal.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "core/kiln-paths.h"
#include "core/kiln-write.h"

#define FORMAT_VERSION 1
#define MAIN_GROUP "Kiln Rename"

static char *
dup_path (const char *root)
{
  g_autofree char *checksum = g_compute_checksum_for_string (G_CHECKSUM_SHA256, root, -1);
  g_autofree char *name = g_strconcat (checksum, ".ini", NULL);

  return g_build_filename (g_get_user_state_dir (), "clkiln", "renames", name, NULL);
}

static void
write_change (GKeyFile *keys, const char *group, const char *root, const KilnFileChange *change)
{
  g_autofree char *relative = kiln_path_relative (change->path, root);
  g_autofree char *escaped = g_uri_escape_string (relative, "/", FALSE);
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (int));

  for (guint i = 0; i < change->positions->len; i++)
    {
      KilnPosition position = g_array_index (change->positions, KilnPosition, i);

      g_array_append_vals (numbers, ((int[]){ (int) position.line, (int) position.character }), 2);
    }
  g_key_file_set_string (keys, group, "Path", escaped);
  g_key_file_set_string (keys, group, "Before", change->before);
  g_key_file_set_string (keys, group, "After", change->after);
  g_key_file_set_integer_list (keys, group, "Places", &g_array_index (numbers, int, 0),
                               numbers->len);
}

gboolean
kiln_rename_journal_store (const char *root, const KilnRenaming *renaming, GError **error)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autofree char *path = dup_path (root);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *text = NULL;

  g_key_file_set_integer (keys, MAIN_GROUP, "Version", FORMAT_VERSION);
  g_key_file_set_string (keys, MAIN_GROUP, "Old", renaming->old_name);
  g_key_file_set_string (keys, MAIN_GROUP, "New", renaming->new_name);
  g_key_file_set_integer (keys, MAIN_GROUP, "Files", (int) renaming->changes->len);
  for (guint i = 0; i < renaming->changes->len; i++)
    {
      g_autofree char *group = g_strdup_printf ("File %u", i + 1);

      write_change (keys, group, root, renaming->changes->pdata[i]);
    }

  text = g_key_file_to_data (keys, NULL, NULL);
  g_mkdir_with_parents (folder, 0700);
  return kiln_write_text (path, text, KILN_WRITE_FLAGS_PRIVATE, error);
}

static gboolean
read_change (GKeyFile *keys, const char *group, const char *root, KilnRenaming *renaming)
{
  g_autofree char *escaped = g_key_file_get_string (keys, group, "Path", NULL);
  g_autofree char *relative = g_uri_unescape_string (escaped, NULL);
  g_autofree char *path = relative != NULL ? kiln_path_normalize (relative, root) : NULL;
  gsize n_numbers = 0;
  g_autofree int *numbers = g_key_file_get_integer_list (keys, group, "Places", &n_numbers, NULL);
  KilnFileChange *change;

  if (path == NULL || numbers == NULL || n_numbers % 2 != 0)
    return FALSE;

  change = kiln_renaming_add_change (renaming, path);
  change->before = g_key_file_get_string (keys, group, "Before", NULL);
  change->after = g_key_file_get_string (keys, group, "After", NULL);
  for (gsize i = 0; i < n_numbers; i += 2)
    g_array_append_vals (change->positions, &(KilnPosition){ numbers[i], numbers[i + 1] }, 1);
  return change->before != NULL && change->after != NULL;
}

static KilnRenaming *
read_renaming (GKeyFile *keys, const char *root)
{
  g_autofree char *old_name = g_key_file_get_string (keys, MAIN_GROUP, "Old", NULL);
  g_autofree char *new_name = g_key_file_get_string (keys, MAIN_GROUP, "New", NULL);
  int n_files = g_key_file_get_integer (keys, MAIN_GROUP, "Files", NULL);
  g_autoptr (KilnRenaming) renaming = kiln_renaming_new (old_name, new_name);

  if (g_key_file_get_integer (keys, MAIN_GROUP, "Version", NULL) != FORMAT_VERSION ||
      old_name == NULL || new_name == NULL || n_files < 1)
    return NULL;

  for (int i = 0; i < n_files; i++)
    {
      g_autofree char *group = g_strdup_printf ("File %d", i + 1);

      if (!read_change (keys, group, root, renaming))
        return NULL;
    }
  return g_steal_pointer (&renaming);
}

KilnRenaming *
kiln_rename_journal_load (const char *root, GError **error)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autofree char *path = dup_path (root);
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GBytes) raw = kiln_text_read (path, NULL);
  KilnRenaming *renaming = NULL;

  if (raw == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                         _ ("There is no rename to take back in this project."));
  else if (!g_key_file_load_from_bytes (keys, raw, G_KEY_FILE_NONE, NULL) ||
           (renaming = read_renaming (keys, root)) == NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("The record of the last rename, %s, is damaged or comes from a newer Kiln."),
                 name);
  return renaming;
}

void
kiln_rename_journal_forget (const char *root)
{
  g_autofree char *path = dup_path (root);

  g_unlink (path);
}
