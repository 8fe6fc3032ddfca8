#include "ui/documents/kiln-file-memory.h"

#include "core/kiln-error.h"
#include "core/kiln-write.h"
#include "core/source/kiln-text.h"
#include "engine/processes/kiln-task.h"
#include "ui/documents/kiln-state-file.h"

#define FORMAT_VERSION 1
#define GROUP "Kiln File"

struct _KilnFileMemory
{
  GObject parent_instance;

  char *folder;
  GHashTable *records;   /* GBytes by the source's path */
  GHashTable *unwritten; /* the paths whose record on the disk is behind */

  GQueue paths; /* each to be written if it is unwritten, and otherwise read */
  gboolean busy;
  GQueue waiters; /* GTasks */
};

typedef struct
{
  char *path;
  GBytes *record; /* NULL for a read */
} Transfer;

G_DEFINE_FINAL_TYPE (KilnFileMemory, kiln_file_memory, G_TYPE_OBJECT)

static void start_transfer (KilnFileMemory *self);

static void
transfer_free (Transfer *transfer)
{
  g_free (transfer->path);
  g_clear_pointer (&transfer->record, g_bytes_unref);
  g_free (transfer);
}

static GBytes *
describe (KilnProgram *program)
{
  g_autoptr (KilnOptions) options = kiln_program_dup_own_options (program);
  g_autofree char *setups = kiln_program_dup_lone_setups (program);
  g_auto (KilnStateFile) file = { 0 };
  char *data;

  kiln_state_file_init (&file, GROUP, FORMAT_VERSION);
  kiln_state_file_set_string (&file, "Path", kiln_program_get_entry (program));
  kiln_state_file_set_options (&file, "Options", options);
  kiln_state_file_set_string (&file, "Setups", setups);
  kiln_state_file_set_string (&file, "ChosenSetup", kiln_program_get_chosen_setup (program));
  data = kiln_state_file_to_data (&file);
  return g_bytes_new_take (data, strlen (data));
}

KilnProgram *
kiln_file_memory_create_program (KilnFileMemory *self, const char *path)
{
  GBytes *record = g_hash_table_lookup (self->records, path);
  g_auto (KilnStateFile) file = { 0 };
  g_autoptr (KilnOptions) options = NULL;
  g_autofree char *setups = NULL;
  g_autofree char *chosen_setup = NULL;

  if (record == NULL || !kiln_state_file_load (&file, record, GROUP, FORMAT_VERSION, NULL))
    return NULL;

  options = kiln_state_file_dup_options (&file, "Options");
  setups = kiln_state_file_dup_string (&file, "Setups");
  chosen_setup = kiln_state_file_dup_string (&file, "ChosenSetup");
  return kiln_program_new_remembered (path, options, setups, chosen_setup);
}

static gboolean
is_from_newer_kiln (GBytes *record)
{
  g_auto (KilnStateFile) file = { 0 };
  g_autoptr (GError) error = NULL;

  return record != NULL && !kiln_state_file_load (&file, record, GROUP, FORMAT_VERSION, &error) &&
         g_error_matches (error, KILN_ERROR, KILN_ERROR_NEWER_VERSION);
}

/* The task returns the record that is on the disk afterwards. */
static void
transfer_in_thread (GTask *task, gpointer self, gpointer data, GCancellable *cancellable)
{
  const Transfer *transfer = data;
  const char *folder = KILN_FILE_MEMORY (self)->folder;
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, transfer->path, -1);
  g_autofree char *path = g_strdup_printf ("%s/%s.ini", folder, hash);
  g_autoptr (GBytes) record = kiln_text_read (path, NULL);
  g_autoptr (GError) error = NULL;

  if (transfer->record != NULL && !is_from_newer_kiln (record))
    {
      g_clear_pointer (&record, g_bytes_unref);
      g_mkdir_with_parents (folder, 0700);
      if (kiln_write_file (path, transfer->record, KILN_WRITE_FLAGS_PRIVATE, &error))
        record = g_bytes_ref (transfer->record);
      else
        g_message ("A file’s options and set-ups were not stored: %s", error->message);
    }
  g_task_return_pointer (task, g_steal_pointer (&record), (GDestroyNotify) g_bytes_unref);
}

