#include "config.h"

#include "workbench/symbols/kiln-renaming.h"

#include <glib/gi18n.h>

#include "core/kiln-write.h"
#include "workbench/symbols/kiln-occurrence.h"

typedef struct
{
  const char *path;
  GBytes *before;
  GBytes *after;
} Write;

static void
change_free (KilnFileChange *change)
{
  g_free (change->path);
  g_array_unref (change->positions);
  g_free (change->before);
  g_free (change->after);
  g_free (change);
}

KilnRenaming *
kiln_renaming_new (const char *old_name, const char *new_name)
{
  KilnRenaming *self = g_atomic_rc_box_new (KilnRenaming);

  *self = (KilnRenaming){ g_strdup (old_name), g_strdup (new_name),
                          g_ptr_array_new_with_free_func ((GDestroyNotify) change_free),
                          g_ptr_array_new_with_free_func (g_free) };
  return self;
}

KilnRenaming *
kiln_renaming_ref (KilnRenaming *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_renaming (gpointer data)
{
  KilnRenaming *self = data;

  g_free (self->old_name);
  g_free (self->new_name);
  g_ptr_array_unref (self->changes);
  g_ptr_array_unref (self->warnings);
}

void
kiln_renaming_unref (KilnRenaming *self)
{
  g_atomic_rc_box_release_full (self, clear_renaming);
}

KilnFileChange *
kiln_renaming_add_change (KilnRenaming *self, const char *path)
{
  KilnFileChange *change = g_new (KilnFileChange, 1);

  *change = (KilnFileChange){ g_strdup (path), g_array_new (FALSE, FALSE, sizeof (KilnPosition)) };
  g_ptr_array_add (self->changes, change);
  return change;
}

KilnRenaming *
kiln_renaming_new_inverse (const KilnRenaming *self)
{
  KilnRenaming *inverse = kiln_renaming_new (self->new_name, self->old_name);
  glong growth = g_utf8_strlen (self->new_name, -1) - g_utf8_strlen (self->old_name, -1);

  for (guint i = 0; i < self->changes->len; i++)
    {
      const KilnFileChange *change = self->changes->pdata[i];
      KilnFileChange *back = kiln_renaming_add_change (inverse, change->path);
      glong shift = 0;

      back->before = g_strdup (change->after);
      back->after = g_strdup (change->before);
      for (guint j = 0; j < change->positions->len; j++)
        {
          KilnPosition position = g_array_index (change->positions, KilnPosition, j);

          shift =
              j > 0 && g_array_index (change->positions, KilnPosition, j - 1).line == position.line
                  ? shift + growth
                  : 0;
          position.character += shift;
          g_array_append_val (back->positions, position);
        }
    }
  return inverse;
}

char *
kiln_renaming_checksum (const char *text)
{
  g_autoptr (GBytes) raw = g_bytes_new_static (text, strlen (text));
  g_autoptr (GBytes) lines = kiln_text_normalize (raw, NULL);

  return kiln_text_checksum (lines);
}

GPtrArray *
kiln_renaming_locate (const KilnRenaming *self,
                      const KilnFileChange *change,
                      const char *text,
                      GError **error)
{
  g_autoptr (GPtrArray) points = g_ptr_array_new ();
  g_autofree char *checksum = kiln_renaming_checksum (text);
  g_autofree char *name = NULL;
  KilnTextWalk walk = KILN_TEXT_WALK_INIT (text);
  const char *free_from = text;

  for (guint i = 0; g_str_equal (checksum, change->before) && i < change->positions->len; i++)
    {
      const char *point =
          kiln_text_walk_to_position (&walk, g_array_index (change->positions, KilnPosition, i));

      if (point == NULL || point < free_from || !g_str_has_prefix (point, self->old_name))
        break;
      g_ptr_array_add (points, (gpointer) point);
      free_from = point + strlen (self->old_name);
    }
  if (points->len == change->positions->len)
    return g_steal_pointer (&points);

  name = g_filename_display_basename (change->path);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
               _ ("%s has changed in the meantime, so no file was touched."), name);
  return NULL;
}

