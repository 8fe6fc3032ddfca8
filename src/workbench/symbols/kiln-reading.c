#include "config.h"

#include "workbench/symbols/kiln-reading.h"

#include <glib/gi18n.h>

#include "workbench/symbols/kiln-words.h"

static void
drop_words (gpointer words)
{
  if (words != NULL)
    g_array_unref (words);
}

static void
drop_answer (gpointer answer)
{
  if (answer != NULL)
    kiln_answer_unref (answer);
}

KilnReading *
kiln_reading_new_renamed (KilnScope *scope,
                          const char *name,
                          const char *old_name,
                          GPtrArray *texts)
{
  KilnReading *self = g_new (KilnReading, 1);

  *self = (KilnReading){ kiln_scope_ref (scope),
                         g_strdup (name),
                         g_strdup (old_name),
                         texts,
                         g_ptr_array_new_with_free_func (drop_words),
                         g_ptr_array_new_with_free_func (drop_answer) };
  g_ptr_array_set_size (texts, scope->files->len);
  g_ptr_array_set_size (self->answers, scope->programs->len);
  for (guint i = 0; i < scope->files->len; i++)
    {
      const KilnScopeFile *file = scope->files->pdata[i];

      g_ptr_array_add (self->words,
                       file->role != KILN_SCOPE_PROJECT
                           ? kiln_words_find (file->path, kiln_reading_get_text (self, file), name)
                           : NULL);
    }
  return self;
}

KilnReading *
kiln_reading_new (KilnScope *scope, const char *name)
{
  return kiln_reading_new_renamed (scope, name, NULL, g_ptr_array_new ());
}

void
kiln_reading_free (KilnReading *self)
{
  g_ptr_array_unref (self->answers);
  g_ptr_array_unref (self->words);
  g_ptr_array_unref (self->texts);
  g_free (self->old_name);
  g_free (self->name);
  kiln_scope_unref (self->scope);
  g_free (self);
}

const char *
kiln_reading_get_text (const KilnReading *self, const KilnScopeFile *file)
{
  return self->texts->pdata[file->index] != NULL ? self->texts->pdata[file->index] : file->text;
}

static gboolean
is_about_macro (const KilnOption *option, const char *name)
{
  g_autofree char *macro = kiln_option_dup_macro_name (option);

  return macro != NULL && g_strcmp0 (macro, name) == 0;
}

gboolean
kiln_scope_program_defines (const KilnScopeProgram *program, const char *name)
{
  for (guint i = 0; i < kiln_options_get_length (program->options); i++)
    if (kiln_options_get (program->options, i)->kind == KILN_OPTION_DEFINE &&
        is_about_macro (kiln_options_get (program->options, i), name))
      return TRUE;
  return FALSE;
}

static KilnOptions *
dup_options (KilnReading *self, const KilnScopeProgram *program)
{
  KilnOptions *options = kiln_options_new ();

  for (guint i = 0; i < kiln_options_get_length (program->options); i++)
    {
      const KilnOption *option = kiln_options_get (program->options, i);
      g_autofree char *value =
          is_about_macro (option, self->old_name)
              ? g_strconcat (self->name, option->value + strlen (self->old_name), NULL)
              : g_strdup (option->value);

      kiln_options_add (options, option->kind, value, NULL);
    }
  return options;
}

/* clang gets every text from here, so that its positions are in the very texts that were lexed. */
static GVariant *
new_request (KilnReading *self, const KilnScopeProgram *program, KilnPlace place)
{
  g_autoptr (KilnOptions) options = dup_options (self, program);
  g_autoptr (GHashTable) texts =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_bytes_unref);

  for (char **path = program->paths; *path != NULL; path++)
    {
      const KilnScopeFile *file = kiln_scope_find_file (self->scope, *path);
      const char *text = file != NULL ? kiln_reading_get_text (self, file) : NULL;

      if (text != NULL)
        g_hash_table_insert (texts, *path, g_bytes_new_static (text, strlen (text)));
      if (text != NULL && g_str_equal (file->path, place.path))
        place.path = *path;
    }
  return kiln_request_new (KILN_QUESTION_USES,
                           &(KilnSubject){ program->sources[0], options, self->scope->device, texts,
                                           (const char *const *) program->sources },
                           place);
}

/* Returns a place at which @program has the name, or one without a path if it is not to be asked.
 */
static KilnPlace
find_place (KilnReading *self, const KilnScopeProgram *program, GHashTable *files)
{
  gboolean is_wanted = files == NULL;
  KilnPlace place = { NULL };

  for (guint i = 0; i < program->files->len; i++)
    {
      const KilnScopeFile *file = program->files->pdata[i];
      const GArray *words = self->words->pdata[file->index];

      is_wanted = is_wanted || g_hash_table_contains (files, file);
      for (guint j = 0; words != NULL && j < words->len && place.path == NULL; j++)
        {
          const KilnWord *word = &g_array_index (words, KilnWord, j);

          if (word->context < KILN_CONTEXT_COMMENT)
            place = (KilnPlace){ file->path, word->position.line, word->position.character };
        }
    }
  return is_wanted ? place : (KilnPlace){ NULL };
}

gboolean
kiln_reading_ask (KilnReading *self,
                  KilnClangPool *pool,
                  GHashTable *files,
                  guint *n_asked,
                  GCancellable *cancellable,
                  GError **error)
{
  g_autoptr (GPtrArray) requests =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);
  g_autoptr (GArray) asked = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GPtrArray) answers = NULL;
  GPtrArray *programs = self->scope->programs;
  guint failed;

  for (guint i = 0; i < programs->len; i++)
    {
      KilnPlace place = find_place (self, programs->pdata[i], files);

      if (self->answers->pdata[i] == NULL && place.path != NULL)
        {
          g_ptr_array_add (requests, new_request (self, programs->pdata[i], place));
          g_array_append_val (asked, i);
        }
    }

  answers = kiln_clang_pool_ask (pool, requests, &failed, cancellable, error);
  if (answers == NULL)
    {
      const KilnScopeProgram *program = programs->pdata[g_array_index (asked, guint, failed)];

      g_prefix_error (error, _ ("clang could not read %s: "), program->name);
      return FALSE;
    }
  for (guint i = 0; i < asked->len; i++)
    self->answers->pdata[g_array_index (asked, guint, i)] = kiln_answer_ref (answers->pdata[i]);
  *n_asked = asked->len;
  return TRUE;
}
