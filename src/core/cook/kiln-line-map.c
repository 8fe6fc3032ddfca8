#include "core/cook/kiln-line-map.h"

#include <string.h>

#include "core/kiln-memory.h"

typedef struct
{
  guint first;
  guint count;
  guint cooked_line;
  KilnSpanKind kind;
} Range;

typedef enum
{
  BY_PATH,
  BY_NAME,
  BY_OWN_NAME, /* This key ignores the user's #line directives. */
  N_KEYS,
} Key;

struct _KilnLineMap
{
  GHashTable *strings;
  GArray *inclusions;
  GArray *spans;
  guint n_lines;

  /* Each index maps a path or a name to its sorted ranges. It is made on first use, since most
   * cooks need none. */
  GHashTable *indexes[N_KEYS];
};

static void
clear_inclusion (gpointer inclusion)
{
  g_clear_pointer (&((KilnInclusion *) inclusion)->excerpt, kiln_excerpt_unref);
}

KilnLineMap *
kiln_line_map_new (void)
{
  KilnLineMap *self = g_new0 (KilnLineMap, 1);

  self->strings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->inclusions = g_array_new (FALSE, FALSE, sizeof (KilnInclusion));
  g_array_set_clear_func (self->inclusions, clear_inclusion);
  self->spans = g_array_new (FALSE, FALSE, sizeof (KilnSpan));
  return self;
}

void
kiln_line_map_free (KilnLineMap *self)
{
  for (Key key = 0; key < N_KEYS; key++)
    g_clear_pointer (&self->indexes[key], g_hash_table_unref);
  g_hash_table_unref (self->strings);
  g_array_unref (self->inclusions);
  g_array_unref (self->spans);
  g_free (self);
}

const char *
kiln_line_map_intern (KilnLineMap *self, const char *string)
{
  char *interned = g_hash_table_lookup (self->strings, string);

  if (interned == NULL)
    g_hash_table_add (self->strings, interned = g_strdup (string));
  return interned;
}

guint
kiln_line_map_add_inclusion (KilnLineMap *self, const KilnInclusion *inclusion)
{
  if (inclusion->excerpt != NULL)
    kiln_excerpt_ref (inclusion->excerpt);
  g_array_append_vals (self->inclusions, inclusion, 1);
  return self->inclusions->len - 1;
}

const KilnInclusion *
kiln_line_map_get_inclusion (KilnLineMap *self, guint index)
{
  return &g_array_index (self->inclusions, KilnInclusion, index);
}

guint
kiln_line_map_get_n_inclusions (KilnLineMap *self)
{
  return self->inclusions->len;
}

void
kiln_line_map_add_span (KilnLineMap *self, const KilnSpan *span)
{
  KilnSpan placed = *span;

  placed.cooked_line = self->n_lines + 1;
  self->n_lines += span->n_lines;
  g_array_append_val (self->spans, placed);
}

const KilnSpan *
kiln_line_map_get_spans (KilnLineMap *self, guint *n_spans)
{
  *n_spans = self->spans->len;
  return (const KilnSpan *) self->spans->data;
}

void
kiln_line_map_shift (KilnLineMap *self, guint n_lines)
{
  for (guint i = 0; i < self->spans->len; i++)
    g_array_index (self->spans, KilnSpan, i).cooked_line += n_lines;
  self->n_lines += n_lines;
}

static int
compare_with_run (guint line, guint first, guint count)
{
  return line < first ? -1 : line - first >= count;
}

static int
compare_with_span (const void *line, const void *element)
{
  const KilnSpan *span = element;

  return compare_with_run (*(const guint *) line, span->cooked_line, span->n_lines);
}

gboolean
kiln_line_map_look_up (KilnLineMap *self, guint cooked_line, KilnSpan *line)
{
  const KilnSpan *span = NULL;
  guint offset;

  if (self->spans->len > 0)
    span = bsearch (&cooked_line, self->spans->data, self->spans->len, sizeof *span,
                    compare_with_span);
  if (span == NULL)
    return FALSE;

  offset = span->kind == KILN_SPAN_COPIED ? cooked_line - span->cooked_line : 0;
  *line = (KilnSpan){ span->kind, span->inclusion,           span->source_line + offset,
                      span->name, span->named_line + offset, cooked_line,
                      1 };
  return TRUE;
}

static int
compare_ranges (gconstpointer a, gconstpointer b)
{
  const Range *x = a, *y = b;

  if (x->first != y->first)
    return x->first < y->first ? -1 : 1;
  if (x->kind != y->kind)
    return x->kind < y->kind ? -1 : 1;
  return x->cooked_line < y->cooked_line ? -1 : 1;
}

/* A file that is inlined twice has ranges that overlap. This keeps one answer for each line. */
static void
remove_overlaps (gpointer key, gpointer value, gpointer user_data)
{
  GArray *ranges = value;
  guint64 covered = 0;
  guint kept = 0;

  g_array_sort (ranges, compare_ranges);
  for (guint i = 0; i < ranges->len; i++)
    {
      Range range = g_array_index (ranges, Range, i);
      guint64 overlap = covered > range.first ? covered - range.first : 0;

      if (overlap >= range.count)
        continue;
      covered = (guint64) range.first + range.count;
      g_array_index (ranges, Range, kept++) =
          (Range){ range.first + overlap, range.count - overlap, range.cooked_line + overlap };
    }
  g_array_set_size (ranges, kept);
}

