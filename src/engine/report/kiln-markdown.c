#include "engine/report/kiln-markdown.h"

#include <string.h>

#include "core/source/kiln-text.h"

/* These limits count bytes. They keep a whole report within the 65,536 characters that trackers
 * commonly take. */
#define MAX_SPAN 300
#define MAX_LINE 1000
#define MAX_HEAD 5000
#define MAX_TAIL 2000

#define ELLIPSIS "…"

/* Appends @line, and returns FALSE if there was room only for its start. */
static gboolean
add_line (GString *result, const char *line, gsize limit)
{
  const char *p = line;

  for (; *p != '\0' && (gsize) (p - line) < limit; p = g_utf8_next_char (p))
    g_string_append_unichar (
        result, *p != '\t' && g_unichar_iscntrl (g_utf8_get_char (p)) ? ' ' : g_utf8_get_char (p));
  if (*p != '\0')
    g_string_append (result, ELLIPSIS);
  return *p == '\0';
}

/* Returns more backticks than @text has in a row. */
static char *
make_fence (const char *text, gsize least)
{
  for (const char *p = strchr (text, '`'); p != NULL; p = strchr (p + strspn (p, "`"), '`'))
    least = MAX (least, strspn (p, "`") + 1);
  return g_strnfill (least, '`');
}

void
kiln_markdown_add_code (GString *page, const char *text)
{
  g_autofree char *valid = kiln_text_for_display (text, strlen (text));
  g_autoptr (GString) line = g_string_new (NULL);
  g_autofree char *fence = NULL;
  const char *pad;

  if (*g_strstrip (valid) == '\0')
    return;

  add_line (line, valid, MAX_SPAN);
  fence = make_fence (line->str, 1);
  pad = strlen (fence) > 1 ? " " : "";
  g_string_append_printf (page, "%s%s%s%s%s", fence, pad, line->str, pad, fence);
}

void
kiln_markdown_add_cell (GString *page, const char *text)
{
  g_autoptr (GString) cell = g_string_new (NULL);

  kiln_markdown_add_code (cell, text);
  g_string_replace (cell, "|", "\\|", 0);
  g_string_append (page, cell->str);
}

/* The first errors matter most, but a crash's last words stand at the end. */
static gboolean
leave_out_middle (GString *body)
{
  const char *head_end, *tail;

  if (body->len <= MAX_HEAD + MAX_TAIL)
    return FALSE;

  head_end = memrchr (body->str, '\n', MAX_HEAD);
  tail = strchr (body->str + body->len - MAX_TAIL, '\n');
  g_string_erase (body, head_end - body->str, tail - head_end);
  g_string_insert (body, head_end - body->str, "\n[" ELLIPSIS "]");
  return TRUE;
}

gboolean
kiln_markdown_add_block (GString *page, const char *language, const char *text)
{
  g_autofree char *valid = kiln_text_for_display (text, strlen (text));
  g_autoptr (GString) body = g_string_new (NULL);
  g_autofree char *fence = NULL;
  gboolean whole = TRUE;

  for (char *rest = g_strchomp (valid); rest != NULL; g_string_append_c (body, '\n'))
    whole &= add_line (body, strsep (&rest, "\n"), MAX_LINE);
  whole &= !leave_out_middle (body);

  fence = make_fence (body->str, 3);
  g_string_append_printf (page, "%s%s\n%s%s\n", fence, language, body->str, fence);
  return whole;
}

void
kiln_markdown_add_heading (GString *page, const char *heading)
{
  g_string_append_printf (page, "\n## %s\n\n", heading);
}

void
kiln_markdown_add_row (GString *page, const char *name, const char *value)
{
  if (value == NULL || *value == '\0')
    return;

  g_string_append_printf (page, "| %s | ", name);
  kiln_markdown_add_cell (page, value);
  g_string_append (page, " |\n");
}
