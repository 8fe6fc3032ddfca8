#include "core/source/kiln-source-cache.h"

#include <stdint.h>
#include <sys/stat.h>

#include "core/source/kiln-text.h"

#define ROUNDS_TO_KEEP 8

/* File systems stamp coarsely: a file that was read this soon after a change can change again
 * without its stamp showing it. */
#define SETTLING_SECONDS 2

typedef struct
{
  KilnSource *source;
  struct stat info;
  gboolean settled;
  guint round;
} DiskFile;

typedef struct
{
  GBytes *contents;
  KilnSource *source; /* @source is scanned on first use. */
} UnsavedFile;

struct _KilnSourceCache
{
  GMutex lock;
  GHashTable *pending; /* @pending maps paths to GBytes or NULL. It is all that the lock guards. */

  GHashTable *unsaved;             /* @unsaved maps paths to UnsavedFiles. */
  GHashTable *unsaved_by_identity; /* This finds an unsaved file that a link leads to. */
  GHashTable *disk;                /* @disk maps identities to DiskFiles. */
  guint round;
};

static void
disk_file_free (gpointer data)
{
  DiskFile *file = data;

  kiln_source_free (file->source);
  g_free (file);
}

static void
unsaved_file_free (gpointer data)
{
  UnsavedFile *file = data;

  g_bytes_unref (file->contents);
  g_clear_pointer (&file->source, kiln_source_free);
  g_free (file);
}

KilnSourceCache *
kiln_source_cache_new (void)
{
  KilnSourceCache *self = g_new0 (KilnSourceCache, 1);

  g_mutex_init (&self->lock);
  self->pending =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
  self->unsaved = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, unsaved_file_free);
  self->unsaved_by_identity = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->disk = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, disk_file_free);
  return self;
}

void
kiln_source_cache_free (KilnSourceCache *self)
{
  g_mutex_clear (&self->lock);
  g_hash_table_unref (self->pending);
  g_hash_table_unref (self->unsaved);
  g_hash_table_unref (self->unsaved_by_identity);
  g_hash_table_unref (self->disk);
  g_free (self);
}

void
kiln_source_cache_set_unsaved (KilnSourceCache *self, const char *path, GBytes *contents)
{
  g_mutex_lock (&self->lock);
  g_hash_table_insert (self->pending, g_strdup (path),
                       contents != NULL ? g_bytes_ref (contents) : NULL);
  g_mutex_unlock (&self->lock);
}

static char *
identify (const char *path, struct stat *info)
{
  if (stat (path, info) != 0)
    return NULL;
  return g_strdup_printf ("%jx:%jx", (uintmax_t) info->st_dev, (uintmax_t) info->st_ino);
}

static gboolean
apply_pending (gpointer path, gpointer contents, gpointer data)
{
  KilnSourceCache *self = data;
  UnsavedFile *file = g_hash_table_lookup (self->unsaved, path);

  if (contents == NULL)
    {
      g_hash_table_remove (self->unsaved, path);
    }
  else if (file == NULL || file->contents != contents)
    {
      file = g_new0 (UnsavedFile, 1);
      file->contents = g_bytes_ref (contents);
      g_hash_table_insert (self->unsaved, g_strdup (path), file);
    }
  return TRUE;
}

static void
note_identity (gpointer path, gpointer file, gpointer data)
{
  KilnSourceCache *self = data;
  struct stat info;
  char *identity = identify (path, &info);

  if (identity != NULL)
    g_hash_table_insert (self->unsaved_by_identity, identity, file);
}

static gboolean
is_forgotten (gpointer identity, gpointer file, gpointer data)
{
  return ((KilnSourceCache *) data)->round - ((DiskFile *) file)->round > ROUNDS_TO_KEEP;
}

void
kiln_source_cache_begin_round (KilnSourceCache *self)
{
  self->round++;
  g_hash_table_foreach_remove (self->disk, is_forgotten, self);

  g_mutex_lock (&self->lock);
  g_hash_table_foreach_remove (self->pending, apply_pending, self);
  g_mutex_unlock (&self->lock);

  g_hash_table_remove_all (self->unsaved_by_identity);
  g_hash_table_foreach (self->unsaved, note_identity, self);
}

gboolean
kiln_source_cache_has (KilnSourceCache *self, const char *path)
{
  struct stat info;

  return g_hash_table_contains (self->unsaved, path) ||
         (stat (path, &info) == 0 && !S_ISDIR (info.st_mode));
}

/* The change time, unlike the modification time, cannot be set back. */
static gboolean
is_unchanged (const DiskFile *file, const struct stat *info)
{
  return file->settled && file->info.st_size == info->st_size &&
         file->info.st_mtim.tv_sec == info->st_mtim.tv_sec &&
         file->info.st_ctim.tv_sec == info->st_ctim.tv_sec &&
         file->info.st_ctim.tv_nsec == info->st_ctim.tv_nsec;
}

static DiskFile *
read_disk_file (const char *path, const struct stat *info, GError **error)
{
  gint64 now = g_get_real_time () / G_USEC_PER_SEC;
  GBytes *raw = kiln_text_read (path, error);
  DiskFile *file;

  if (raw == NULL)
    return NULL;
  file = g_new (DiskFile, 1);
  *file = (DiskFile){ kiln_source_new_unwrapped (raw), *info,
                      now - info->st_ctim.tv_sec > SETTLING_SECONDS };
  return file;
}

KilnSource *
kiln_source_cache_get (KilnSourceCache *self, const char *path, GError **error)
{
  struct stat info = { 0 };
  g_autofree char *identity = identify (path, &info);
  UnsavedFile *unsaved = g_hash_table_lookup (self->unsaved, path);
  DiskFile *file;

  if (identity == NULL)
    identity = g_strdup (path);
  if (unsaved == NULL)
    unsaved = g_hash_table_lookup (self->unsaved_by_identity, identity);
  if (unsaved != NULL)
    {
      if (unsaved->source == NULL)
        unsaved->source = kiln_source_new_unwrapped (g_bytes_ref (unsaved->contents));
      return unsaved->source;
    }

  file = g_hash_table_lookup (self->disk, identity);
  if (file == NULL || (file->round != self->round && !is_unchanged (file, &info)))
    {
      file = read_disk_file (path, &info, error);
      if (file == NULL)
        return NULL;
      g_hash_table_insert (self->disk, g_steal_pointer (&identity), file);
    }
  file->round = self->round;
  return file->source;
}
