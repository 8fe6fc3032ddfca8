#include "core/reduce/kiln-shrinker.h"

#include <string.h>

#include "core/kiln-memory.h"
#include "core/kiln-regex.h"
#include "core/reduce/kiln-cuts.h"
#include "core/reduce/kiln-layout.h"
#include "core/reduce/kiln-slice.h"

/* This matches a word of a verbatim string, with the value that a lone -D or the like takes. */
#define VERBATIM_WORD "(?:-[DUI]\\s+)?(?:\"[^\"]*\"|\\S)+"

struct _KilnShrinker
{
  KilnOracle oracle;
  gpointer user_data;
  GCancellable *cancellable;

  char *text;
  KilnOptions *options;

  gboolean keeps_returns;
  gboolean may_lay_out; /* The failure survives losing the comments and the layout. */
  GHashTable *verdicts; /* @verdicts are kept by checksum. */
  guint n_gains;
};

/* This order takes the fewest trials, since each pass leaves less for the finer ones after it. */
static const KilnCutPass passes[] = {
  kiln_cut_around_calls, kiln_cut_control_flow, kiln_cut_results,
  kiln_cut_parameters,   kiln_cut_functions,    kiln_cut_conditionals,
  kiln_cut_variables,    kiln_cut_macros,       kiln_cut_typedefs,
};

static const KilnCutPass fine_passes[] = {
  kiln_cut_operands, kiln_cut_lists, kiln_cut_groups, kiln_cut_parts, kiln_cut_tokens,
};

KilnShrinker *
kiln_shrinker_new (const char *text,
                   const KilnOptions *options,
                   KilnOracle oracle,
                   gpointer user_data)
{
  KilnShrinker *self = g_new0 (KilnShrinker, 1);

  self->oracle = oracle;
  self->user_data = user_data;
  self->text = g_strdup (text);
  self->options = kiln_options_new ();
  self->verdicts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < kiln_options_get_length (options); i++)
    {
      const KilnOption *option = kiln_options_get (options, i);

      if (option->kind != KILN_OPTION_INCLUDE_PATH && option->kind != KILN_OPTION_INCLUDE_FILE)
        kiln_options_add (self->options, option->kind, option->value, NULL);
    }
  return self;
}

void
kiln_shrinker_free (KilnShrinker *self)
{
  g_free (self->text);
  kiln_options_free (self->options);
  g_hash_table_unref (self->verdicts);
  g_free (self);
}

void
kiln_shrinker_keep_returns (KilnShrinker *self)
{
  self->keeps_returns = TRUE;
}

const char *
kiln_shrinker_get_text (const KilnShrinker *self)
{
  return self->text;
}

const KilnOptions *
kiln_shrinker_get_options (const KilnShrinker *self)
{
  return self->options;
}

/* Trials */

static gboolean
is_stopped (KilnShrinker *self)
{
  return g_cancellable_is_cancelled (self->cancellable);
}

static gboolean
ask (KilnShrinker *self, const char *text, const KilnOptions *options)
{
  g_autofree char *words = kiln_options_to_string (options, NULL);
  g_autofree char *both = g_strconcat (words, "\n", text, NULL);
  g_autofree char *key = g_compute_checksum_for_string (G_CHECKSUM_SHA256, both, -1);
  gpointer verdict;

  if (!g_hash_table_lookup_extended (self->verdicts, key, NULL, &verdict))
    {
      verdict = !is_stopped (self) && self->oracle (text, options, self->user_data) ? self : NULL;
      g_hash_table_insert (self->verdicts, g_steal_pointer (&key), verdict);
    }
  return verdict != NULL;
}

/* A listing is smaller if it has fewer lexemes, or else shorter ones, or else less between them.
 * Shrinking therefore always ends. */
static gboolean
is_smaller (const KilnListing *listing, const KilnListing *than)
{
  gssize excess = 0;

  if (listing->length != than->length)
    return listing->length < than->length;
  for (guint i = 1; i <= listing->length; i++)
    excess += (gssize) strlen (listing->at[i].text) - (gssize) strlen (than->at[i].text);
  return excess != 0 ? excess < 0 : strlen (listing->text) < strlen (than->text);
}

