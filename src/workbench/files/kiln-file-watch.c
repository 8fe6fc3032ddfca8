#include "workbench/files/kiln-file-watch.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "engine/processes/kiln-task.h"
#include "workbench/files/kiln-cancellable.h"

/* Lets another program finish writing, or deleting and creating. */
#define SETTLING_MS 150

/* All zeros for a file that is not there. */
typedef struct
{
  guint64 inode;
  gint64 size;
  gint64 change_time; /* in nanoseconds */
} Stamp;

/* The events of a folder only prompt a look at the files, which a thread takes. */
typedef struct
{
  GStrv paths;
  GHashTable *old_monitors;
  GHashTable *monitors; /* folder → GFileMonitor */
  GHashTable *stamps;   /* path → Stamp */
} Look;

struct _KilnFileWatch
{
  GObject parent_instance;

  GPtrArray *paths; /* This ends with a NULL. */
  GHashTable *monitors;
  GHashTable *stamps;

  GCancellable *looking;
  gboolean look_again;
  guint settling_source;
};

G_DEFINE_FINAL_TYPE (KilnFileWatch, kiln_file_watch, G_TYPE_OBJECT)

static guint changed_signal;
static guint looked_signal;

static GHashTable *
create_table (GDestroyNotify free_value)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_value);
}

static void
look_free (Look *look)
{
  g_strfreev (look->paths);
  g_hash_table_unref (look->old_monitors);
  g_hash_table_unref (look->monitors);
  g_hash_table_unref (look->stamps);
  g_free (look);
}

static void
monitor_folder_of (Look *look, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GFile) file = NULL;
  GFileMonitor *monitor = NULL;

  if (g_hash_table_contains (look->monitors, folder) || g_str_equal (folder, path))
    return;
  if (!g_file_test (folder, G_FILE_TEST_IS_DIR))
    {
      monitor_folder_of (look, folder);
      return;
    }

  file = g_file_new_for_path (folder);
  if (!g_set_object (&monitor, g_hash_table_lookup (look->old_monitors, folder)))
    monitor = g_file_monitor_directory (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (monitor != NULL)
    g_hash_table_insert (look->monitors, g_steal_pointer (&folder), monitor);
}

static void
look_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Look *look = data;

  for (gsize i = 0; look->paths[i] != NULL; i++)
    {
      g_autofree char *target = realpath (look->paths[i], NULL);
      Stamp *stamp = g_new0 (Stamp, 1);
      struct stat info;

      monitor_folder_of (look, look->paths[i]);
      if (target != NULL)
        monitor_folder_of (look, target);

      if (stat (look->paths[i], &info) == 0 && !S_ISDIR (info.st_mode))
        *stamp =
            (Stamp){ info.st_ino, info.st_size,
                     info.st_ctim.tv_sec * G_GINT64_CONSTANT (1000000000) + info.st_ctim.tv_nsec };
      g_hash_table_insert (look->stamps, g_strdup (look->paths[i]), stamp);
    }
  g_task_return_boolean (task, TRUE);
}

static void
on_settled (gpointer user_data)
{
  KilnFileWatch *self = user_data;

  self->settling_source = 0;
  kiln_file_watch_look (self);
}

static void
look_soon (KilnFileWatch *self)
{
  if (self->settling_source == 0)
    self->settling_source = g_timeout_add_once (SETTLING_MS, on_settled, self);
}

static void
on_event (KilnFileWatch *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  Stamp *stamp = g_hash_table_lookup (self->stamps, g_file_peek_path (file));

  /* A file that came and went between two looks may have been read meanwhile. */
  if (stamp != NULL && event == G_FILE_MONITOR_EVENT_DELETED)
    stamp->size = -1;
  look_soon (self);
}

static void
adopt_monitors (KilnFileWatch *self, const Look *look)
{
  GHashTableIter iter;
  gpointer folder, monitor;

  g_hash_table_iter_init (&iter, look->monitors);
  while (g_hash_table_iter_next (&iter, &folder, &monitor))
    if (!g_hash_table_contains (self->monitors, folder))
      {
        g_signal_connect_object (monitor, "changed", G_CALLBACK (on_event), self,
                                 G_CONNECT_SWAPPED);

        /* Its first events may have come and gone. */
        look_soon (self);
      }
  g_hash_table_unref (self->monitors);
  self->monitors = g_hash_table_ref (look->monitors);
}

static void
on_looked (GObject *source, GAsyncResult *result, gpointer user_data)
{
  const Look *look = g_task_get_task_data (G_TASK (result));
  g_autoptr (KilnFileWatch) self = NULL;
  g_autoptr (GHashTable) old_stamps = NULL;

  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return;

  self = g_object_ref (user_data);
  adopt_monitors (self, look);
  old_stamps = self->stamps;
  self->stamps = g_hash_table_ref (look->stamps);

  for (gsize i = 0; look->paths[i] != NULL; i++)
    {
      const Stamp *old = g_hash_table_lookup (old_stamps, look->paths[i]);
      const Stamp *new = g_hash_table_lookup (look->stamps, look->paths[i]);

      if (old == NULL || memcmp (old, new, sizeof *new) != 0)
        g_signal_emit (self, changed_signal, 0, look->paths[i]);
    }

  g_clear_object (&self->looking);
  if (self->look_again)
    kiln_file_watch_look (self);
  else
    g_signal_emit (self, looked_signal, 0);
}

static void
kiln_file_watch_finalize (GObject *object)
{
  KilnFileWatch *self = KILN_FILE_WATCH (object);

  kiln_cancellable_clear (&self->looking);
  g_clear_handle_id (&self->settling_source, g_source_remove);
  g_ptr_array_unref (self->paths);
  g_hash_table_unref (self->monitors);
  g_hash_table_unref (self->stamps);

  G_OBJECT_CLASS (kiln_file_watch_parent_class)->finalize (object);
}

static void
kiln_file_watch_class_init (KilnFileWatchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_file_watch_finalize;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  looked_signal = g_signal_new ("looked", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_file_watch_init (KilnFileWatch *self)
{
  self->paths = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->monitors = create_table (g_object_unref);
  self->stamps = create_table (g_free);
}

KilnFileWatch *
kiln_file_watch_new (void)
{
  return g_object_new (KILN_TYPE_FILE_WATCH, NULL);
}

void
kiln_file_watch_set_paths (KilnFileWatch *self, const char *const *paths)
{
  if (g_strv_equal (paths, (const char *const *) self->paths->pdata))
    return;

  g_ptr_array_set_size (self->paths, 0);
  for (; *paths != NULL; paths++)
    g_ptr_array_add (self->paths, g_strdup (*paths));
  kiln_file_watch_look (self);
}

void
kiln_file_watch_add_path (KilnFileWatch *self, const char *path)
{
  g_ptr_array_add (self->paths, g_strdup (path));
  look_soon (self);
}

void
kiln_file_watch_look (KilnFileWatch *self)
{
  g_autoptr (GTask) task = NULL;
  Look *look;

  self->look_again = self->looking != NULL;
  if (self->look_again)
    return;

  look = g_new (Look, 1);
  *look = (Look){ g_strdupv ((GStrv) self->paths->pdata), g_hash_table_ref (self->monitors),
                  create_table (g_object_unref), create_table (g_free) };

  self->looking = g_cancellable_new ();
  task = g_task_new (NULL, self->looking, on_looked, self);
  g_task_set_task_data (task, look, (GDestroyNotify) look_free);
  kiln_task_run_for_main_loop (task, look_in_thread);
}
