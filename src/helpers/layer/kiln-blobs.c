#include "helpers/layer/kiln-blobs.h"

#define XXH_INLINE_ALL
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>
#include <xxhash.h>

#include "helpers/layer/kiln-files.h"
#include "helpers/layer/kiln-journal.h"
#include "helpers/layer/kiln-steering.h"

/* Contents leave this much of the disk to the application, the journal and the project. */
#define SPARE_SPACE ((uint64_t) 64 << 20)

KilnBlobName
kiln_blob_hash (const void *bytes, size_t size)
{
  XXH128_hash_t hash = XXH3_128bits (bytes, size);
  KilnBlobName name;

  (void) snprintf (name.text, sizeof name.text, "%016" PRIx64 "%016" PRIx64, (uint64_t) hash.high64,
                   (uint64_t) hash.low64);
  return name;
}

static char *
dup_path (const char *name)
{
  return kiln_format ("%s/" KILN_BLOBS_NAME "/%s", kiln_steering.folder, name);
}

static bool
has_space (uint64_t size)
{
  struct statvfs disk;

  /* Some file systems do not tell their size. */
  if (statvfs (kiln_steering.folder, &disk) != 0 || disk.f_blocks == 0 ||
      (uint64_t) disk.f_bavail * disk.f_frsize >= size)
    return true;

  errno = ENOSPC;
  return false;
}

static bool
write_whole (const char *path, const void *bytes, size_t size)
{
  KILN_AUTOFREE char *folder = dup_path ("");
  KILN_AUTOFREE char *draft = kiln_format ("%s.%" PRIu64, path, KILN_TALLY_NEXT (objects));

  if (folder == NULL || draft == NULL || (mkdir (folder, 0700) != 0 && errno != EEXIST))
    return false;

  if (!kiln_file_write (draft, bytes, size) || rename (draft, path) != 0)
    {
      KILN_KEEP_ERRNO;

      unlink (draft);
      return false;
    }
  return true;
}

static const char *
store (const void *bytes, size_t size, uint64_t spare, KilnBlobName *name, uint64_t *spent)
{
  KILN_AUTOFREE char *path = NULL;

  *name = kiln_blob_hash (bytes, size);
  path = dup_path (name->text);
  if (path != NULL && access (path, F_OK) == 0)
    return name->text;

  if (path == NULL || !has_space (size + spare) || !write_whole (path, bytes, size))
    {
      kiln_journal_note_error (errno);
      return NULL;
    }
  *spent += size;
  return name->text;
}

const char *
kiln_blob_store (const void *bytes, size_t size, KilnBlobName *name)
{
  return store (bytes, size, 0, name, &(uint64_t){ 0 });
}

const char *
kiln_blob_store_content (const void *bytes, size_t size, KilnBlobName *name, uint64_t *spent)
{
  return store (bytes, size, SPARE_SPACE, name, spent);
}

char *
kiln_blob_read (const KilnBlobName *name, size_t *size)
{
  KILN_AUTOFREE char *path = dup_path (name->text);

  return path != NULL ? kiln_file_read (path, size) : NULL;
}