/* Tries @candidate, and takes ownership of it. If @than is given, the candidate must be smaller
 * than that. */
static gboolean
try_text (KilnShrinker *self, char *candidate, const KilnListing *than)
{
  g_autofree char *raw = candidate;
  g_autoptr (KilnListing) listing = kiln_listing_new (raw);
  g_autofree char *text = self->may_lay_out ? kiln_layout_spell (listing) : g_strdup (raw);

  if (g_str_equal (text, self->text))
    return than == NULL;
  if ((than != NULL && !is_smaller (listing, than)) || !ask (self, text, self->options))
    return FALSE;

  kiln_take_string (&self->text, g_steal_pointer (&text));
  self->n_gains++;
  return TRUE;
}

/* Options */

/* Tries @candidate, and takes ownership of it. */
static gboolean
try_options (KilnShrinker *self, KilnOptions *candidate)
{
  g_autoptr (KilnOptions) options = candidate;

  if (!ask (self, self->text, options))
    return FALSE;

  kiln_options_free (self->options);
  self->options = g_steal_pointer (&options);
  return TRUE;
}

static void
split_verbatim_options (KilnShrinker *self)
{
  g_autoptr (GRegex) word = kiln_regex_new (VERBATIM_WORD, 0);
  g_autoptr (KilnOptions) split = kiln_options_new ();

  for (guint i = 0; i < kiln_options_get_length (self->options); i++)
    {
      const KilnOption *option = kiln_options_get (self->options, i);
      g_autoptr (GMatchInfo) found = NULL;

      if (option->kind != KILN_OPTION_VERBATIM || !g_regex_match (word, option->value, 0, &found))
        kiln_options_add (split, option->kind, option->value, NULL);
      for (; found != NULL && g_match_info_matches (found); g_match_info_next (found, NULL))
        {
          g_autofree char *value = g_match_info_fetch (found, 0);

          kiln_options_add (split, KILN_OPTION_VERBATIM, value, NULL);
        }
    }

  if (kiln_options_get_length (split) > kiln_options_get_length (self->options))
    try_options (self, g_steal_pointer (&split));
}

/* Tries to do without @count options from number @first on, or else without each half of them.
 * Returns how many of them are left. */
static guint
drop_options (KilnShrinker *self, guint first, guint count)
{
  KilnOptions *others;
  guint left;

  if (count == 0 || is_stopped (self))
    return count;

  others = kiln_options_new ();
  for (guint i = 0; i < kiln_options_get_length (self->options); i++)
    if (i < first || i >= first + count)
      kiln_options_add (others, kiln_options_get (self->options, i)->kind,
                        kiln_options_get (self->options, i)->value, NULL);
  if (try_options (self, others))
    {
      self->n_gains++;
      return 0;
    }
  if (count == 1)
    return 1;

  left = drop_options (self, first, count / 2);
  return left + drop_options (self, first + left, count - count / 2);
}

/* Slices */

static gboolean
try_slice (KilnShrinker *self, const KilnSlice *needed, const GArray *heads, guint count)
{
  g_autoptr (KilnSlice) slice = kiln_slice_copy (needed);

  for (guint i = 0; i < count; i++)
    kiln_slice_add (slice, g_array_index (heads, guint, i));
  return try_text (self, kiln_slice_dup_text (slice, self->keeps_returns), NULL);
}

/* Returns the fewest of @heads, from the start, with which @needed fails. It is known to fail with
 * all of them. The search first goes back by @stride, since the parts that matter are often
 * neighbours. */
static guint
find_shortest_start (KilnShrinker *self, const KilnSlice *needed, const GArray *heads, guint stride)
{
  guint too_few = 0, enough = heads->len;

  while (enough - too_few > 1 && !is_stopped (self))
    {
      guint step = MIN (stride, (enough - too_few) / 2);

      if (try_slice (self, needed, heads, enough - step))
        {
          enough -= step;
          stride = 2 * step;
        }
      else
        {
          too_few = enough - step;
        }
    }
  return enough;
}

