#include "config.h"

#include "engine/capture/kiln-recording.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/kiln-error.h"
#include "core/kiln-paths.h"
#include "core/kiln-write.h"
#include "core/source/kiln-text.h"

#define RECORD_NAME "raw-record"
#define SESSION_NAME "session.ini"
#define SESSION_GROUP "Kiln Record"
#define DATA_NAME "data"

static gboolean
check_call (int result, const char *path, GError **error)
{
  int code = errno;
  g_autofree char *name = NULL;

  if (result >= 0)
    return TRUE;

  name = g_filename_display_name (path);
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), _ ("Cannot write to “%s”: %s"),
               name, g_strerror (code));
  return FALSE;
}

static KilnRecording *
recording_new (const char *folder)
{
  KilnRecording *self = g_new0 (KilnRecording, 1);

  self->folder = kiln_path_normalize (folder, NULL);
  self->path = g_build_filename (self->folder, RECORD_NAME, NULL);
  self->lock = -1;
  self->data_sizes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->exit_status = -1;
  return self;
}

void
kiln_recording_free (KilnRecording *self)
{
  if (self->lock >= 0)
    close (self->lock);
  g_hash_table_unref (self->data_sizes);
  g_free (self->folder);
  g_free (self->path);
  g_free (self->command);
  g_free (self->date);
  g_free (self);
}

/* Some file systems have no locks, and a capture should still work on them. */
static gboolean
is_locked (int fd)
{
  return flock (fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

static gboolean
lock (KilnRecording *self, GError **error)
{
  g_autofree char *name = g_filename_display_name (self->folder);

  self->lock = open (self->path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (!check_call (self->lock, self->path, error))
    return FALSE;
  if (!is_locked (self->lock))
    return TRUE;

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_BUSY, _ ("A capture into “%s” is still under way."),
               name);
  return FALSE;
}

/* The session */

static gboolean
save_session (const KilnRecording *self, GError **error)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autofree char *path = g_build_filename (self->path, SESSION_NAME, NULL);
  g_autofree char *text = NULL;

  g_key_file_set_integer (keys, SESSION_GROUP, "Version", KILN_JOURNAL_VERSION);
  g_key_file_set_string (keys, SESSION_GROUP, "Command", self->command);
  g_key_file_set_string (keys, SESSION_GROUP, "Date", self->date);
  g_key_file_set_integer (keys, SESSION_GROUP, "ExitStatus", self->exit_status);
  g_key_file_set_integer (keys, SESSION_GROUP, "Signal", self->signal);
  text = g_key_file_to_data (keys, NULL, NULL);
  return kiln_write_text (path, text, KILN_WRITE_FLAGS_PRIVATE | KILN_WRITE_FLAGS_NO_SYNC, error);
}

static gboolean
load_session (KilnRecording *self, GError **error)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autofree char *path = g_build_filename (self->path, SESSION_NAME, NULL);
  g_autofree char *name = g_filename_display_name (self->folder);

  if (!g_key_file_load_from_file (keys, path, G_KEY_FILE_NONE, NULL) ||
      (self->command = g_key_file_get_string (keys, SESSION_GROUP, "Command", NULL)) == NULL)
    {
      g_set_error (
          error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
          _ ("No command is given, and “%s” holds no unfinished capture. Put the command after “--”."),
          name);
      return FALSE;
    }
  if (g_key_file_get_integer (keys, SESSION_GROUP, "Version", NULL) > KILN_JOURNAL_VERSION)
    {
      g_set_error (error, KILN_ERROR, KILN_ERROR_NEWER_VERSION,
                   _ ("The capture in “%s” was begun by a newer Kiln."), name);
      return FALSE;
    }

  self->date = g_key_file_get_string (keys, SESSION_GROUP, "Date", NULL);
  self->exit_status = g_key_file_get_integer (keys, SESSION_GROUP, "ExitStatus", NULL);
  self->signal = g_key_file_get_integer (keys, SESSION_GROUP, "Signal", NULL);
  return TRUE;
}

