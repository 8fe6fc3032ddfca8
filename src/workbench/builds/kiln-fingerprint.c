#include "workbench/builds/kiln-fingerprint.h"

KilnFingerprint *
kiln_fingerprint_new (KilnCooked *cooked, const GError *error)
{
  KilnFingerprint *self = g_new0 (KilnFingerprint, 1);

  if (cooked == NULL)
    {
      self->paths = g_new0 (char *, 1);
      self->misses = g_new0 (char *, 1);
      self->faults = kiln_diagnostic_array_new ();
      if (error != NULL)
        g_ptr_array_add (self->faults, kiln_diagnostic_new (KILN_SEVERITY_ERROR, error->message));
      return self;
    }

  /* It only tells one edit from the next, so the quickest of GLib's checksums serves. */
  self->checksum = g_compute_checksum_for_bytes (G_CHECKSUM_MD5, kiln_cooked_get_text (cooked));
  self->paths = g_strdupv ((GStrv) kiln_cooked_get_paths (cooked));
  self->misses = g_strdupv ((GStrv) kiln_cooked_get_misses (cooked));
  self->faults = g_ptr_array_ref (kiln_cooked_get_faults (cooked));
  self->has_literals = kiln_cooked_get_literals (cooked)->len > 0;
  return self;
}

void
kiln_fingerprint_free (KilnFingerprint *self)
{
  g_free (self->checksum);
  g_strfreev (self->paths);
  g_strfreev (self->misses);
  g_ptr_array_unref (self->faults);
  g_free (self);
}

gboolean
kiln_fingerprint_matches (const KilnFingerprint *self, const KilnFingerprint *other)
{
  return self->checksum != NULL && g_strcmp0 (self->checksum, other->checksum) == 0 &&
         self->faults->len + other->faults->len == 0;
}

gboolean
kiln_fingerprint_has_path (const KilnFingerprint *self, const char *path)
{
  return g_strv_contains ((const char *const *) self->paths, path);
}

static void
add_paths (GHashTable *set, const char *const *paths)
{
  for (; *paths != NULL; paths++)
    g_hash_table_add (set, (gpointer) *paths);
}

void
kiln_fingerprint_gather_inputs (const KilnFingerprint *self,
                                const char *const *sources,
                                GHashTable *set)
{
  add_paths (set, sources);
  add_paths (set, (const char *const *) self->paths);
  add_paths (set, (const char *const *) self->misses);
}
