#include "ui/documents/kiln-document-list.h"

typedef struct
{
  KilnDocument *document;
  char *path; /* as the unsaved texts know it */
} Entry;

struct _KilnDocumentList
{
  GObject parent_instance;

  GPtrArray *entries;
  GHashTable *by_path; /* This maps the path of each entry to its KilnDocument. */
  KilnUnsavedTexts *texts;
};

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (KilnDocumentList,
                               kiln_document_list,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

enum
{
  EDITED,
  RENAMED,
  CLOSED,
  REVEAL,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void
entry_free (Entry *entry)
{
  g_object_unref (entry->document);
  g_free (entry->path);
  g_free (entry);
}

static Entry *
get_entry (KilnDocumentList *self, guint index)
{
  return g_ptr_array_index (self->entries, index);
}

static guint
get_index (KilnDocumentList *self, KilnDocument *document)
{
  guint index = 0;

  while (get_entry (self, index)->document != document)
    index++;
  return index;
}

static GBytes *
dup_unsaved_text (gpointer document)
{
  if (!kiln_document_is_modified (document) && !kiln_document_is_untitled (document))
    return NULL;
  return kiln_document_dup_contents (document);
}

static void
on_modified_changed (KilnDocumentList *self, KilnDocument *document)
{
  kiln_unsaved_texts_invalidate (self->texts, get_entry (self, get_index (self, document))->path);
}

static void
on_edited (KilnDocumentList *self, const KilnEdit *edit, KilnDocument *document)
{
  kiln_unsaved_texts_note_edit (self->texts, kiln_document_get_path (document), edit);
  g_signal_emit (self, signals[EDITED], 0, document, edit);
}

/* Another document may have taken the @path meanwhile. */
static void
unlist (KilnDocumentList *self, const char *path, KilnDocument *document)
{
  if (kiln_document_list_find (self, path) == document)
    g_hash_table_remove (self->by_path, path);
}

static void
on_path_changed (KilnDocumentList *self, GParamSpec *pspec, KilnDocument *document)
{
  Entry *entry = get_entry (self, get_index (self, document));
  g_autofree char *old_path = entry->path;

  entry->path = g_strdup (kiln_document_get_path (document));
  unlist (self, old_path, document);
  g_hash_table_insert (self->by_path, g_strdup (entry->path), document);
  kiln_unsaved_texts_move (self->texts, old_path, entry->path);
  g_signal_emit (self, signals[RENAMED], 0, document, old_path);
}

static GType
get_item_type (GListModel *model)
{
  return KILN_TYPE_DOCUMENT;
}

static guint
get_n_items (GListModel *model)
{
  return KILN_DOCUMENT_LIST (model)->entries->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  KilnDocumentList *self = KILN_DOCUMENT_LIST (model);

  return position < self->entries->len ? g_object_ref (get_entry (self, position)->document) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void
kiln_document_list_finalize (GObject *object)
{
  KilnDocumentList *self = KILN_DOCUMENT_LIST (object);

  g_hash_table_unref (self->by_path);
  g_ptr_array_unref (self->entries);
  g_object_unref (self->texts);

  G_OBJECT_CLASS (kiln_document_list_parent_class)->finalize (object);
}

static void
kiln_document_list_class_init (KilnDocumentListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_document_list_finalize;

  signals[EDITED] = g_signal_new ("edited", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 2, KILN_TYPE_DOCUMENT, G_TYPE_POINTER);
  signals[RENAMED] = g_signal_new ("renamed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 2, KILN_TYPE_DOCUMENT, G_TYPE_STRING);
  signals[CLOSED] = g_signal_new ("closed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 1, KILN_TYPE_DOCUMENT);
  signals[REVEAL] = g_signal_new ("reveal", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 2, KILN_TYPE_DOCUMENT, G_TYPE_POINTER);
}

static void
kiln_document_list_init (KilnDocumentList *self)
{
  self->entries = g_ptr_array_new_with_free_func ((GDestroyNotify) entry_free);
  self->by_path = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->texts = kiln_unsaved_texts_new ();
}

KilnDocumentList *
kiln_document_list_new (void)
{
  return g_object_new (KILN_TYPE_DOCUMENT_LIST, NULL);
}

void
kiln_document_list_add (KilnDocumentList *self, KilnDocument *document)
{
  Entry *entry;

  g_return_if_fail (kiln_document_list_find (self, kiln_document_get_path (document)) == NULL);

  entry = g_new0 (Entry, 1);
  entry->document = g_object_ref (document);
  entry->path = g_strdup (kiln_document_get_path (document));
  kiln_unsaved_texts_add (self->texts, entry->path, dup_unsaved_text, g_object_ref (document),
                          g_object_unref);
  g_ptr_array_add (self->entries, entry);
  g_hash_table_insert (self->by_path, g_strdup (entry->path), document);

  g_signal_connect_object (document, "edited", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "modified-changed", G_CALLBACK (on_modified_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "notify::path", G_CALLBACK (on_path_changed), self,
                           G_CONNECT_SWAPPED);
  g_list_model_items_changed (G_LIST_MODEL (self), self->entries->len - 1, 0, 1);
}

void
kiln_document_list_remove (KilnDocumentList *self, KilnDocument *document)
{
  guint index = get_index (self, document);
  Entry *entry = g_ptr_array_steal_index (self->entries, index);

  g_signal_handlers_disconnect_by_data (document, self);
  unlist (self, entry->path, document);
  kiln_unsaved_texts_remove (self->texts, entry->path);
  g_list_model_items_changed (G_LIST_MODEL (self), index, 1, 0);
  g_signal_emit (self, signals[CLOSED], 0, document);
  entry_free (entry);
}

KilnDocument *
kiln_document_list_find (KilnDocumentList *self, const char *path)
{
  return g_hash_table_lookup (self->by_path, path);
}

void
kiln_document_list_reveal (KilnDocumentList *self, KilnDocument *document, KilnPosition position)
{
  g_signal_emit (self, signals[REVEAL], 0, document, &position);
}

KilnUnsavedTexts *
kiln_document_list_get_texts (KilnDocumentList *self)
{
  return self->texts;
}
