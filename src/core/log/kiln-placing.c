#include "config.h"

#include "core/log/kiln-placing.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/kiln-paths.h"
#include "core/log/kiln-line-fit.h"
#include "core/log/kiln-line-search.h"
#include "core/log/kiln-log-names.h"

/* A Name is what the log calls one of its files. */
typedef struct
{
  GPtrArray *texts; /* These are the KilnCodeTexts whose paths end most like the name. */
  KilnLineSearch *search;
  GPtrArray *items;

  gboolean is_drivers;
  gboolean is_header;          /* A header cannot be the host program's concatenation. */
  gboolean is_in_other_folder; /* Its folder is not the one that our file has in the program. */
  gboolean has_other_numbers;  /* One of its items is off. */
} Name;

/* A Proposal is the line that a placed neighbour on one side leads to. */
typedef struct
{
  const KilnCodeLine *line;
  gboolean is_sure; /* No line between the two can have gone or come. */
} Proposal;

/* An Item is a message that has a line in the log. */
typedef struct
{
  KilnLogEntry entry; /* This borrows its strings. */
  char *subject;
  KilnDiagnostic *diagnostic;
  Name *name;

  gboolean is_off; /* No file of its name has a line of its number that fits. */
  KilnLineHits candidates;
  const KilnCodeLine *line;
  const char *proof;
  Proposal proposals[2];
} Item;

typedef struct
{
  GPtrArray *texts;
  gboolean is_whole;
  guint n_root_parts;
  GHashTable *texts_by_base_name;
  GHashTable *names;
  KilnLineSearch *search;
} Placing;

static void
item_free (Item *self)
{
  g_free (self->subject);
  g_free (self);
}

static void
name_free (Name *self)
{
  g_ptr_array_unref (self->texts);
  kiln_line_search_free (self->search);
  g_ptr_array_unref (self->items);
  g_free (self);
}

/* Names */

static guint
count_parts (const char *name)
{
  g_auto (GStrv) parts = kiln_log_name_split (name);

  return g_strv_length (parts);
}

static char *
fold_base_name (const char *name)
{
  const char *base = name + strlen (name);

  while (base > name && base[-1] != '/' && base[-1] != '\\')
    base--;
  return g_ascii_strdown (base, -1);
}

static void
list_texts (Placing *self)
{
  g_autofree char *root = g_path_get_dirname (((KilnCodeText *) self->texts->pdata[0])->path);

  for (guint i = 0; i < self->texts->len; i++)
    {
      KilnCodeText *text = self->texts->pdata[i];
      g_autofree char *base = fold_base_name (text->path);
      GPtrArray *namesakes = g_hash_table_lookup (self->texts_by_base_name, base);

      if (namesakes == NULL)
        g_hash_table_insert (self->texts_by_base_name, g_strdup (base),
                             namesakes = g_ptr_array_new ());
      g_ptr_array_add (namesakes, text);

      while (strchr (root, '/') != NULL && kiln_path_below (text->path, root) == NULL)
        *strrchr (root, '/') = '\0';
    }
  self->n_root_parts = count_parts (root);
}

static void
find_named_texts (const Placing *self, const char *file, Name *name)
{
  g_autofree char *base = fold_base_name (file);
  GPtrArray *namesakes = g_hash_table_lookup (self->texts_by_base_name, base);
  guint best = 1;

  for (guint i = 0; namesakes != NULL && i < namesakes->len; i++)
    {
      KilnCodeText *text = namesakes->pdata[i];
      guint count = kiln_log_name_count_shared (file, text->path);

      if (count < best)
        continue;
      if (count > best)
        g_ptr_array_set_size (name->texts, 0);
      g_ptr_array_add (name->texts, text);
      best = count;
      name->is_in_other_folder =
          count < count_parts (file) && count + self->n_root_parts < count_parts (text->path);
    }
}

static Name *
ensure_name (Placing *self, const char *file)
{
  const char *key = file != NULL ? file : "";
  Name *name = g_hash_table_lookup (self->names, key);

  if (name != NULL)
    return name;

  name = g_new (Name, 1);
  *name = (Name){ g_ptr_array_new (), kiln_line_search_new (),
                  g_ptr_array_new_with_free_func ((GDestroyNotify) item_free),
                  kiln_log_name_is_drivers (file), kiln_path_is_header (key) };
  if (!kiln_log_name_is_input (file))
    find_named_texts (self, file, name);
  g_hash_table_insert (self->names, (char *) key, name);
  return name;
}

/* Searching */

static void
want (KilnLineSearch *search, const Item *item)
{
  const char *quote = item->entry.quote != NULL ? item->entry.quote : item->entry.next_line;

  if (quote != NULL)
    kiln_line_search_want_quote (search, quote);
  if (item->subject != NULL)
    kiln_line_search_want_word (search, item->subject, item->entry.position.column);
}

