#include "config.h"

#include "engine/cache/kiln-cache.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/stat.h>

#include "core/kiln-write.h"

/* Raise this with any change to the header or to what an entry holds. */
#define FORMAT_VERSION 1
#define MAGIC "KILN"

#define NAME_LENGTH 64
#define BLOCK_SIZE 4096

/* Each edit in the window leaves a small file, and many of them make measuring slow. */
#define MAX_FILES 8192

/* Each entry is this header, followed by a serialized GVariant. */
typedef struct
{
  char magic[4];
  guint32 version;   /* @version is in the writer's byte order, like the rest. */
  guint8 digest[32]; /* @digest is the SHA-256 of the entry's name and its value. */
} Header;

typedef struct
{
  char *path;
  guint64 size;
  gint64 used;
} File;

struct _KilnCache
{
  GObject parent_instance;

  char *folder;
  guint64 limit;

  GMutex mutex;
  guint64 allowance; /* This much may be written before the folder is measured again. */
};

G_DEFINE_FINAL_TYPE (KilnCache, kiln_cache, G_TYPE_OBJECT)

static const struct
{
  const char *suffix;
  const char *type;
} kinds[] = {
  [KILN_ENTRY_BUILD] = { ".build", "(ss)" },
  [KILN_ENTRY_KERNELS] = { ".kernels", "aa{sv}" },
  [KILN_ENTRY_DETAILS] = { ".details", "(saa{sv})" },
  [KILN_ENTRY_BINARY] = { ".binary", "ay" },
  [KILN_ENTRY_LAST_KEY] = { ".last", "as" },
  [KILN_ENTRY_PEAKS] = { ".peaks", "(dd)" },
  [KILN_ENTRY_ASSEMBLY] = { ".assembly", "(say)" },
  [KILN_ENTRY_TREND] = { ".trend", "(sa{sa{sx}}a{sa{sx}})" },
};

static void
kiln_cache_finalize (GObject *object)
{
  KilnCache *self = KILN_CACHE (object);

  g_free (self->folder);
  g_mutex_clear (&self->mutex);

  G_OBJECT_CLASS (kiln_cache_parent_class)->finalize (object);
}

static void
kiln_cache_class_init (KilnCacheClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_cache_finalize;
}

static void
kiln_cache_init (KilnCache *self)
{
  g_mutex_init (&self->mutex);
}

KilnCache *
kiln_cache_new (const char *folder, guint64 limit)
{
  KilnCache *self = g_object_new (KILN_TYPE_CACHE, NULL);

  self->folder = g_canonicalize_filename (folder, NULL);
  self->limit = limit;
  return self;
}

KilnCache *
kiln_cache_new_for_user (void)
{
  g_autofree char *folder = g_build_filename (g_get_user_cache_dir (), "clkiln", "builds", NULL);

  return kiln_cache_new (folder, KILN_CACHE_DEFAULT_LIMIT);
}

const char *
kiln_cache_get_folder (KilnCache *self)
{
  return self->folder;
}

guint64
kiln_cache_get_limit (KilnCache *self)
{
  return self->limit;
}

char *
kiln_cache_dup_path (KilnCache *self, const char *name, KilnEntryKind kind)
{
  g_return_val_if_fail (strlen (name) == NAME_LENGTH, NULL);

  return g_strconcat (self->folder, G_DIR_SEPARATOR_S, name, kinds[kind].suffix, NULL);
}

static Header
make_header (const char *name, const void *value, gsize size)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  Header header = { .version = FORMAT_VERSION };
  gsize length = sizeof header.digest;

  memcpy (header.magic, MAGIC, sizeof header.magic);
  g_checksum_update (checksum, (const guchar *) name, -1);
  g_checksum_update (checksum, value, size);
  g_checksum_get_digest (checksum, header.digest, &length);
  return header;
}

static GVariant *
discard_damaged (const char *path, GError **error)
{
  g_autofree char *shown = g_filename_display_name (path);

  g_unlink (path);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("The cache entry %s is damaged."),
               shown);
  return NULL;
}

static GVariant *
miss (const char *reason, GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, reason);
  return NULL;
}

GVariant *
kiln_cache_read (KilnCache *self, const char *name, KilnEntryKind kind, GError **error)
{
  g_autofree char *path = kiln_cache_dup_path (self, name, kind);
  g_autoptr (GError) cause = NULL;
  g_autoptr (GBytes) value = NULL;
  g_autofree char *contents = NULL;
  Header found, expected;
  struct stat info;
  gsize size;

  if (stat (path, &info) < 0)
    return miss (_ ("There is no entry for this build."), error);
  if (!S_ISREG (info.st_mode) || (guint64) info.st_size > self->limit)
    return discard_damaged (path, error);
  if (!g_file_get_contents (path, &contents, &size, &cause))
    return miss (cause->message, error);
  if (size < sizeof found || memcmp (contents, MAGIC, sizeof found.magic) != 0)
    return discard_damaged (path, error);

  memcpy (&found, contents, sizeof found);
  if (found.version != FORMAT_VERSION)
    return miss (_ ("The entry was written by another version of Kiln."), error);

  expected = make_header (name, contents + sizeof found, size - sizeof found);
  if (memcmp (found.digest, expected.digest, sizeof found.digest) != 0)
    return discard_damaged (path, error);

  utimensat (AT_FDCWD, path, NULL, 0);
  value = g_bytes_new (contents + sizeof found, size - sizeof found);
  return g_variant_ref_sink (
      g_variant_new_from_bytes (G_VARIANT_TYPE (kinds[kind].type), value, FALSE));
}

