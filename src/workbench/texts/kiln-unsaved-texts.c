#include "workbench/texts/kiln-unsaved-texts.h"

typedef struct
{
  KilnTextFunc func;
  gpointer owner;
  GDestroyNotify free_owner;
  gboolean is_known_to_cooker;
} Text;

struct _KilnUnsavedTexts
{
  GObject parent_instance;

  GHashTable *texts; /* Text by path */
  KilnEditLog *edit_log;
  KilnCooker *cooker;
};

G_DEFINE_FINAL_TYPE (KilnUnsavedTexts, kiln_unsaved_texts, G_TYPE_OBJECT)

enum
{
  EDITED,
  DROPPED,
  MOVED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void
text_free (gpointer data)
{
  Text *text = data;

  if (text->free_owner != NULL)
    text->free_owner (text->owner);
  g_free (text);
}

static void
kiln_unsaved_texts_finalize (GObject *object)
{
  KilnUnsavedTexts *self = KILN_UNSAVED_TEXTS (object);

  g_hash_table_unref (self->texts);
  kiln_edit_log_free (self->edit_log);
  g_object_unref (self->cooker);

  G_OBJECT_CLASS (kiln_unsaved_texts_parent_class)->finalize (object);
}

static void
kiln_unsaved_texts_class_init (KilnUnsavedTextsClass *klass)
{
  GType type = G_TYPE_FROM_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_unsaved_texts_finalize;

  signals[EDITED] = g_signal_new ("edited", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_POINTER);
  signals[DROPPED] = g_signal_new ("dropped", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[MOVED] =
      g_signal_new ("moved", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_unsaved_texts_init (KilnUnsavedTexts *self)
{
  self->texts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, text_free);
  self->edit_log = kiln_edit_log_new ();
  self->cooker = kiln_cooker_new ();
}

KilnUnsavedTexts *
kiln_unsaved_texts_new (void)
{
  return g_object_new (KILN_TYPE_UNSAVED_TEXTS, NULL);
}

void
kiln_unsaved_texts_add (KilnUnsavedTexts *self,
                        const char *path,
                        KilnTextFunc func,
                        gpointer owner,
                        GDestroyNotify free_owner)
{
  Text text = { func, owner, free_owner };

  g_hash_table_insert (self->texts, g_strdup (path), g_memdup2 (&text, sizeof text));
}

void
kiln_unsaved_texts_move (KilnUnsavedTexts *self, const char *old_path, const char *path)
{
  g_autofree char *key = NULL;
  Text *text;

  if (!g_hash_table_steal_extended (self->texts, old_path, (gpointer *) &key, (gpointer *) &text))
    g_return_if_reached ();

  text->is_known_to_cooker = FALSE;
  g_hash_table_insert (self->texts, g_strdup (path), text);
  kiln_cooker_set_unsaved (self->cooker, old_path, NULL);
  g_signal_emit (self, signals[MOVED], 0);
}

void
kiln_unsaved_texts_remove (KilnUnsavedTexts *self, const char *path)
{
  const Text *text = g_hash_table_lookup (self->texts, path);
  g_autoptr (GBytes) unsaved = NULL;

  g_return_if_fail (text != NULL);

  unsaved = text->func (text->owner);
  g_hash_table_remove (self->texts, path);
  kiln_cooker_set_unsaved (self->cooker, path, NULL);
  if (unsaved != NULL)
    g_signal_emit (self, signals[DROPPED], 0, path);
}

void
kiln_unsaved_texts_invalidate (KilnUnsavedTexts *self, const char *path)
{
  Text *text = g_hash_table_lookup (self->texts, path);

  g_return_if_fail (text != NULL);

  text->is_known_to_cooker = FALSE;
}

void
kiln_unsaved_texts_note_edit (KilnUnsavedTexts *self, const char *path, const KilnEdit *edit)
{
  kiln_unsaved_texts_invalidate (self, path);
  kiln_edit_log_add (self->edit_log, path, edit);
  g_signal_emit (self, signals[EDITED], 0, path, edit);
}

KilnEditLog *
kiln_unsaved_texts_get_edit_log (KilnUnsavedTexts *self)
{
  return self->edit_log;
}

static void
tell_cooker (gpointer path, gpointer value, gpointer cooker)
{
  Text *text = value;
  g_autoptr (GBytes) contents = NULL;

  if (text->is_known_to_cooker)
    return;

  contents = text->func (text->owner);
  kiln_cooker_set_unsaved (cooker, path, contents);
  text->is_known_to_cooker = TRUE;
}

KilnCooker *
kiln_unsaved_texts_prepare_cooker (KilnUnsavedTexts *self)
{
  g_hash_table_foreach (self->texts, tell_cooker, self->cooker);
  return self->cooker;
}

static void
add_to_snapshot (gpointer path, gpointer value, gpointer snapshot)
{
  const Text *text = value;

  g_hash_table_insert (snapshot, g_strdup (path), text->func (text->owner));
}

GHashTable *
kiln_unsaved_texts_dup_snapshot (KilnUnsavedTexts *self)
{
  GHashTable *snapshot =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);

  g_hash_table_foreach (self->texts, add_to_snapshot, snapshot);
  return snapshot;
}