static void
add_item (Placing *self, const KilnLogEntry *entry, KilnDiagnostic *diagnostic)
{
  Name *name = ensure_name (self, entry->position.file);
  Item *item;

  if (name->is_drivers && name->texts->len == 0)
    return;

  item = g_new (Item, 1);
  *item = (Item){ *entry, kiln_message_dup_subject (entry->message), diagnostic, name };
  g_ptr_array_add (name->items, item);
  want (self->search, item);
  want (name->search, item);
}

static void
scan (KilnLineSearch *search, GPtrArray *texts)
{
  for (guint i = 0; i < texts->len; i++)
    kiln_line_search_scan (search, texts->pdata[i]);
}

/* Proofs */

static void
settle (Item *item, const KilnCodeLine *line, const char *proof)
{
  item->line = line;
  item->proof = proof;
}

/* Offers the line of the log's own number in each named text, if it fits. Returns how well the last
 * of them does. */
static KilnFit
offer_named_lines (Item *item)
{
  KilnFit last = KILN_FIT_IMPOSSIBLE;

  for (guint i = 0; i < item->name->texts->len; i++)
    {
      const KilnCodeLine *line =
          kiln_code_text_get_line (item->name->texts->pdata[i], item->entry.position.line);
      KilnFit fit = kiln_line_judge_fit (line, &item->entry);

      if (fit == KILN_FIT_IMPOSSIBLE)
        continue;
      kiln_line_hits_add (&item->candidates, line);
      last = fit;
    }
  return last;
}

static void
try_path (const Placing *self, Item *item)
{
  KilnLogEntry *entry = &item->entry;

  /* A log may have lost its carets. Then the program shows whether the next line is a quote. */
  if (entry->quote == NULL && entry->next_line != NULL &&
      kiln_line_search_get_quote (self->search, entry->next_line)->count > 0)
    entry->quote = entry->next_line;

  if (offer_named_lines (item) == KILN_FIT_CONFIRMED && item->candidates.count == 1)
    settle (item, item->candidates.last, "path");
  item->is_off = item->candidates.count == 0;
  item->name->has_other_numbers |= item->is_off;
}

static gboolean
has_name (const KilnCodeLine *line)
{
  for (guint i = 0; i < line->length; i++)
    if (g_ascii_isalpha (line->text[i]))
      return TRUE;
  return FALSE;
}

static void
try_quote (const Placing *self, Item *item)
{
  const Name *name = item->name;
  const KilnLineHits *in_file = kiln_line_search_get_quote (name->search, item->entry.quote);
  gboolean is_that_file =
      in_file->count > 0 &&
      (name->is_header ||
       kiln_code_text_get_line (in_file->last->owner, item->entry.position.line) != NULL);

  item->candidates =
      is_that_file ? *in_file : *kiln_line_search_get_quote (self->search, item->entry.quote);

  /* Any other header may have such a line too, and any text has a line such as “}”. */
  if (item->candidates.count == 1 && (is_that_file || (self->is_whole && !name->is_header)) &&
      has_name (item->candidates.last))
    settle (item, item->candidates.last, "quote");
}

static void
try_subject (const Placing *self, Item *item)
{
  const KilnLogPosition *position = &item->entry.position;
  KilnLineSearch *search =
      item->name->is_header || item->name->texts->len > 0 ? item->name->search : self->search;

  item->candidates = *kiln_line_search_get_word (search, item->subject, position->column);
  if (item->candidates.count == 0)
    item->candidates = *kiln_line_search_get_word (search, item->subject, 0);
  else if (item->candidates.count == 1 && item->candidates.last->number == position->line &&
           kiln_line_judge_fit (item->candidates.last, &item->entry) == KILN_FIT_CONFIRMED)
    settle (item, item->candidates.last, "word");
}

static void
try_the_rest (const Placing *self, Item *item)
{
  const Name *name = item->name;

  if (item->candidates.count == 1 && name->texts->len == 1 && !name->has_other_numbers &&
      !name->is_in_other_folder)
    settle (item, item->candidates.last, "path");
  if (item->candidates.count == 0 && item->entry.quote != NULL)
    try_quote (self, item);
  if (item->candidates.count == 0 && item->subject != NULL)
    try_subject (self, item);
}

/* Returns the line that is as far from that of @neighbour as the log says, if the log confirms it.
 */
static Proposal
follow_neighbour (const Item *item, const Item *neighbour)
{
  guint distance = item->entry.position.line - neighbour->entry.position.line;
  const KilnCodeLine *line =
      kiln_code_text_get_line (neighbour->line->owner, neighbour->line->number + distance);
  KilnFit fit = kiln_line_judge_fit (line, &item->entry);

  if (fit == KILN_FIT_IMPOSSIBLE || (fit == KILN_FIT_POSSIBLE && distance != 0))
    return (Proposal){ NULL };
  return (Proposal){ line, line->paragraph == neighbour->line->paragraph };
}

