#include "config.h"

#include "engine/cache/kiln-cache-key.h"

#include <glib/gi18n.h>
#include <string.h>

/* Raise this when a stored verdict no longer vouches for all that a new one would. */
#define VERDICT_VERSION "2"

enum
{
  PART_TEXT,
  PART_OPTIONS,
  PART_DEVICE,
};

static const struct
{
  const char *change;
  const char *properties[5]; /* These are properties of the device. */
} parts[] = {
  [PART_TEXT] = { N_ ("The cooked text has changed.") },
  [PART_OPTIONS] = { N_ ("The options have changed.") },
  [PART_DEVICE] = { N_ ("The device has changed."),
                    { "platform", "name", "board-name", "extensions" } },
  { N_ ("The driver’s version has changed."), { "platform-version", "version", "driver-version" } },
  { N_ ("The driver’s libraries have changed."), { "libraries" } },
  { N_ ("The driver’s environment variables have changed."), { "environment" } },
};

static char *
digest_strings (const char *const *strings)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);

  for (; *strings != NULL; strings++)
    g_checksum_update (checksum, (const guchar *) *strings, strlen (*strings) + 1);
  return g_strdup (g_checksum_get_string (checksum));
}

KilnCacheKey *
kiln_cache_key_new (const char *entry, GBytes *text, const char *options, KilnDevice *device)
{
  KilnCacheKey *self = g_new (KilnCacheKey, 1);
  g_autofree char *setting = NULL;

  self->parts = g_new0 (char *, G_N_ELEMENTS (parts) + 1);
  self->parts[PART_TEXT] = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, text);
  self->parts[PART_OPTIONS] = digest_strings ((const char *[]){ options, VERDICT_VERSION, NULL });
  for (gsize i = PART_DEVICE; i < G_N_ELEMENTS (parts); i++)
    {
      const char *values[G_N_ELEMENTS (parts[i].properties) + 1] = { NULL };
      gsize n = 0;

      for (; parts[i].properties[n] != NULL; n++)
        values[n] = kiln_device_get_text (device, parts[i].properties[n]);
      if (i == PART_DEVICE)
        values[n] = kiln_device_get_host (device);
      self->parts[i] = digest_strings (values);
    }

  self->name = digest_strings ((const char *const *) self->parts);
  self->program = digest_strings ((const char *[]){ entry, kiln_device_get_id (device), NULL });
  setting = digest_strings ((const char *const *) self->parts + PART_OPTIONS);
  self->lineage = digest_strings ((const char *[]){ self->program, setting, NULL });
  return self;
}

void
kiln_cache_key_free (KilnCacheKey *self)
{
  g_free (self->name);
  g_strfreev (self->parts);
  g_free (self->program);
  g_free (self->lineage);
  g_free (self);
}

char *
kiln_cache_key_describe_change (const KilnCacheKey *self, const char *const *earlier_parts)
{
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (parts) && earlier_parts[i] != NULL; i++)
    if (!g_str_equal (self->parts[i], earlier_parts[i]))
      g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "", _ (parts[i].change));
  return g_string_free (text, FALSE);
}