/* A failure needs few parts, so it is far cheaper to search for those than to remove the others.
 * The shortest start of the program that fails ends in a part that is needed. That is kept, and the
 * search goes on before it, until the kept parts fail alone. */
static void
keep_needed_parts (KilnShrinker *self)
{
  g_autoptr (KilnListing) listing = kiln_listing_new (self->text);
  g_autoptr (KilnSlice) needed = kiln_slice_new (listing);
  g_autoptr (GArray) heads = g_array_new (FALSE, FALSE, sizeof (guint));
  guint end = listing->length + 1, stride = G_MAXUINT;

  while (!is_stopped (self))
    {
      guint count;

      g_array_set_size (heads, 0);
      for (guint i = 1; i < end; i++)
        if (listing->at[i].part == i && !kiln_slice_has (needed, i))
          g_array_append_val (heads, i);
      if (heads->len == 0 || try_slice (self, needed, heads, 0))
        break;

      count = find_shortest_start (self, needed, heads, stride);
      stride = heads->len - count + 1;
      end = g_array_index (heads, guint, count - 1);
      kiln_slice_add (needed, end);
    }
}

static void
drop_unused (KilnShrinker *self, KilnRoots roots)
{
  g_autoptr (KilnListing) listing = kiln_listing_new (self->text);
  g_autoptr (KilnSlice) slice = kiln_slice_new_used (listing, roots);

  try_text (self, kiln_slice_dup_text (slice, FALSE), listing);
}

/* Passes */

/* Tries the cuts in turn. After a run of successes it tries more and more at once. */
static void
run_pass (KilnShrinker *self, KilnCutPass pass)
{
  guint next = 0, streak = 0, n_gains = self->n_gains;
  gboolean gained = TRUE;

  while (gained)
    {
      g_autoptr (KilnListing) listing = kiln_listing_new (self->text);
      g_autoptr (KilnCuts) cuts = kiln_cuts_new (listing);

      pass (cuts, listing);
      for (gained = FALSE; !gained && next < kiln_cuts_get_length (cuts) && !is_stopped (self);)
        {
          guint count = 1U << CLAMP ((int) streak - 2, 0, 20);

          gained = try_text (self, kiln_cuts_apply (cuts, next, count), listing);
          next += !gained && count == 1;
          streak = gained ? streak + 1 : 0;
        }
    }

  if (self->n_gains > n_gains && !is_stopped (self))
    drop_unused (self, KILN_ROOTS_FUNCTIONS);
}

static gboolean
run_passes (KilnShrinker *self, const KilnCutPass *list, gsize length)
{
  guint n_gains = self->n_gains;

  for (gsize i = 0; i < length && !is_stopped (self); i++)
    run_pass (self, list[i]);
  return self->n_gains > n_gains;
}

static void
try_layout (KilnShrinker *self)
{
  g_autoptr (KilnListing) listing = kiln_listing_new (self->text);
  g_autoptr (KilnCuts) cuts = kiln_cuts_new (listing);

  kiln_cut_line_directives (cuts, listing);
  self->may_lay_out = TRUE;
  self->may_lay_out =
      try_text (self, kiln_cuts_apply (cuts, 0, kiln_cuts_get_length (cuts)), NULL) ||
      try_text (self, g_strdup (self->text), NULL);
}

void
kiln_shrinker_run (KilnShrinker *self, GCancellable *cancellable)
{
  guint n_gains;

  self->cancellable = cancellable;
  split_verbatim_options (self);
  try_layout (self);

  /* Much of a large program is unused parts of its headers, which slow down every trial. */
  drop_unused (self, KILN_ROOTS_KERNELS);
  do
    {
      n_gains = self->n_gains;
      keep_needed_parts (self);
      if (!self->may_lay_out)
        try_layout (self);
      if (!self->may_lay_out)
        run_pass (self, kiln_cut_comments);

      while (run_passes (self, passes, G_N_ELEMENTS (passes)))
        keep_needed_parts (self);
      drop_options (self, 0, kiln_options_get_length (self->options));
      run_passes (self, fine_passes, G_N_ELEMENTS (fine_passes));
    }
  while (self->n_gains > n_gains && !is_stopped (self));
  self->cancellable = NULL;
}
