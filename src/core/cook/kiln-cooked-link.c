/* This file makes one text of the objects of a linked program. */

#include "core/cook/kiln-cooked-private.h"

#include <string.h>

#include "core/options/kiln-objects.h"
#include "core/source/kiln-text.h"

#define HEADING                                                                                    \
  "/* Compile this text once for each object, and link the results. */\n"                          \
  "#ifndef " KILN_OBJECT_MACRO "\n"                                                                \
  "#error \"" KILN_ERROR_MARK "define " KILN_OBJECT_MACRO " as the number of an object\"\n"        \
  "#endif\n"

typedef const char *const *(*PathsFunc) (KilnCooked *cooked);

static GStrv
unite (GPtrArray *objects, PathsFunc get_paths)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();

  for (guint i = 0; i < objects->len; i++)
    for (const char *const *path = get_paths (objects->pdata[i]); *path != NULL; path++)
      if (g_hash_table_add (seen, (gpointer) *path))
        g_strv_builder_add (all, *path);
  return g_strv_builder_end (all);
}

static void
add_inclusions (KilnLineMap *map, KilnLineMap *own)
{
  guint first = kiln_line_map_get_n_inclusions (map);

  for (guint i = 0; i < kiln_line_map_get_n_inclusions (own); i++)
    {
      KilnInclusion inclusion = *kiln_line_map_get_inclusion (own, i);

      inclusion.path = kiln_line_map_intern (map, inclusion.path);
      inclusion.name = kiln_line_map_intern (map, inclusion.name);
      inclusion.parent += inclusion.parent != KILN_NO_INCLUSION ? first : 0;
      kiln_line_map_add_inclusion (map, &inclusion);
    }
}

/* Kiln's own lines around an object stand for its first line. */
static void
add_own_lines (KilnLineMap *map, guint inclusion, const char *text, gsize length)
{
  const char *name = kiln_line_map_get_inclusion (map, inclusion)->name;

  kiln_line_map_add_span (map, &(KilnSpan){ KILN_SPAN_GENERATED, inclusion, 1, name, 1, 0,
                                            kiln_text_count_lines (text, length), length });
}

static void
add_object (GString *text, KilnLineMap *map, KilnCooked *object, guint index)
{
  static const char ending[] = "#endif\n";
  g_autofree char *guard = kiln_object_dup_guard (index);
  guint first = kiln_line_map_get_n_inclusions (map), n_spans;
  const KilnSpan *spans = kiln_line_map_get_spans (kiln_cooked_get_map (object), &n_spans);
  gsize start = text->len, top;

  if (n_spans == 0)
    return;

  g_string_append (text, guard);
  g_string_append (text, g_bytes_get_data (kiln_cooked_get_text (object), NULL));
  top = text->len - start;
  for (guint i = 0; i < n_spans; i++)
    top -= spans[i].length;

  add_inclusions (map, kiln_cooked_get_map (object));
  add_own_lines (map, first, text->str + start, top);
  for (guint i = 0; i < n_spans; i++)
    {
      KilnSpan span = spans[i];

      span.inclusion += first;
      span.name = kiln_line_map_intern (map, span.name);
      kiln_line_map_add_span (map, &span);
    }
  g_string_append (text, ending);
  add_own_lines (map, first, ending, strlen (ending));
}

static KilnCooked *
join (GPtrArray *objects)
{
  GString *text = g_string_new (HEADING);
  KilnLineMap *map = kiln_line_map_new ();
  GPtrArray *faults = kiln_diagnostic_array_new ();
  KilnCooked *self;

  kiln_line_map_shift (map, kiln_text_count_lines (text->str, text->len));
  for (guint i = 0; i < objects->len; i++)
    {
      add_object (text, map, objects->pdata[i], i);
      g_ptr_array_extend (faults, kiln_cooked_get_faults (objects->pdata[i]),
                          (GCopyFunc) (void *) kiln_diagnostic_ref, NULL);
    }

  self = kiln_cooked_new (g_string_free_to_bytes (text), map,
                          unite (objects, kiln_cooked_get_paths), faults,
                          g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                                 (GDestroyNotify) kiln_include_failure_free));
  kiln_cooked_take_misses (self, unite (objects, kiln_cooked_get_misses));
  kiln_cooked_take_outside_paths (self, unite (objects, kiln_cooked_get_outside_paths),
                                  unite (objects, kiln_cooked_get_withheld_paths));
  for (guint i = 0; i < objects->len; i++)
    kiln_cooked_take_failures (self, objects->pdata[i]);
  return self;
}

KilnCooked *
kiln_cooked_new_linked (GPtrArray *objects)
{
  g_autoptr (GPtrArray) shareable = g_ptr_array_new ();
  KilnCooked *self = join (objects);
  gboolean has_private = FALSE;

  for (guint i = 0; i < objects->len; i++)
    {
      g_ptr_array_add (shareable, kiln_cooked_get_shareable (objects->pdata[i]));
      has_private |= shareable->pdata[i] != objects->pdata[i];
    }
  if (has_private)
    kiln_cooked_take_shareable (self, join (shareable));
  return self;
}
