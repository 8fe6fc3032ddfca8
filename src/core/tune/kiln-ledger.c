#include "config.h"

#include "core/tune/kiln-ledger.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "core/kiln-error.h"
#include "core/kiln-write.h"
#include "core/source/kiln-text.h"

#define HEADING "Kiln Ledger "
#define VERSION 1
#define FIRST_LINE HEADING G_STRINGIFY (VERSION) "\n"
#define SUFFIX ".ledger"

typedef struct
{
  char *path;
  guint64 size;
  gint64 time;
} File;

char *
kiln_ledger_dup_path (const char *kind, const char *name)
{
  return g_strconcat (g_get_user_state_dir (), "/clkiln/", kind, "/", name, SUFFIX, NULL);
}

GPtrArray *
kiln_ledger_records_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);
}

GPtrArray *
kiln_ledger_read (const char *path, GError **error)
{
  g_autoptr (GBytes) raw = NULL;
  g_autofree char *text = NULL;
  GPtrArray *records;

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return kiln_ledger_records_new ();
  if ((raw = kiln_text_read (path, error)) == NULL)
    return NULL;

  text = g_bytes_get_size (raw) > 0
             ? kiln_text_for_display (g_bytes_get_data (raw, NULL), g_bytes_get_size (raw))
             : g_strdup ("");
  if (g_str_has_prefix (text, HEADING) &&
      g_ascii_strtoull (text + strlen (HEADING), NULL, 10) > VERSION)
    {
      g_set_error (error, KILN_ERROR, KILN_ERROR_NEWER_VERSION, _ ("“%s” is from a newer Kiln."),
                   path);
      return NULL;
    }

  records = kiln_ledger_records_new ();
  for (const char *line = text, *end; *line != '\0'; line = end + (*end != '\0'))
    {
      GVariant *record;

      end = line + strcspn (line, "\n");
      if ((record = g_variant_parse (G_VARIANT_TYPE_VARDICT, line, end, NULL, NULL)) != NULL)
        g_ptr_array_add (records, record);
    }
  return records;
}

static GString *
spell (const char *start, GPtrArray *records)
{
  GString *text = g_string_new (start);

  for (guint i = 0; i < records->len; i++)
    g_string_append_c (g_variant_print_string (records->pdata[i], text, FALSE), '\n');
  return text;
}

static void
make_folder (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0700);
}

/* A line that was cut short must not swallow the next one. */
static const char *
choose_start (int file)
{
  off_t size = lseek (file, 0, SEEK_END);
  char last;

  if (size <= 0)
    return FIRST_LINE;
  return pread (file, &last, 1, size - 1) == 1 && last == '\n' ? "" : "\n";
}

gboolean
kiln_ledger_append (const char *path, GPtrArray *records, GError **error)
{
  g_autoptr (GString) text = NULL;
  gssize written = -1;
  int file, code;

  make_folder (path);
  if ((file = open (path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0600)) >= 0)
    {
      text = spell (choose_start (file), records);
      written = write (file, text->str, text->len);
    }
  code = written < 0 ? errno : (gsize) written < text->len ? ENOSPC : 0;
  if (file >= 0)
    close (file);

  if (code != 0)
    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), _ ("Cannot write “%s”: %s"), path,
                 g_strerror (code));
  return code == 0;
}

gboolean
kiln_ledger_replace (const char *path, GPtrArray *records, GError **error)
{
  g_autoptr (GString) text = spell (FIRST_LINE, records);

  make_folder (path);
  return kiln_write_text (path, text->str, KILN_WRITE_FLAGS_PRIVATE | KILN_WRITE_FLAGS_NO_SYNC,
                          error);
}

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  const File *one = a, *other = b;

  return (one->time < other->time) - (one->time > other->time);
}

void
kiln_ledger_make_room (const char *path, guint max_files, guint64 max_size)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  g_autoptr (GArray) files = g_array_new (FALSE, FALSE, sizeof (File));
  guint64 total = 0;

  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;)
    {
      g_autofree char *other = g_build_filename (folder, name, NULL);
      GStatBuf status;

      if (g_str_has_suffix (name, SUFFIX) && !g_str_equal (other, path) &&
          g_stat (other, &status) == 0)
        g_array_append_vals (
            files, &(File){ g_steal_pointer (&other), status.st_size, status.st_mtime }, 1);
    }

  g_array_sort (files, compare_newest_first);
  for (guint i = 0; i < files->len; i++)
    {
      const File *file = &g_array_index (files, File, i);

      if ((total += file->size) > max_size || i + 1 >= max_files)
        g_unlink (file->path);
      g_free (file->path);
    }
}
