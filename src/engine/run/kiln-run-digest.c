#include "engine/run/kiln-run-digest.h"

#include <string.h>
#include <sys/stat.h>

#include "core/kiln-paths.h"
#include "engine/cache/kiln-cache-key.h"

#define DIGEST_LENGTH 32

static void
add_text (GChecksum *checksum, const char *text)
{
  g_checksum_update (checksum, (const guchar *) text, (gssize) strlen (text) + 1);
}

static char *
finish (GChecksum *checksum)
{
  return g_strndup (g_checksum_get_string (checksum), DIGEST_LENGTH);
}

static void
add_program (GChecksum *checksum, KilnCooked *cooked, const KilnOptions *options)
{
  g_autofree char *spelt = kiln_options_to_string (options, NULL);
  GBytes *text = kiln_cooked_get_text (cooked);

  g_checksum_update (checksum, g_bytes_get_data (text, NULL), (gssize) g_bytes_get_size (text));
  add_text (checksum, kiln_cooked_get_faults (cooked)->len > 0 ? "faulty" : "");
  add_text (checksum, spelt);
}

char *
kiln_run_target_digest_sources (const KilnRunTarget *target)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);

  add_program (checksum, target->cooked, target->options);
  for (guint i = 0; i < target->n_others; i++)
    add_program (checksum, target->others[i].cooked, target->others[i].options);
  if (target->reference != NULL)
    add_program (checksum, target->reference, target->options);
  return finish (checksum);
}

char *
kiln_device_digest (KilnDevice *device)
{
  g_autoptr (GBytes) nothing = g_bytes_new_static ("", 0);
  g_autoptr (KilnCacheKey) key = kiln_cache_key_new ("", nothing, "", device);

  return kiln_digest_texts ((const char *[]){ key->name, kiln_device_get_id (device), NULL });
}

static void
add_file (GChecksum *checksum, const char *name)
{
  g_autofree char *path = kiln_path_normalize (name, NULL);
  struct stat status;

  add_text (checksum, path);
  if (stat (path, &status) == 0)
    {
      const gint64 facts[] = { (gint64) status.st_ino, status.st_size, status.st_ctim.tv_sec,
                               status.st_ctim.tv_nsec };

      g_checksum_update (checksum, (const guchar *) facts, sizeof facts);
    }
}

char *
kiln_setup_digest_files (const KilnSetup *setup)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  g_auto (GStrv) paths = kiln_setup_dup_data_files (setup);

  for (char **path = paths; *path != NULL; path++)
    add_file (checksum, *path);
  return finish (checksum);
}

char *
kiln_digest_texts (const char *const *texts)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);

  for (; *texts != NULL; texts++)
    add_text (checksum, *texts);
  return finish (checksum);
}
