#include "config.h"

#include "workbench/debugging/kiln-line-values.h"

#include <glib/gi18n.h>

#include "core/trace/kiln-trace-expression.h"
#include "core/trace/kiln-trace-variables.h"

#define MAX_STEPS_BACK 4000
#define MAX_NAMES 12

static gboolean
is_in_call (const KilnTraceStep *step, const KilnTraceStep *frame)
{
  return step->item == frame->item && step->depth == frame->depth && step->caller == frame->caller;
}

GPtrArray *
kiln_line_values_list_past (const KilnTrace *trace,
                            const KilnTraceStep *frame,
                            const KilnTraceStep *step)
{
  g_autoptr (GHashTable) lines = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) variables = kiln_trace_list_variables (trace, frame, step->time);
  gsize n_before = MIN (frame - trace->items[frame->item].steps, MAX_STEPS_BACK);
  GPtrArray *steps = g_ptr_array_new ();

  g_hash_table_add (lines, (gpointer) kiln_trace_get_line (trace, frame));
  for (gsize i = 1; i <= n_before && (frame - i)->depth >= frame->depth; i++)
    if (is_in_call (frame - i, frame) &&
        g_hash_table_add (lines, (gpointer) kiln_trace_get_line (trace, frame - i)))
      g_ptr_array_add (steps, (gpointer) (frame - i));

  for (guint i = 0; i < variables->len; i++)
    {
      const KilnTraceValue *value = &g_array_index (variables, KilnTraceBinding, i).value;
      guint time =
          value->address.space == KILN_SPACE_PRIVATE
              ? kiln_trace_find_store (trace, &value->address, value->type->size, frame->time)
              : KILN_TRACE_NONE;
      const KilnTraceStep *writer =
          time != KILN_TRACE_NONE ? kiln_trace_find_step (trace, frame->item, time) : NULL;

      if (writer != NULL && is_in_call (writer, frame) &&
          g_hash_table_add (lines, (gpointer) kiln_trace_get_line (trace, writer)))
        g_ptr_array_add (steps, (gpointer) writer);
    }
  return steps;
}

static void
append_value (GString *text, const char *name, const char *value)
{
  g_string_append_printf (text, "%s%s = %s", text->len > 0 ? ", " : "", name, value);
}

static char *
finish (GString *text)
{
  return g_string_free (text, text->len == 0);
}

char *
kiln_line_values_dup_written (const KilnTrace *trace, const KilnTraceStep *step)
{
  g_autoptr (GArray) effects = kiln_trace_list_effects (trace, step);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < effects->len; i++)
    {
      const KilnTraceEffect *effect = &g_array_index (effects, KilnTraceEffect, i);
      g_autofree char *value = kiln_trace_value_format (trace, &effect->value);

      if (!effect->is_stray)
        append_value (text, effect->name, value);
      else
        /* Translators: an element, such as “out[70]” */
        g_string_append_printf (g_string_append (text, text->len > 0 ? ", " : ""),
                                _ ("%s is out of bounds"), effect->name);
    }
  return finish (text);
}

static gboolean
is_in_name (char character)
{
  return g_ascii_isalnum (character) || character == '_';
}

static const char *
skip_name (const char *p)
{
  while (is_in_name (*p))
    p++;
  return p;
}

static const char *
skip_indices (const char *p)
{
  for (const char *end = p; *end == '['; p = end)
    for (int depth = 0; end == p || depth > 0; end++)
      {
        if (*end == '\0')
          return p;
        depth += (*end == '[') - (*end == ']');
      }
  return p;
}

/* Returns the length of a "." or a "->" that a name follows, or else 0. */
static gsize
measure_selector (const char *p)
{
  gsize length = *p == '.' ? 1 : g_str_has_prefix (p, "->") ? 2 : 0;

  return is_in_name (p[length]) ? length : 0;
}

/* Returns the end of the *chain* at @p, which is a name with its indices and members. It takes no
 * member that starts after @last, unless that is NULL. */
static const char *
skip_chain (const char *p, const char *last)
{
  p = skip_indices (skip_name (p));
  while (measure_selector (p) > 0 && (last == NULL || p + measure_selector (p) <= last))
    p = skip_indices (skip_name (p + measure_selector (p)));
  return p;
}

/* Finds the next name from @p on that is no member, no number and in no comment. */
static const char *
find_chain (const char *p)
{
  while (*p != '\0' && !g_str_has_prefix (p, "//"))
    if (g_str_has_prefix (p, "/*"))
      p = strstr (p, "*/") != NULL ? strstr (p, "*/") + 2 : p + strlen (p);
    else if (measure_selector (p) > 0 || g_ascii_isdigit (*p))
      p = skip_name (p + measure_selector (p));
    else if (*p == '\\' && p[1] != '\0')
      p += 2;
    else if (is_in_name (*p))
      return p;
    else
      p++;
  return NULL;
}

static gboolean
is_assigned (const char *end)
{
  end += strspn (end, " \t");
  return end[0] == '=' && end[1] != '=';
}

char *
kiln_line_values_dup_read (const KilnTrace *trace,
                           const KilnTraceStep *frame,
                           const KilnTraceStep *step)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GString *text = g_string_new (NULL);

  for (const char *p = find_chain (kiln_trace_get_line (trace, frame)->text);
       p != NULL && g_hash_table_size (names) < MAX_NAMES; p = find_chain (skip_name (p)))
    {
      const char *end = skip_chain (p, NULL);
      g_autofree char *chain = g_strndup (p, end - p);
      g_autofree char *shown = NULL;
      char *name = NULL;
      KilnTraceValue value, whole;

      if (is_assigned (end) ||
          !kiln_trace_evaluate (trace, frame, step->time, chain, &value, NULL) ||
          value.type->form == KILN_FORM_OPAQUE || value.type->form == KILN_FORM_ARRAY)
        continue;

      /* "in[11]" says more than "in[2 * i + k]". */
      if (strchr (chain, '[') != NULL && !value.is_detached)
        name =
            kiln_trace_name_address (trace, &value.address, value.type->size, step->time, &whole);
      if (name == NULL)
        name = g_steal_pointer (&chain);
      shown = kiln_trace_value_format (trace, &value);
      if (g_hash_table_add (names, name))
        append_value (text, name, shown);
    }
  return finish (text);
}

char *
kiln_line_values_dup_expression_at (const char *text, gsize offset)
{
  const char *at = text + offset;
  const char *found = NULL;

  /* A later chain that covers the place lies in an index of the one before. */
  for (const char *p = find_chain (text); p != NULL && p <= at; p = find_chain (skip_name (p)))
    if (skip_chain (p, at) > at)
      found = p;
  return found != NULL && is_in_name (*at) ? g_strndup (found, skip_chain (found, at) - found)
                                           : NULL;
}
