#include "workbench/texts/kiln-edit-log.h"

typedef struct
{
  GQuark path;
  KilnEdit edit;
} Entry;

struct _KilnEditLog
{
  GArray *entries;
  GArray *held; /* revisions */
  guint64 first_revision;
};

static gboolean
is_before (KilnPosition a, KilnPosition b)
{
  return a.line < b.line || (a.line == b.line && a.character < b.character);
}

KilnPosition
kiln_edit_move (const KilnEdit *edit, KilnPosition position)
{
  KilnPosition moved = { position.line, MAX (position.character, 1) };

  if (is_before (moved, edit->start))
    return position;

  if (is_before (moved, edit->old_end))
    moved = edit->start;
  else
    {
      if (moved.line == edit->old_end.line)
        moved.character = moved.character - edit->old_end.character + edit->new_end.character;
      moved.line = moved.line - edit->old_end.line + edit->new_end.line;
    }

  if (position.character == 0)
    moved.character = 0;
  return moved;
}

KilnEditLog *
kiln_edit_log_new (void)
{
  KilnEditLog *self = g_new0 (KilnEditLog, 1);

  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  self->held = g_array_new (FALSE, FALSE, sizeof (guint64));
  return self;
}

void
kiln_edit_log_free (KilnEditLog *self)
{
  g_array_unref (self->entries);
  g_array_unref (self->held);
  g_free (self);
}

guint64
kiln_edit_log_get_revision (KilnEditLog *self)
{
  return self->first_revision + self->entries->len;
}

void
kiln_edit_log_add (KilnEditLog *self, const char *path, const KilnEdit *edit)
{
  Entry entry = { g_quark_from_string (path), *edit };

  g_array_append_val (self->entries, entry);
}

void
kiln_edit_log_forget_before (KilnEditLog *self, guint64 revision)
{
  g_return_if_fail (revision <= kiln_edit_log_get_revision (self));

  for (guint i = 0; i < self->held->len; i++)
    revision = MIN (revision, g_array_index (self->held, guint64, i));
  if (revision <= self->first_revision)
    return;
  g_array_remove_range (self->entries, 0, revision - self->first_revision);
  self->first_revision = revision;
}

void
kiln_edit_log_hold (KilnEditLog *self, guint64 revision)
{
  g_array_append_val (self->held, revision);
}

void
kiln_edit_log_release (KilnEditLog *self, guint64 revision)
{
  for (guint i = 0; i < self->held->len; i++)
    if (g_array_index (self->held, guint64, i) == revision)
      {
        g_array_remove_index_fast (self->held, i);
        return;
      }
  g_return_if_reached ();
}

KilnPosition
kiln_edit_log_follow (KilnEditLog *self, guint64 revision, const char *path, KilnPosition position)
{
  GQuark quark = g_quark_try_string (path);

  for (guint64 i = MAX (revision, self->first_revision) - self->first_revision;
       i < self->entries->len; i++)
    {
      const Entry *entry = &g_array_index (self->entries, Entry, i);

      if (entry->path == quark)
        position = kiln_edit_move (&entry->edit, position);
    }
  return position;
}