static GHashTable *
make_index (KilnLineMap *self, Key by)
{
  GHashTable *index =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_array_unref);

  for (guint i = 0; i < self->spans->len; i++)
    {
      const KilnSpan *span = &g_array_index (self->spans, KilnSpan, i);
      const KilnInclusion *inclusion = kiln_line_map_get_inclusion (self, span->inclusion);
      const char *key = by == BY_NAME   ? span->name
                        : by == BY_PATH ? inclusion->path
                                        : inclusion->name;
      GArray *ranges = g_hash_table_lookup (index, key);
      Range range = { by == BY_NAME ? span->named_line : span->source_line,
                      span->kind == KILN_SPAN_COPIED ? span->n_lines : 1, span->cooked_line,
                      span->kind };

      if (ranges == NULL)
        {
          ranges = g_array_new (FALSE, FALSE, sizeof (Range));
          g_hash_table_insert (index, (gpointer) key, ranges);
        }
      g_array_append_val (ranges, range);
    }

  g_hash_table_foreach (index, remove_overlaps, NULL);
  return index;
}

static GArray *
get_ranges (KilnLineMap *self, Key by, const char *key)
{
  G_LOCK_DEFINE_STATIC (indexing);
  GHashTable **index = &self->indexes[by];

  G_LOCK (indexing);
  if (*index == NULL)
    *index = make_index (self, by);
  G_UNLOCK (indexing);
  return g_hash_table_lookup (*index, key);
}

static int
compare_with_range (const void *line, const void *element)
{
  const Range *range = element;

  return compare_with_run (*(const guint *) line, range->first, range->count);
}

static guint
find_in_ranges (const GArray *ranges, guint line)
{
  const Range *range = NULL;

  if (ranges != NULL)
    range = bsearch (&line, ranges->data, ranges->len, sizeof *range, compare_with_range);
  return range != NULL ? range->cooked_line + (line - range->first) : 0;
}

guint
kiln_line_map_find_source (KilnLineMap *self, const char *path, guint line)
{
  gboolean is_plain = FALSE;

  for (guint i = 0; i < self->inclusions->len && !is_plain; i++)
    {
      const KilnInclusion *inclusion = kiln_line_map_get_inclusion (self, i);
      guint own_line;

      if (inclusion->excerpt == NULL)
        is_plain = g_str_equal (inclusion->path, path);
      else if ((own_line =
                    kiln_excerpt_find_line (inclusion->excerpt, inclusion->path, path, line)) != 0)
        return find_in_ranges (get_ranges (self, BY_PATH, inclusion->path), own_line);
    }
  return is_plain ? find_in_ranges (get_ranges (self, BY_PATH, path), line) : 0;
}

guint
kiln_line_map_find_named (KilnLineMap *self, const char *name, guint line)
{
  guint found = find_in_ranges (get_ranges (self, BY_NAME, name), line);

  /* The spans take a conditional #line to be reached, which the driver may not have done. */
  return found != 0 ? found : find_in_ranges (get_ranges (self, BY_OWN_NAME, name), line);
}

gboolean
kiln_line_map_has_name (KilnLineMap *self, const char *name)
{
  return get_ranges (self, BY_NAME, name) != NULL;
}

static KilnSpot
find_origin (const KilnInclusion *inclusion, guint line, guint column)
{
  KilnSpot origin = inclusion->excerpt != NULL
                        ? kiln_excerpt_locate (inclusion->excerpt, line, column)
                        : (KilnSpot){ NULL, line, column };

  if (origin.path == NULL)
    origin.path = inclusion->path;
  return origin;
}

KilnSpot
kiln_line_map_find_origin (KilnLineMap *self, const KilnSpan *line, guint column)
{
  return find_origin (kiln_line_map_get_inclusion (self, line->inclusion), line->source_line,
                      column);
}

void
kiln_line_map_place (KilnLineMap *self,
                     const KilnSpan *line,
                     guint column,
                     const char *text,
                     gsize length,
                     KilnDiagnostic *diagnostic)
{
  const KilnInclusion *inclusion = kiln_line_map_get_inclusion (self, line->inclusion);
  KilnSpot origin = find_origin (inclusion, line->source_line, column);
  gboolean is_renamed = line->name != inclusion->name;

  kiln_take_string (&diagnostic->file, g_strdup (is_renamed ? line->name : origin.path));
  diagnostic->line =
      is_renamed || line->named_line != line->source_line ? line->named_line : origin.line;
  diagnostic->column = column > 0 ? origin.column : 0;
  diagnostic->place.path = g_strdup (origin.path);
  diagnostic->place.line = origin.line;
  diagnostic->cooked_line = line->cooked_line;
  diagnostic->cooked_column = column;

  if (text != NULL && origin.line_start != NULL)
    kiln_diagnostic_set_source_line (diagnostic, origin.line_start,
                                     strcspn (origin.line_start, "\n"));
  else if (text != NULL)
    kiln_diagnostic_set_source_line (diagnostic, text, length);

  while (inclusion->parent != KILN_NO_INCLUSION)
    {
      const KilnInclusion *parent = kiln_line_map_get_inclusion (self, inclusion->parent);
      KilnSpot directive = find_origin (parent, inclusion->parent_line, 0);
      KilnPlace include = { g_strdup (directive.path), directive.line };

      g_array_append_val (diagnostic->included_from, include);
      inclusion = parent;
    }
}
