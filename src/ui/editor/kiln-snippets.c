#include "config.h"

#include "ui/editor/kiln-snippets.h"

#include <glib/gi18n.h>

/* Their text is in clkiln.snippets. */
static const struct
{
  const char *trigger;
  const char *title;
} snippets[] = {
  { "kmap", N_ ("_Element-wise Kernel") },     { "kstride", N_ ("_Grid-Stride Loop") },
  { "kstencil", N_ ("2D _Stencil") },          { "kimage", N_ ("_Image Filter") },
  { "kreduce", N_ ("Work-Group _Reduction") }, { "kscan", N_ ("Work-Group _Prefix Sum") },
  { "khistogram", N_ ("_Histogram") },         { "kmatmul", N_ ("Tiled _Matrix Product") },
};

/* Views know only the shared manager, whose search path can be set just once. */
static GtkSourceSnippetManager *
get_manager (void)
{
  static GtkSourceSnippetManager *manager;

  if (manager == NULL)
    {
      manager = gtk_source_snippet_manager_get_default ();
      gtk_source_snippet_manager_set_search_path (
          manager, (const char *[]){ "resource:///clkiln/snippets/", NULL });
    }
  return manager;
}

void
kiln_snippets_enable (GtkSourceView *view)
{
  get_manager ();
  gtk_source_view_set_enable_snippets (view, TRUE);
}

GMenuModel *
kiln_snippets_create_menu (void)
{
  GMenu *menu = g_menu_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (snippets); i++)
    {
      g_autofree char *label =
          /* Translators: a snippet's title, and the word to type for it. */
          g_strdup_printf (C_ ("snippet", "%s (%s)"), _ (snippets[i].title), snippets[i].trigger);
      g_autofree char *action = g_strconcat ("win.insert-snippet::", snippets[i].trigger, NULL);

      g_menu_append (menu, label, action);
    }
  return G_MENU_MODEL (menu);
}

void
kiln_snippets_insert (GtkSourceView *view, const char *trigger)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));
  g_autoptr (GtkSourceSnippet) snippet =
      gtk_source_snippet_manager_get_snippet (get_manager (), NULL, "clkiln", trigger);
  GtkTextIter iter;

  g_return_if_fail (snippet != NULL);

  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_get_iter_at_mark (buffer, &iter, gtk_text_buffer_get_insert (buffer));
  if (!gtk_text_iter_ends_line (&iter))
    gtk_text_iter_forward_to_line_end (&iter);
  if (!gtk_text_iter_starts_line (&iter))
    gtk_text_buffer_insert (buffer, &iter, "\n", 1);
  gtk_source_view_push_snippet (view, snippet, &iter);
  gtk_text_buffer_end_user_action (buffer);
}