char *
kiln_renaming_rewrite (const KilnRenaming *self,
                       const KilnFileChange *change,
                       const char *text,
                       GError **error)
{
  g_autoptr (GPtrArray) points = kiln_renaming_locate (self, change, text, error);
  GString *result;

  if (points == NULL)
    return NULL;

  result = g_string_new (NULL);
  for (guint i = 0; i < points->len; i++)
    {
      const char *point = points->pdata[i];

      g_string_append (g_string_append_len (result, text, point - text), self->new_name);
      text = point + strlen (self->old_name);
    }
  return g_string_free (g_string_append (result, text), FALSE);
}

static void
write_clear (gpointer data)
{
  Write *write = data;

  g_clear_pointer (&write->before, g_bytes_unref);
  g_clear_pointer (&write->after, g_bytes_unref);
}

static gboolean
prepare (const KilnRenaming *self, const KilnFileChange *change, Write *write, GError **error)
{
  g_autofree char *text = NULL;
  g_autofree char *changed = NULL;
  KilnTextFormat format;

  write->path = change->path;
  return (write->before = kiln_text_read (change->path, error)) != NULL &&
         (text = kiln_text_decode (write->before, &format, error)) != NULL &&
         (changed = kiln_renaming_rewrite (self, change, text, error)) != NULL &&
         (write->after = kiln_text_encode (changed, &format, error)) != NULL &&
         kiln_write_check (change->path, KILN_WRITE_FLAGS_NONE, error);
}

/* Puts back the first @n_written files, and tells in @error of any that stays changed. */
static void
roll_back (GArray *writes, guint n_written, GError **error)
{
  for (guint i = 0; i < n_written; i++)
    {
      const Write *write = &g_array_index (writes, Write, i);
      g_autofree char *name = g_filename_display_name (write->path);

      if (!kiln_write_file (write->path, write->before, KILN_WRITE_FLAGS_NONE, NULL))
        g_prefix_error (error, _ ("%s stays changed. "), name);
    }
}

/* Two hard links to one file can only both be written if they get the same text. */
static gboolean
is_still_current (const Write *write, GError **error)
{
  g_autoptr (GBytes) now = kiln_text_read (write->path, error);
  g_autofree char *name = g_filename_display_basename (write->path);

  if (now == NULL || g_bytes_equal (now, write->before) || g_bytes_equal (now, write->after))
    return now != NULL;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
               _ ("%s has changed in the meantime, so no file was touched."), name);
  return FALSE;
}

gboolean
kiln_renaming_write (const KilnRenaming *self, GHashTable *skipped, GError **error)
{
  g_autoptr (GArray) writes = g_array_new (FALSE, TRUE, sizeof (Write));

  g_array_set_clear_func (writes, write_clear);
  for (guint i = 0; i < self->changes->len; i++)
    {
      const KilnFileChange *change = self->changes->pdata[i];

      if (skipped != NULL && g_hash_table_contains (skipped, change->path))
        continue;
      g_array_set_size (writes, writes->len + 1);
      if (!prepare (self, change, &g_array_index (writes, Write, writes->len - 1), error))
        return FALSE;
    }

  for (guint i = 0; i < writes->len; i++)
    {
      const Write *write = &g_array_index (writes, Write, i);

      if (!is_still_current (write, error) ||
          !kiln_write_file (write->path, write->after, KILN_WRITE_FLAGS_NONE, error))
        {
          roll_back (writes, i, error);
          return FALSE;
        }
    }
  return TRUE;
}

char *
kiln_renaming_summarize (const KilnRenaming *self)
{
  guint n_places = 0;

  for (guint i = 0; i < self->changes->len; i++)
    n_places += ((KilnFileChange *) self->changes->pdata[i])->positions->len;
  return kiln_describe_extent (n_places, self->changes->len);
}
