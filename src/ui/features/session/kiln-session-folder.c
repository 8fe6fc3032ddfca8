#include "config.h"

#include "ui/features/session/kiln-session-folder.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "core/kiln-write.h"

#define STATE_NAME "session.ini"
#define LOCK_NAME "lock"
#define DAMAGED_PREFIX "damaged-"

struct _KilnSessionFolder
{
  char *path;
  char *state_path;
  int lock;
  gint64 time; /* of the state file, when the folder was claimed */
};

static KilnSessionFolder *
create (const char *root, const char *name)
{
  KilnSessionFolder *self = g_new0 (KilnSessionFolder, 1);

  self->path = g_build_filename (root, name, NULL);
  self->state_path = g_build_filename (self->path, STATE_NAME, NULL);
  self->lock = -1;
  return self;
}

KilnSessionFolder *
kiln_session_folder_new (const char *root)
{
  g_autofree char *name = g_uuid_string_random ();

  return create (root, name);
}

void
kiln_session_folder_free (KilnSessionFolder *self)
{
  if (self->lock >= 0)
    close (self->lock);
  g_free (self->path);
  g_free (self->state_path);
  g_free (self);
}

const char *
kiln_session_folder_get_path (KilnSessionFolder *self)
{
  return self->path;
}

const char *
kiln_session_folder_get_state_path (KilnSessionFolder *self)
{
  return self->state_path;
}

char *
kiln_session_name_draft (const char *path)
{
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, path, -1);

  return g_strdup_printf ("%.16s.txt", hash);
}

/* Returns an errno, or 0. */
static int
take_lock (KilnSessionFolder *self)
{
  g_autofree char *path = g_build_filename (self->path, LOCK_NAME, NULL);
  struct stat info;
  int code;

  /* Someone may have cleared out the folder while the window was open. */
  if (self->lock >= 0 && fstat (self->lock, &info) == 0 && info.st_nlink > 0)
    return 0;
  if (self->lock >= 0)
    close (self->lock);

  self->lock = open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (self->lock >= 0 && flock (self->lock, LOCK_EX | LOCK_NB) == 0)
    return 0;

  code = errno;
  if (self->lock >= 0)
    close (self->lock);
  self->lock = -1;
  return code;
}

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  gint64 first = (*(KilnSessionFolder *const *) a)->time;
  gint64 second = (*(KilnSessionFolder *const *) b)->time;

  return (first < second) - (first > second);
}

GPtrArray *
kiln_session_folder_claim_abandoned (const char *root)
{
  g_autoptr (GDir) dir = g_dir_open (root, 0, NULL);
  GPtrArray *folders = g_ptr_array_new ();
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autoptr (KilnSessionFolder) folder = create (root, name);
      struct stat info;

      /* An owner writes the state file after it locks, and deletes it before it unlocks. */
      if (!g_file_test (folder->state_path, G_FILE_TEST_EXISTS) || take_lock (folder) != 0 ||
          stat (folder->state_path, &info) != 0)
        continue;
      folder->time = info.st_mtim.tv_sec * G_TIME_SPAN_SECOND + info.st_mtim.tv_nsec / 1000;
      g_ptr_array_add (folders, g_steal_pointer (&folder));
    }
  g_ptr_array_sort (folders, compare_newest_first);
  return folders;
}

KilnSessionState *
kiln_session_folder_read (KilnSessionFolder *self, GError **error)
{
  g_autoptr (GBytes) data = kiln_text_read (self->state_path, error);

  return data != NULL ? kiln_session_state_parse (data, error) : NULL;
}

char *
kiln_session_folder_read_draft (KilnSessionFolder *self, const char *name)
{
  g_autofree char *path = g_build_filename (self->path, name, NULL);
  g_autoptr (GBytes) data = kiln_text_read (path, NULL);
  gsize length = 0;
  const char *text = data != NULL ? g_bytes_get_data (data, &length) : NULL;

  if (data == NULL || !g_utf8_validate_len (text, length, NULL))
    return NULL;
  return g_strndup (length > 0 ? text : "", length);
}