static guint64
round_to_blocks (guint64 size)
{
  return MAX (1, (size + BLOCK_SIZE - 1) / BLOCK_SIZE) * BLOCK_SIZE;
}

static void
clear_file (gpointer file)
{
  g_free (((File *) file)->path);
}

/* Lists the entries, and whatever a killed writer left under an entry's name. Nothing else is
 * Kiln's. */
static GArray *
list_files (KilnCache *self, guint64 *total)
{
  g_autoptr (GDir) folder = g_dir_open (self->folder, 0, NULL);
  GArray *files = g_array_new (FALSE, FALSE, sizeof (File));
  const char *name;

  *total = 0;
  g_array_set_clear_func (files, clear_file);
  while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
    {
      g_autofree char *path = g_build_filename (self->folder, name, NULL);
      struct stat info;
      File file;

      if (strspn (name, "0123456789abcdef") != NAME_LENGTH || lstat (path, &info) < 0)
        continue;

      file.path = g_steal_pointer (&path);
      file.size = round_to_blocks (info.st_size);
      file.used = (gint64) info.st_mtim.tv_sec * G_USEC_PER_SEC + info.st_mtim.tv_nsec / 1000;
      g_array_append_val (files, file);
      *total += file.size;
    }
  return files;
}

static int
compare_last_use (gconstpointer a, gconstpointer b)
{
  const File *first = a, *second = b;

  return (first->used > second->used) - (first->used < second->used);
}

/* Measuring takes a stat() for each file, so it is done once for each eighth of the limit. */
static void
make_room (KilnCache *self, guint64 size)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  if (size > self->allowance)
    {
      guint64 total;
      g_autoptr (GArray) files = list_files (self, &total);

      self->allowance = MAX (size, self->limit / 8);
      g_array_sort (files, compare_last_use);
      for (guint i = 0; i < files->len; i++)
        {
          if (total + self->allowance <= self->limit && files->len - i <= MAX_FILES)
            break;
          g_unlink (g_array_index (files, File, i).path);
          total -= g_array_index (files, File, i).size;
        }
    }
  self->allowance -= size;
}

static gboolean
fail_from_errno (const char *path, GError **error)
{
  int code = errno;
  g_autofree char *shown = g_filename_display_name (path);

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), "%s: %s", shown, g_strerror (code));
  return FALSE;
}

gboolean
kiln_cache_write (KilnCache *self,
                  const char *name,
                  KilnEntryKind kind,
                  GVariant *value,
                  GError **error)
{
  g_autoptr (GVariant) owned = g_variant_ref_sink (value);
  g_autofree char *path = kiln_cache_dup_path (self, name, kind);
  g_autofree Header *contents = NULL;
  g_autoptr (GBytes) bytes = NULL;
  gsize size = sizeof *contents + g_variant_get_size (value);

  g_return_val_if_fail (g_variant_is_of_type (value, G_VARIANT_TYPE (kinds[kind].type)), FALSE);

  if (round_to_blocks (size) > self->limit / 2)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                           _ ("The entry would take more than half of the cache."));
      return FALSE;
    }
  if (g_mkdir_with_parents (self->folder, 0700) < 0)
    return fail_from_errno (self->folder, error);

  make_room (self, round_to_blocks (size));
  contents = g_malloc (size);
  g_variant_store (value, contents + 1);
  *contents = make_header (name, contents + 1, size - sizeof *contents);

  /* The digest catches what a power cut leaves. */
  bytes = g_bytes_new_static (contents, size);
  return kiln_write_file (path, bytes, KILN_WRITE_FLAGS_PRIVATE | KILN_WRITE_FLAGS_NO_SYNC, error);
}

guint64
kiln_cache_measure (KilnCache *self, guint *n_builds)
{
  guint64 total;
  g_autoptr (GArray) files = list_files (self, &total);

  *n_builds = 0;
  for (guint i = 0; i < files->len; i++)
    if (g_str_has_suffix (g_array_index (files, File, i).path, kinds[KILN_ENTRY_BUILD].suffix))
      ++*n_builds;
  return total;
}

gboolean
kiln_cache_clear (KilnCache *self, GError **error)
{
  guint64 total;
  g_autoptr (GArray) files = list_files (self, &total);

  for (guint i = 0; i < files->len; i++)
    if (g_remove (g_array_index (files, File, i).path) < 0 && errno != ENOENT)
      return fail_from_errno (g_array_index (files, File, i).path, error);
  return TRUE;
}