/* If both sides lead to one line, the text between them has kept its length. */
static const KilnCodeLine *
choose_proposal (const Proposal *above, const Proposal *below)
{
  if (above->line == below->line)
    return above->line;
  if (above->is_sure == below->is_sure)
    return NULL;
  return above->is_sure ? above->line : below->line;
}

static int
compare_items (gconstpointer a, gconstpointer b)
{
  guint x = (*(Item *const *) a)->entry.position.line;
  guint y = (*(Item *const *) b)->entry.position.line;

  return (x > y) - (x < y);
}

static void
try_neighbours (GPtrArray *items)
{
  g_ptr_array_sort (items, compare_items);
  for (guint side = 0; side < 2; side++)
    {
      const Item *neighbour = NULL;

      for (guint i = 0; i < items->len; i++)
        {
          Item *item = items->pdata[side == 0 ? i : items->len - 1 - i];

          if (item->line != NULL)
            neighbour = item;
          else if (neighbour != NULL)
            item->proposals[side] = follow_neighbour (item, neighbour);
        }
    }

  for (guint i = 0; i < items->len; i++)
    {
      Item *item = items->pdata[i];

      if (item->line == NULL)
        settle (item, choose_proposal (&item->proposals[0], &item->proposals[1]), "neighbour");
    }
}

/* Results */

static KilnDiagnostic *
make_note (const Item *item, const KilnCodeLine *line)
{
  /* Translators: “it” is an error, and this follows one of the places where it may be */
  KilnDiagnostic *note = kiln_diagnostic_new (KILN_SEVERITY_NOTE, _ ("it may be here"));

  kiln_code_line_place (line, kiln_line_find_column (line, &item->entry), note);
  return note;
}

static void
apply (const Item *item)
{
  KilnDiagnostic *diagnostic = item->diagnostic;

  if (item->line == NULL)
    {
      diagnostic->n_candidates = item->candidates.count;
      diagnostic->candidates = kiln_diagnostic_array_new ();
      for (guint i = 0; i < MIN (item->candidates.count, KILN_MAX_CANDIDATES); i++)
        g_ptr_array_add (diagnostic->candidates, make_note (item, item->candidates.lines[i]));
      return;
    }

  diagnostic->placed_by = item->proof;
  if (diagnostic->place.path == NULL)
    {
      kiln_code_line_place (item->line, kiln_line_find_column (item->line, &item->entry),
                            diagnostic);
    }
  else
    {
      g_autoptr (KilnDiagnostic) note = make_note (item, item->line);

      diagnostic->original = note->place;
      note->place.path = NULL;
    }
}

static gboolean
is_lacking (const Placing *self, const Item *item)
{
  if (item->line != NULL || item->entry.severity == KILN_SEVERITY_NOTE)
    return FALSE;
  if (item->entry.quote != NULL)
    return kiln_line_search_get_quote (self->search, item->entry.quote)->count == 0;
  return item->name->texts->len > 0 && item->is_off;
}

/* Returns whether the program lacks one of the lines. */
static gboolean
place_items (const Placing *self, Name *name)
{
  gboolean lacks_line = FALSE;

  scan (name->search, name->texts);
  for (guint i = 0; i < name->items->len; i++)
    try_path (self, name->items->pdata[i]);
  for (guint i = 0; i < name->items->len; i++)
    if (((Item *) name->items->pdata[i])->line == NULL)
      try_the_rest (self, name->items->pdata[i]);
  try_neighbours (name->items);

  for (guint i = 0; i < name->items->len; i++)
    {
      apply (name->items->pdata[i]);
      lacks_line |= is_lacking (self, name->items->pdata[i]);
    }
  return lacks_line && self->is_whole;
}

gboolean
kiln_place_in_program (GArray *entries, GPtrArray *diagnostics, GPtrArray *texts, gboolean is_whole)
{
  g_autoptr (GHashTable) texts_by_base_name =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) names =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) name_free);
  Placing self = { texts, is_whole, 0, texts_by_base_name, names };
  gboolean lacks_line = FALSE;
  GHashTableIter iter;
  gpointer name;

  if (texts->len == 0)
    return FALSE;

  self.search = kiln_line_search_new ();
  list_texts (&self);
  for (guint i = 0; i < entries->len; i++)
    if (g_array_index (entries, KilnLogEntry, i).position.line > 0)
      add_item (&self, &g_array_index (entries, KilnLogEntry, i), diagnostics->pdata[i]);

  scan (self.search, texts);
  for (g_hash_table_iter_init (&iter, names); g_hash_table_iter_next (&iter, NULL, &name);)
    lacks_line |= place_items (&self, name);
  kiln_line_search_free (self.search);
  return lacks_line;
}