static GPtrArray *
list_drafts (const KilnSessionState *state)
{
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < state->tabs->len; i++)
    {
      const KilnTabState *tab = g_ptr_array_index (state->tabs, i);

      if (tab->draft != NULL)
        g_ptr_array_add (names, tab->draft);
    }
  if (state->log.draft != NULL)
    g_ptr_array_add (names, state->log.draft);
  return names;
}

static char *
name_damaged_file (KilnSessionFolder *self, const char *name)
{
  g_autofree char *unique = g_uuid_string_random ();

  return g_strdup_printf ("%s/" DAMAGED_PREFIX "%.8s-%s", self->path, unique, name);
}

gboolean
kiln_session_folder_keep_damaged (KilnSessionFolder *self,
                                  const KilnSessionState *state,
                                  gboolean and_state_file)
{
  g_autoptr (GPtrArray) good = list_drafts (state);
  g_autoptr (GBytes) data = and_state_file ? kiln_text_read (self->state_path, NULL) : NULL;
  g_autofree char *copy = name_damaged_file (self, STATE_NAME);
  gboolean kept = data != NULL && kiln_write_file (copy, data, KILN_WRITE_FLAGS_PRIVATE, NULL);
  g_autoptr (GDir) dir = g_dir_open (self->path, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    if (g_str_has_suffix (name, ".txt") && !g_str_has_prefix (name, DAMAGED_PREFIX) &&
        !g_ptr_array_find_with_equal_func (good, name, g_str_equal, NULL))
      {
        g_autofree char *path = g_build_filename (self->path, name, NULL);
        g_autofree char *aside = name_damaged_file (self, name);

        kept |= g_rename (path, aside) == 0;
      }
  return kept;
}

static gboolean
write_file (const char *path, const char *text, GError **error)
{
  return kiln_write_text (path, text, KILN_WRITE_FLAGS_PRIVATE, error);
}

static gboolean
write_draft (KilnSessionFolder *self, const char *name, const char *text, GError **error)
{
  g_autofree char *path = g_build_filename (self->path, name, NULL);

  if (text != NULL)
    return write_file (path, text, error);
  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("A draft has been deleted."));
  return FALSE;
}

static void
remove_all_but (KilnSessionFolder *self, GPtrArray *names)
{
  g_autoptr (GDir) dir = g_dir_open (self->path, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    if (!g_str_has_prefix (name, DAMAGED_PREFIX) &&
        (names == NULL || !g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL)))
      {
        g_autofree char *path = g_build_filename (self->path, name, NULL);

        g_unlink (path);
      }
}

/* The order makes sure that, whenever it is cut short, the state file has all its drafts. */
gboolean
kiln_session_folder_write (KilnSessionFolder *self, const KilnSessionState *state, GError **error)
{
  g_autoptr (GPtrArray) names = list_drafts (state);
  g_autofree char *data = kiln_session_state_to_data (state);
  int code = g_mkdir_with_parents (self->path, 0700) == 0 ? take_lock (self) : errno;

  if (code != 0)
    {
      g_autofree char *name = g_filename_display_name (self->path);

      g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), _ ("Cannot write to “%s”: %s"),
                   name, g_strerror (code));
      return FALSE;
    }

  for (guint i = 0; i < state->tabs->len; i++)
    {
      const KilnTabState *tab = g_ptr_array_index (state->tabs, i);

      if (tab->draft != NULL && !write_draft (self, tab->draft, tab->text, error))
        return FALSE;
    }
  if (state->log.draft != NULL && !write_draft (self, state->log.draft, state->log.text, error))
    return FALSE;
  if (!write_file (self->state_path, data, error))
    return FALSE;

  g_ptr_array_add (names, (gpointer) STATE_NAME);
  g_ptr_array_add (names, (gpointer) LOCK_NAME);
  remove_all_but (self, names);
  return TRUE;
}

void
kiln_session_folder_remove (KilnSessionFolder *self)
{
  g_unlink (self->state_path);
  remove_all_but (self, NULL);
  g_rmdir (self->path);
}