void
kiln_recording_set_ending (KilnRecording *self, int wait_status)
{
  self->exit_status = WIFEXITED (wait_status) ? WEXITSTATUS (wait_status) : -1;
  self->signal = WIFSIGNALED (wait_status) ? WTERMSIG (wait_status) : 0;

  /* Only a recovery reads this. */
  save_session (self, NULL);
}

/* Creating and removing */

static gboolean
check_folder_is_free (const KilnRecording *self, GError **error)
{
  g_autoptr (GDir) listing = g_dir_open (self->folder, 0, NULL);
  g_autofree char *name = g_filename_display_name (self->folder);
  g_autofree char *word = g_shell_quote (name);

  if (self->has_made_folder || (listing != NULL && g_dir_read_name (listing) == NULL))
    return TRUE;

  if (g_file_test (self->path, G_FILE_TEST_IS_DIR))
    g_set_error (
        error, G_IO_ERROR, G_IO_ERROR_EXISTS,
        _ ("“%s” holds an unfinished capture. Name a new folder, or finish that capture with: clkiln capture -o %s"),
        name, word);
  else
    g_set_error (
        error, G_IO_ERROR, G_IO_ERROR_EXISTS,
        _ ("“%s” exists and is not an empty folder. A capture replaces nothing, so name a new folder."),
        name);
  return FALSE;
}

static gboolean
make_folders (KilnRecording *self, GError **error)
{
  g_autofree char *parent = g_path_get_dirname (self->folder);

  if (!check_call (g_mkdir_with_parents (parent, 0777), parent, error))
    return FALSE;

  self->has_made_folder = g_mkdir (self->folder, 0700) == 0;
  if (!self->has_made_folder && errno != EEXIST)
    return check_call (-1, self->folder, error);
  if (!check_folder_is_free (self, error))
    return FALSE;

  /* A shared folder cannot be made private, but all that goes into it is. */
  (void) g_chmod (self->folder, 0700);
  return check_call (g_mkdir (self->path, 0700), self->folder, error);
}

KilnRecording *
kiln_recording_create (const char *folder, const char *command, GError **error)
{
  g_autoptr (KilnRecording) self = recording_new (folder);
  g_autoptr (GDateTime) now = g_date_time_new_now_utc ();

  self->command = kiln_text_for_display (command, strlen (command));
  self->date = g_date_time_format (now, "%Y-%m-%dT%H:%M:%SZ");
  if (!make_folders (self, error))
    return NULL;
  if (lock (self, error) && save_session (self, error))
    return g_steal_pointer (&self);

  kiln_recording_remove (self);
  return NULL;
}

KilnRecording *
kiln_recording_open (const char *folder, GError **error)
{
  g_autoptr (KilnRecording) self = recording_new (folder);

  return load_session (self, error) && lock (self, error) ? g_steal_pointer (&self) : NULL;
}

static int
remove_entry (const char *path, const struct stat *info, int type, struct FTW *walk)
{
  (void) g_remove (path);
  return 0;
}

void
kiln_recording_remove (KilnRecording *self)
{
  g_autofree char *doomed = g_build_filename (self->folder, ".removed", NULL);

  /* A process that is still running finds no folder to write to once it has another name. */
  nftw (g_rename (self->path, doomed) == 0 ? doomed : self->path, remove_entry, 16,
        FTW_DEPTH | FTW_PHYS);
  if (self->has_made_folder)
    (void) g_rmdir (self->folder);
}

/* Reading */

static GPtrArray *
list_journals (const KilnRecording *self)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GDir) listing = g_dir_open (self->path, 0, NULL);

  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;)
    if (g_str_has_suffix (name, KILN_JOURNAL_SUFFIX))
      g_ptr_array_add (paths, g_build_filename (self->path, name, NULL));
  g_ptr_array_sort (paths, kiln_compare_strings);
  return paths;
}

gboolean
kiln_recording_has_writers (const KilnRecording *self)
{
  int fd = openat (self->lock, KILN_TALLY_NAME, O_RDWR | O_NONBLOCK | O_CLOEXEC);
  gboolean has_writers = fd >= 0 && is_locked (fd);

  if (fd >= 0)
    close (fd);
  return has_writers;
}