static void
on_transferred (GObject *source, GAsyncResult *result, gpointer user_data)
{
  KilnFileMemory *self = KILN_FILE_MEMORY (source);
  const Transfer *transfer = g_task_get_task_data (G_TASK (result));
  const char *path = transfer->path;
  g_autoptr (GBytes) on_disk = g_task_propagate_pointer (G_TASK (result), NULL);

  if (on_disk != NULL && !g_hash_table_contains (self->unwritten, path))
    g_hash_table_insert (self->records, g_strdup (path), g_steal_pointer (&on_disk));
  else if (on_disk != NULL && g_bytes_equal (on_disk, g_hash_table_lookup (self->records, path)))
    g_hash_table_remove (self->unwritten, path);

  self->busy = FALSE;
  start_transfer (self);
}

static void
start_transfer (KilnFileMemory *self)
{
  g_autoptr (GTask) task = NULL;
  Transfer *transfer;

  while (!self->busy && self->paths.length == 0 && self->waiters.length > 0)
    {
      g_autoptr (GTask) waiter = g_queue_pop_head (&self->waiters);

      g_task_return_boolean (waiter, TRUE);
    }
  if (self->busy || self->paths.length == 0)
    return;

  transfer = g_new0 (Transfer, 1);
  transfer->path = g_queue_pop_head (&self->paths);
  if (g_hash_table_contains (self->unwritten, transfer->path))
    transfer->record = g_bytes_ref (g_hash_table_lookup (self->records, transfer->path));

  self->busy = TRUE;
  task = g_task_new (self, NULL, on_transferred, NULL);
  g_task_set_task_data (task, transfer, (GDestroyNotify) transfer_free);
  kiln_task_run_for_main_loop (task, transfer_in_thread);
}

static void
queue_transfer (KilnFileMemory *self, const char *path)
{
  if (g_queue_find_custom (&self->paths, path, (GCompareFunc) g_strcmp0) == NULL)
    g_queue_push_tail (&self->paths, g_strdup (path));
  start_transfer (self);
}

static void
kiln_file_memory_finalize (GObject *object)
{
  KilnFileMemory *self = KILN_FILE_MEMORY (object);

  g_free (self->folder);
  g_hash_table_unref (self->records);
  g_hash_table_unref (self->unwritten);

  G_OBJECT_CLASS (kiln_file_memory_parent_class)->finalize (object);
}

static void
kiln_file_memory_class_init (KilnFileMemoryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_file_memory_finalize;
}

static void
kiln_file_memory_init (KilnFileMemory *self)
{
  self->records =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
  self->unwritten = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

KilnFileMemory *
kiln_file_memory_new (const char *folder)
{
  KilnFileMemory *self = g_object_new (KILN_TYPE_FILE_MEMORY, NULL);

  self->folder = g_strdup (folder);
  return self;
}

void
kiln_file_memory_recall (KilnFileMemory *self, const char *path)
{
  queue_transfer (self, path);
}

void
kiln_file_memory_store (KilnFileMemory *self, KilnProgram *program)
{
  const char *path = kiln_program_get_entry (program);
  GBytes *known = g_hash_table_lookup (self->records, path);
  g_autoptr (GBytes) record = describe (program);

  if (known == NULL || !g_bytes_equal (known, record))
    {
      g_hash_table_insert (self->records, g_strdup (path), g_steal_pointer (&record));
      g_hash_table_add (self->unwritten, g_strdup (path));
    }
  if (g_hash_table_contains (self->unwritten, path))
    queue_transfer (self, path);
}

void
kiln_file_memory_settle_async (KilnFileMemory *self,
                               GAsyncReadyCallback callback,
                               gpointer user_data)
{
  g_queue_push_tail (&self->waiters, g_task_new (self, NULL, callback, user_data));
  start_transfer (self);
}

void
kiln_file_memory_settle_finish (KilnFileMemory *self, GAsyncResult *result)
{
  g_task_propagate_boolean (G_TASK (result), NULL);
}
