#include "core/source/kiln-host-file.h"

#include <string.h>

typedef struct
{
  guint bracket;
  guint after; /* @after is set for an opening bracket that is closed. */
  guint previous_use;
  guint next_use;
  guint n_mentions; /* This many strings up to here mention a kernel. */
} Links;

static Links *
get_links (KilnHostFile *self, guint index)
{
  return &g_array_index (self->links, Links, index < self->links->len ? index : 0);
}

static void
link_use (KilnHostFile *self, guint index, GHashTable *last_uses)
{
  const KilnHostToken *token = kiln_host_file_get (self, index);
  char *word = g_strndup (token->start, token->end - token->start);
  guint previous = GPOINTER_TO_UINT (g_hash_table_lookup (last_uses, word));

  g_hash_table_insert (last_uses, word, GUINT_TO_POINTER (index));
  get_links (self, index)->previous_use = previous;
  if (previous != 0)
    get_links (self, previous)->next_use = index;
}

static gboolean
mentions_kernel (const KilnHostToken *token)
{
  return token->kind == KILN_HOST_INCLUDE ||
         (token->kind == KILN_HOST_STRING &&
          memmem (token->body, token->body_end - token->body, "kernel", strlen ("kernel")) != NULL);
}

static void
link_tokens (KilnHostFile *self)
{
  g_autoptr (GHashTable) last_uses = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint bracket = 0;

  g_array_set_size (self->links, self->tokens->len);
  for (guint i = 1; i < self->tokens->len; i++)
    {
      const KilnHostToken *token = kiln_host_file_get (self, i);

      get_links (self, i)->bracket = bracket;
      get_links (self, i)->n_mentions =
          get_links (self, i - 1)->n_mentions + mentions_kernel (token);
      if (kiln_host_file_is_kind (self, i, KILN_HOST_WORD))
        {
          link_use (self, i, last_uses);
        }
      else if (kiln_host_file_is (self, i, "( [ {"))
        {
          bracket = i;
        }
      else if (bracket != 0 && kiln_host_file_is (self, i, ") ] }"))
        {
          get_links (self, bracket)->after = i + 1;
          bracket = get_links (self, bracket)->bracket;
        }
    }
}

KilnHostFile *
kiln_host_file_new (const KilnHostLanguage *language, GBytes *text)
{
  KilnHostFile *self = g_new0 (KilnHostFile, 1);
  KilnHostLexer lexer;
  KilnHostToken token;

  self->language = language;
  self->text = g_bytes_ref (text);
  self->tokens = g_array_new (FALSE, TRUE, sizeof (KilnHostToken));
  self->links = g_array_new (FALSE, TRUE, sizeof (Links));

  g_array_set_size (self->tokens, 1);
  kiln_host_lexer_init (&lexer, language, g_bytes_get_data (text, NULL));
  while ((token = kiln_host_lexer_next (&lexer)).kind != KILN_HOST_END)
    g_array_append_val (self->tokens, token);
  link_tokens (self);
  return self;
}

void
kiln_host_file_free (KilnHostFile *self)
{
  g_bytes_unref (self->text);
  g_array_unref (self->tokens);
  g_array_unref (self->links);
  g_free (self);
}

const KilnHostToken *
kiln_host_file_get (KilnHostFile *self, guint index)
{
  return &g_array_index (self->tokens, KilnHostToken, index < self->tokens->len ? index : 0);
}

gboolean
kiln_host_file_is (KilnHostFile *self, guint index, const char *list)
{
  return kiln_host_token_is (kiln_host_file_get (self, index), list);
}

gboolean
kiln_host_file_is_kind (KilnHostFile *self, guint index, KilnHostTokenKind kind)
{
  return kiln_host_file_get (self, index)->kind == kind;
}

guint
kiln_host_file_skip (KilnHostFile *self, guint index)
{
  return MAX (get_links (self, index)->after, index + 1);
}

gboolean
kiln_host_file_mentions_kernel (KilnHostFile *self, guint start, guint end)
{
  return get_links (self, end - 1)->n_mentions > get_links (self, start - 1)->n_mentions;
}

guint
kiln_host_file_get_bracket (KilnHostFile *self, guint index)
{
  return get_links (self, index)->bracket;
}

guint
kiln_host_file_get_next_use (KilnHostFile *self, guint index)
{
  return get_links (self, index)->next_use;
}

guint
kiln_host_file_get_previous_use (KilnHostFile *self, guint index)
{
  return get_links (self, index)->previous_use;
}