KilnJournalTally
kiln_recording_read_tally (const KilnRecording *self)
{
  g_autofree char *path = g_build_filename (self->path, KILN_TALLY_NAME, NULL);
  g_autoptr (GBytes) bytes = kiln_text_read (path, NULL);
  KilnJournalTally tally = { 0 };

  if (bytes != NULL && g_bytes_get_size (bytes) >= sizeof tally)
    memcpy (&tally, g_bytes_get_data (bytes, NULL), sizeof tally);
  return tally;
}

KilnJournal *
kiln_recording_read_journal (const KilnRecording *self)
{
  g_autoptr (GPtrArray) paths = list_journals (self);
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  char *text;
  gsize size;

  for (guint i = 0; i < paths->len; i++)
    if (g_file_test (paths->pdata[i], G_FILE_TEST_IS_REGULAR) &&
        g_file_get_contents (paths->pdata[i], &text, &size, NULL))
      g_ptr_array_add (texts, g_bytes_new_take (text, size));
  return kiln_journal_parse (texts);
}

/* Blobs */

static char *
name_data (const char *blob)
{
  return g_strconcat (DATA_NAME "/", blob, ".bin", NULL);
}

/* A conversion that was cut short may have moved the blob already. */
static char *
find_blob (const KilnRecording *self, const char *blob, GStatBuf *info)
{
  g_autofree char *name = name_data (blob);
  g_autofree char *raw = g_build_filename (self->path, KILN_BLOBS_NAME, blob, NULL);
  g_autofree char *moved = g_build_filename (self->folder, name, NULL);

  if (g_lstat (raw, info) == 0 && S_ISREG (info->st_mode))
    return g_steal_pointer (&raw);
  if (g_lstat (moved, info) == 0 && S_ISREG (info->st_mode))
    return g_steal_pointer (&moved);
  return NULL;
}

GBytes *
kiln_recording_read_blob (const KilnRecording *self, const char *blob)
{
  GStatBuf info;
  g_autofree char *path = blob != NULL ? find_blob (self, blob, &info) : NULL;

  return path != NULL ? kiln_text_read (path, NULL) : NULL;
}

gboolean
kiln_recording_has_data (const KilnRecording *self, const char *blob, guint64 size)
{
  g_autofree char *path = NULL;
  gpointer known;
  GStatBuf info;

  if (blob == NULL)
    return FALSE;
  if (g_hash_table_lookup_extended (self->data_sizes, blob, NULL, &known))
    return GPOINTER_TO_SIZE (known) == size;
  return (path = find_blob (self, blob, &info)) != NULL && (guint64) info.st_size == size;
}

static gboolean
make_parent (const char *path, GError **error)
{
  g_autofree char *parent = g_path_get_dirname (path);

  return check_call (g_mkdir_with_parents (parent, 0700), parent, error);
}

char *
kiln_recording_take_data (KilnRecording *self, const char *blob, guint64 size, GError **error)
{
  g_autofree char *name = name_data (blob);
  g_autofree char *source = NULL;
  g_autofree char *target = NULL;
  GStatBuf info;

  if (g_hash_table_contains (self->data_sizes, blob))
    return g_steal_pointer (&name);

  source = find_blob (self, blob, &info);
  target = g_build_filename (self->folder, name, NULL);
  if (!make_parent (target, error) ||
      !check_call (source != NULL ? g_rename (source, target) : -1, target, error))
    return NULL;

  g_hash_table_insert (self->data_sizes, g_strdup (blob), GSIZE_TO_POINTER (size));
  return g_steal_pointer (&name);
}

gboolean
kiln_recording_write (const KilnRecording *self, const char *path, GBytes *contents, GError **error)
{
  g_autofree char *target = g_build_filename (self->folder, path, NULL);

  return make_parent (target, error) &&
         kiln_write_file (target, contents, KILN_WRITE_FLAGS_PRIVATE | KILN_WRITE_FLAGS_NO_SYNC,
                          error);
}
