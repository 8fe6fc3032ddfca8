#include "ui/base/kiln-highlighting.h"

#include <adwaita.h>

#include "ui/base/kiln-appearance.h"

#define NEAR_LINES 200
#define OPENCL_ID "clkiln"

static void
update_scheme (GtkSourceBuffer *buffer)
{
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  g_autofree char *id = NULL;

  g_object_get (kiln_settings_get_default (), "scheme", &id, NULL);
  gtk_source_buffer_set_style_scheme (buffer, kiln_scheme_find (id, dark));
}

static GtkSourceLanguage *
get_language (const char *id)
{
  static GtkSourceLanguageManager *languages;

  /* The search path of the shared manager cannot change once anybody has used it. */
  if (languages == NULL)
    {
      languages = gtk_source_language_manager_new ();
      gtk_source_language_manager_prepend_search_path (languages, "resource:///clkiln/languages");
    }
  return gtk_source_language_manager_get_language (languages, id);
}

void
kiln_highlighting_apply (GtkSourceBuffer *buffer)
{
  kiln_highlighting_set_host (buffer, NULL);

  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (update_scheme), buffer, G_CONNECT_SWAPPED);
  g_signal_connect_object (kiln_settings_get_default (), "notify::scheme",
                           G_CALLBACK (update_scheme), buffer, G_CONNECT_SWAPPED);
  update_scheme (buffer);
}

void
kiln_highlighting_set_host (GtkSourceBuffer *buffer, const char *id)
{
  gtk_source_buffer_set_language (buffer, get_language (id != NULL ? id : OPENCL_ID));
}

static GtkSourceBuffer *
get_buffer (const GtkTextIter *iter)
{
  return GTK_SOURCE_BUFFER (gtk_text_iter_get_buffer (iter));
}

static gboolean
has_tag (const GtkTextIter *iter, const char *name)
{
  GtkTextTag *tag = gtk_text_tag_table_lookup (
      gtk_text_buffer_get_tag_table (gtk_text_iter_get_buffer (iter)), name);

  return tag != NULL && gtk_text_iter_has_tag (iter, tag);
}

gboolean
kiln_highlighting_is_host_code (const GtkTextIter *iter)
{
  GtkSourceLanguage *language = gtk_source_buffer_get_language (get_buffer (iter));

  return language != NULL && language != get_language (OPENCL_ID) &&
         !has_tag (iter, KILN_LITERAL_TAG);
}

gboolean
kiln_highlighting_is_prose (const GtkTextIter *iter)
{
  if (has_tag (iter, KILN_LITERAL_TAG))
    return has_tag (iter, KILN_LITERAL_PROSE_TAG);
  return gtk_source_buffer_iter_has_context_class (get_buffer (iter), iter, "comment") ||
         gtk_source_buffer_iter_has_context_class (get_buffer (iter), iter, "string");
}

const char *
kiln_highlighting_get_line_comment (const GtkTextIter *iter)
{
  const char *marker = NULL;

  if (kiln_highlighting_is_host_code (iter))
    marker = gtk_source_language_get_metadata (gtk_source_buffer_get_language (get_buffer (iter)),
                                               "line-comment-start");
  return marker != NULL ? marker : "//";
}

void
kiln_highlighting_analyse_to (const GtkTextIter *iter)
{
  GtkSourceBuffer *buffer = get_buffer (iter);

  if (gtk_source_buffer_get_language (buffer) == NULL)
    kiln_highlighting_set_host (buffer, NULL);

  /* An empty range has all before it analysed, and nothing styled. */
  gtk_source_buffer_ensure_highlight (buffer, iter, iter);
}

gboolean
kiln_highlighting_is_near (const GtkTextIter *iter)
{
  GtkSourceBuffer *buffer = get_buffer (iter);
  GtkTextIter before = *iter;

  gtk_text_iter_backward_lines (&before, NEAR_LINES);
  return gtk_text_iter_is_start (&before) ||
         gtk_source_buffer_iter_has_context_class (buffer, &before, "analysed");
}
