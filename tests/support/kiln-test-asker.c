#include "kiln-test-asker.h"

KilnTestAsker *
kiln_test_asker_new (const char *options)
{
  KilnTestAsker *self = g_new0 (KilnTestAsker, 1);

  self->folder = kiln_test_folder_new ();
  self->assistant = kiln_assistant_new ();
  g_assert_nonnull (self->assistant);
  kiln_assistant_set_timeout (self->assistant, 120);
  self->options = kiln_options_new ();
  g_assert_true (kiln_options_parse (self->options, options, self->folder->path, NULL));

  self->subject.entry = kiln_test_folder_get (self->folder, "main.cl");
  self->subject.options = self->options;
  self->subject.unsaved =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_bytes_unref);
  self->location = (KilnPlace){ self->subject.entry, 1, 1 };
  return self;
}

void
kiln_test_asker_free (KilnTestAsker *self)
{
  g_clear_object (&self->assistant);
  g_hash_table_unref (self->subject.unsaved);
  kiln_options_free (self->options);
  kiln_test_folder_free (self->folder);
  g_free (self);
}

void
kiln_test_asker_type (KilnTestAsker *self, const char *name, const char *text)
{
  const char *path = kiln_test_folder_get (self->folder, name);
  const char *mark = strchr (text, '$');
  GString *contents = g_string_new (text);

  if (mark != NULL)
    {
      self->location = (KilnPlace){ path, 1, 1 };
      for (const char *p = text; p < mark; p = g_utf8_next_char (p))
        {
          self->location.line += *p == '\n';
          self->location.character = *p == '\n' ? 1 : self->location.character + 1;
        }
      g_string_erase (contents, mark - text, 1);
    }
  g_hash_table_insert (self->subject.unsaved, (char *) path, g_string_free_to_bytes (contents));
}

void
kiln_test_asker_start (KilnTestAsker *self, KilnQuestion question, GAsyncResult **result)
{
  kiln_assistant_ask_async (self->assistant, question, &self->subject, self->location, NULL,
                            kiln_test_store_result, result);
}

KilnAnswer *
kiln_test_finish_asking (GAsyncResult **result, GError **error)
{
  KilnAnswer *answer = kiln_assistant_ask_finish (kiln_test_await_result (result), error);

  g_clear_object (result);
  return answer;
}

KilnAnswer *
kiln_test_asker_ask (KilnTestAsker *self, KilnQuestion question, const char *main)
{
  g_autoptr (GError) error = NULL;
  GAsyncResult *result = NULL;
  KilnAnswer *answer;

  if (main != NULL)
    kiln_test_asker_type (self, "main.cl", main);
  kiln_test_asker_start (self, question, &result);
  answer = kiln_test_finish_asking (&result, &error);
  g_assert_no_error (error);
  return answer;
}

const KilnSymbol *
kiln_test_find_symbol (const KilnAnswer *answer, const char *name)
{
  const KilnSymbol *found = NULL;

  for (guint i = 0; i < answer->symbols->len; i++)
    if (g_str_equal (kiln_answer_get_symbol (answer, i)->name, name))
      {
        g_assert_null (found);
        found = kiln_answer_get_symbol (answer, i);
      }
  return found;
}
