#include "helpers/assist/kiln-handlers.h"
#include "helpers/assist/kiln-spelling.h"

#define FLAGS (CXCodeComplete_IncludeMacros | CXCodeComplete_IncludeBriefComments)
#define KEYWORD_RANK 40

/* These are the words of OpenCL C that clang does not offer. */
static const char *const keywords[] = {
  "__constant",  "__global",        "__kernel",  "__local",         "__private",
  "__read_only", "__write_only",    "bool",      "constant",        "event_t",
  "false",       "global",          "half",      "image1d_array_t", "image1d_buffer_t",
  "image1d_t",   "image2d_array_t", "image2d_t", "image3d_t",       "kernel",
  "local",       "private",         "read_only", "sampler_t",       "true",
  "vec_step",    "write_only",
};

typedef struct
{
  KilnUnit *unit;
  KilnReply *reply;
  const char *word;
  gboolean exact;
  GHashTable *offered;
} Search;

/* The editor narrows the list as the user types and erases, so only the first letter counts here.
 * It must start the name or one of its parts. */
static gboolean
matches (const Search *self, const char *name)
{
  const char *part = name;

  if (self->exact)
    return g_str_equal (name, self->word);
  if (self->word[0] == '_' || (name[0] == '_' && name[1] == '_'))
    return self->word[0] == name[0];

  while (self->word[0] != '\0' && g_ascii_strncasecmp (part, self->word, 1) != 0)
    {
      part = strchr (part, '_');
      if (part == NULL)
        return FALSE;
      part++;
    }
  return TRUE;
}

static gboolean
claim (Search *self, const char *name)
{
  return matches (self, name) && g_hash_table_add (self->offered, g_strdup (name));
}

/* Most of the many thousand results do not match, and are not worth a copy. */
static char *
dup_matching_name (const Search *self, CXCompletionString string)
{
  for (guint i = 0; i < clang_getNumCompletionChunks (string); i++)
    if (clang_getCompletionChunkKind (string, i) == CXCompletionChunk_TypedText)
      {
        CXString text = clang_getCompletionChunkText (string, i);

        if (matches (self, clang_getCString (text)))
          return kiln_clang_take_string (text);
        clang_disposeString (text);
        break;
      }
  return NULL;
}

static char *
dup_signature (CXCompletionString string)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < clang_getNumCompletionChunks (string); i++)
    {
      g_autofree char *chunk = kiln_clang_take_string (clang_getCompletionChunkText (string, i));

      g_string_append (text, chunk);
      if (clang_getCompletionChunkKind (string, i) == CXCompletionChunk_ResultType)
        g_string_append_c (text, ' ');
    }
  kiln_tidy_types (text);
  g_string_replace (text, "* ", "*", 0);
  return g_string_free (text, FALSE);
}

static void
offer_result (Search *self, const CXCompletionResult *result)
{
  g_autofree char *name = dup_matching_name (self, result->CompletionString);
  g_autofree char *signature = NULL;
  g_autofree char *comment = NULL;
  KilnSymbolKind kind = kiln_classify (result->CursorKind);

  if (name == NULL)
    return;

  /* clang declares the overloads of a built-in once the program uses it. */
  if (kind == KILN_SYMBOL_FUNCTION &&
      g_hash_table_contains (kiln_builtins_get (self->unit->builtins), name))
    return;
  if (!claim (self, name))
    return;

  signature = kind != KILN_SYMBOL_KEYWORD ? dup_signature (result->CompletionString) : NULL;
  comment = kiln_clang_take_string (clang_getCompletionBriefComment (result->CompletionString));
  kiln_reply_add_symbol (self->reply,
                         &(KilnFacts){ kind, clang_getCompletionPriority (result->CompletionString),
                                       name, (const char *[]){ signature, NULL }, NULL, comment });
}

static void
offer_builtins (Search *self)
{
  GHashTableIter iter;
  gpointer name, symbol;

  g_hash_table_iter_init (&iter, kiln_builtins_get (self->unit->builtins));
  while (g_hash_table_iter_next (&iter, &name, &symbol))
    if (claim (self, name))
      kiln_reply_add_symbol (self->reply, symbol);
}

static void
offer_keywords (Search *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (keywords); i++)
    if (claim (self, keywords[i]))
      kiln_reply_add_symbol (self->reply,
                             &(KilnFacts){ KILN_SYMBOL_KEYWORD, KEYWORD_RANK, keywords[i] });
}

static void
search (KilnUnit *unit, const KilnClangSpot *spot, gboolean exact, KilnReply *reply)
{
  KilnClangSpot start = kiln_clang_spot_get_word_start (spot);
  g_autofree char *word = g_strndup (start.at, spot->at - start.at);
  g_autoptr (GHashTable) offered = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (CXCodeCompleteResults) results = kiln_unit_complete (unit, &start, FLAGS);
  Search self = { unit, reply, word, exact, offered };
  gboolean after_dot = start.at > start.line_start && start.at[-1] == '.';
  guint64 contexts;

  if (results == NULL)
    return;

  for (guint i = 0; i < results->NumResults; i++)
    if (!after_dot || results->Results[i].CursorKind == CXCursor_FieldDecl)
      offer_result (&self, &results->Results[i]);

  contexts = clang_codeCompleteGetContexts (results);
  if (after_dot && g_hash_table_size (offered) == 0)
    {
      start.at--;
      kiln_complete_components (unit, &start, reply);
    }
  if (!after_dot && (contexts & CXCompletionContext_AnyValue) != 0)
    offer_builtins (&self);
  if (!after_dot && (contexts & (CXCompletionContext_AnyType | CXCompletionContext_AnyValue)) != 0)
    offer_keywords (&self);
}

void
kiln_complete (KilnUnit *unit, const KilnClangSpot *spot, KilnReply *reply)
{
  if (!kiln_complete_header_names (unit, spot, reply))
    search (unit, spot, FALSE, reply);
}

void
kiln_find_callee (KilnUnit *unit, const KilnClangSpot *spot, KilnReply *reply)
{
  search (unit, spot, TRUE, reply);
}
