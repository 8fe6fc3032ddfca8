#include "ui/editor/kiln-indenter.h"

#include "ui/base/kiln-highlighting.h"

/* How far back a closing brace looks for its partner, to keep typing smooth. */
#define MAX_DISTANCE 50000

struct _KilnIndenter
{
  GObject parent_instance;
};

static void indenter_init (GtkSourceIndenterInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (KilnIndenter,
                               kiln_indenter,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (GTK_SOURCE_TYPE_INDENTER, indenter_init))

static gboolean
is_blank (const GtkTextIter *iter)
{
  return gtk_text_iter_get_char (iter) == ' ' || gtk_text_iter_get_char (iter) == '\t';
}

static gboolean
is_code (const GtkTextIter *iter)
{
  return !kiln_highlighting_is_prose (iter);
}

static void
get_indentation (const GtkTextIter *line, GtkTextIter *start, GtkTextIter *end)
{
  *start = *line;
  gtk_text_iter_set_line_offset (start, 0);
  for (*end = *start; is_blank (end);)
    gtk_text_iter_forward_char (end);
}

static char *
dup_indentation (const GtkTextIter *line)
{
  GtkTextIter start, end;

  get_indentation (line, &start, &end);
  return gtk_text_iter_get_slice (&start, &end);
}

static gboolean
ends_with_opening_brace (GtkTextIter line_end)
{
  while (!gtk_text_iter_starts_line (&line_end) && gtk_text_iter_backward_char (&line_end))
    if (!is_blank (&line_end) && is_code (&line_end))
      return gtk_text_iter_get_char (&line_end) == '{';
  return FALSE;
}

/* Moves @iter back from a closing bracket to the one that opens it. */
static gboolean
find_partner (GtkTextIter *iter, gunichar opening, gunichar closing)
{
  guint depth = 1;

  for (guint i = 0; i < MAX_DISTANCE && gtk_text_iter_backward_char (iter); i++)
    {
      gunichar c = gtk_text_iter_get_char (iter);

      if (c == closing && is_code (iter))
        depth++;
      else if (c == opening && is_code (iter) && --depth == 0)
        return TRUE;
    }
  return FALSE;
}

/* A brace after a parameter list of several lines belongs to the first of them. */
static char *
dup_statement_indentation (const GtkTextIter *place)
{
  GtkTextIter iter = *place;

  while (!gtk_text_iter_starts_line (&iter) && gtk_text_iter_backward_char (&iter))
    if (gtk_text_iter_get_char (&iter) == ')' && is_code (&iter) && !find_partner (&iter, '(', ')'))
      return dup_indentation (place);
  return dup_indentation (&iter);
}

static void
indent_new_line (GtkSourceView *view, GtkTextIter *iter)
{
  GtkTextBuffer *buffer = gtk_text_iter_get_buffer (iter);
  g_autofree char *indentation = NULL;
  g_autofree char *step = NULL;
  GtkTextIter above = *iter, start, end;
  gboolean opens;
  int offset;

  gtk_text_iter_backward_char (&above);
  opens = ends_with_opening_brace (above);
  indentation = opens ? dup_statement_indentation (&above) : dup_indentation (&above);

  /* Text that is pushed down from inside its indentation keeps the rest of it. */
  get_indentation (&above, &start, &end);
  if (!gtk_text_iter_equal (&end, &above))
    {
      get_indentation (iter, &start, &end);
      gtk_text_buffer_delete (buffer, &start, &end);
      *iter = start;
    }
  gtk_text_buffer_insert (buffer, iter, indentation, -1);
  if (!opens)
    return;

  step = gtk_source_view_get_insert_spaces_instead_of_tabs (view)
             ? g_strnfill (gtk_source_view_get_tab_width (view), ' ')
             : g_strdup ("\t");
  gtk_text_buffer_insert (buffer, iter, step, -1);
  if (gtk_text_iter_get_char (iter) != '}')
    return;

  offset = gtk_text_iter_get_offset (iter);
  gtk_text_buffer_insert (buffer, iter, "\n", 1);
  gtk_text_buffer_insert (buffer, iter, indentation, -1);
  gtk_text_iter_set_offset (iter, offset);
}

static void
align_closing_brace (GtkTextIter *iter)
{
  GtkTextBuffer *buffer = gtk_text_iter_get_buffer (iter);
  g_autofree char *indentation = NULL;
  GtkTextIter start, brace, partner;

  get_indentation (iter, &start, &brace);
  partner = brace;
  if (gtk_text_iter_get_offset (&brace) + 1 != gtk_text_iter_get_offset (iter) ||
      gtk_text_iter_get_char (&brace) != '}' || !is_code (&brace) ||
      !find_partner (&partner, '{', '}'))
    return;

  indentation = dup_statement_indentation (&partner);
  gtk_text_buffer_delete (buffer, &start, &brace);
  gtk_text_buffer_insert (buffer, &start, indentation, -1);
  *iter = start;
  gtk_text_iter_forward_char (iter);
}

static gboolean
is_trigger (GtkSourceIndenter *indenter,
            GtkSourceView *view,
            const GtkTextIter *location,
            GdkModifierType state,
            guint keyval)
{
  if ((state & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK)) != 0)
    return FALSE;
  if (keyval == GDK_KEY_Return || keyval == GDK_KEY_KP_Enter)
    return (state & GDK_SHIFT_MASK) == 0;
  return keyval == GDK_KEY_braceright;
}

/* The key's character is already in the text, before @iter. */
static void
indent (GtkSourceIndenter *indenter, GtkSourceView *view, GtkTextIter *iter)
{
  GtkTextIter above = *iter;

  /* Comments and strings are only known where the highlighting has caught up. */
  gtk_text_iter_backward_line (&above);
  gtk_source_buffer_ensure_highlight (GTK_SOURCE_BUFFER (gtk_text_iter_get_buffer (iter)), &above,
                                      iter);

  if (gtk_text_iter_starts_line (iter))
    indent_new_line (view, iter);
  else
    align_closing_brace (iter);
}

static void
indenter_init (GtkSourceIndenterInterface *iface)
{
  iface->is_trigger = is_trigger;
  iface->indent = indent;
}

static void
kiln_indenter_class_init (KilnIndenterClass *klass)
{
}

static void
kiln_indenter_init (KilnIndenter *self)
{
}

GtkSourceIndenter *
kiln_indenter_new (void)
{
  return g_object_new (KILN_TYPE_INDENTER, NULL);
}
