#include "kiln-test-texts.h"

#include "kiln-test-bench.h"

struct _KilnTestTexts
{
  GHashTable *texts; /* This maps paths to what a save would write. */
};

static GHashTable *
new_table (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

KilnTestTexts *
kiln_test_texts_new (void)
{
  KilnTestTexts *self = g_new (KilnTestTexts, 1);

  self->texts = new_table ();
  return self;
}

void
kiln_test_texts_free (KilnTestTexts *self)
{
  g_hash_table_unref (self->texts);
  g_free (self);
}

void
kiln_test_texts_give_up (KilnTestTexts *self, KilnDocument *document)
{
  g_hash_table_remove (self->texts, kiln_document_get_path (document));
}

static void
assert_is_in_file (gpointer path, gpointer text, gpointer unused)
{
  kiln_test_assert_file (path, text);
}

void
kiln_test_texts_check (KilnTestTexts *self, KilnDocumentList *documents, gboolean may_be_edited)
{
  g_autoptr (GHashTable) earlier = g_steal_pointer (&self->texts);

  self->texts = new_table ();
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (documents)); i++)
    {
      g_autoptr (KilnDocument) document = g_list_model_get_item (G_LIST_MODEL (documents), i);
      g_autoptr (GBytes) contents = kiln_document_dup_contents (document);
      char *path = (char *) kiln_document_get_path (document);
      g_autofree char *text =
          g_strndup (g_bytes_get_size (contents) > 0 ? g_bytes_get_data (contents, NULL) : "",
                     g_bytes_get_size (contents));

      if (!may_be_edited && g_hash_table_contains (earlier, path))
        g_assert_cmpstr (text, ==, g_hash_table_lookup (earlier, path));
      g_hash_table_remove (earlier, path);

      if (!kiln_document_is_untitled (document) && !kiln_document_is_modified (document))
        kiln_test_assert_file (path, text);
      if (!kiln_document_is_untitled (document) || kiln_document_is_modified (document))
        g_hash_table_insert (self->texts, g_strdup (path), g_steal_pointer (&text));
    }
  g_hash_table_foreach (earlier, assert_is_in_file, NULL);
}
