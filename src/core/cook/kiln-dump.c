#include "core/cook/kiln-dump.h"

#include <string.h>

#include "core/cook/kiln-cooked-private.h"
#include "core/source/kiln-source.h"
#include "core/source/kiln-text.h"

/* Adds the lines from @span's first up to @end_line. */
static void
add_lines (KilnLineMap *map, KilnSpan *span, guint end_line, gsize length)
{
  span->n_lines = end_line - span->source_line;
  span->length = length;
  if (span->n_lines > 0)
    kiln_line_map_add_span (map, span);
  span->source_line = end_line;
}

KilnCooked *
kiln_dump_read (GBytes *raw, const char *path)
{
  g_autoptr (KilnSource) source = kiln_source_new (g_bytes_ref (raw));
  KilnLineMap *map = kiln_line_map_new ();
  const char *own_name = kiln_line_map_intern (map, path);
  guint inclusion =
      kiln_line_map_add_inclusion (map, &(KilnInclusion){ own_name, own_name, KILN_NO_INCLUSION });
  KilnSpan span = { KILN_SPAN_COPIED, inclusion, 1, own_name, 1 };
  const char *position = source->text;
  gsize length = strlen (source->text);

  /* Even a #line that the driver skipped tells where the lines after it came from. */
  for (guint i = 0; i < source->directives->len; i++)
    {
      KilnDirective *directive = kiln_source_get_directive (source, i);
      g_autofree char *name = NULL;
      guint number;

      if (directive->kind != KILN_DIRECTIVE_LINE ||
          !kiln_tokens_read_position (kiln_directive_get_tokens (directive), &number, &name))
        continue;

      add_lines (map, &span, directive->line + directive->n_lines, directive->end - position);
      position = directive->end;
      span.named_line = number;
      if (name != NULL)
        span.name = kiln_line_map_intern (map, name);
    }
  add_lines (map, &span, kiln_text_count_lines (source->text, length) + 1,
             source->text + length - position);

  return kiln_cooked_new (g_bytes_new_take (g_strdup (source->text), length), map,
                          g_strdupv ((char *[]){ (char *) path, NULL }),
                          kiln_diagnostic_array_new (), g_hash_table_new (g_str_hash, g_str_equal));
}
