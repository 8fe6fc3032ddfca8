#include "ui/base/kiln-highlighting.h"

#include <adwaita.h>

#include "ui/base/kiln-appearance.h"

#define NEAR_LINES 200

static void
update_scheme (GtkSourceBuffer *buffer)
{
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  g_autofree char *id = NULL;

  g_object_get (kiln_settings_get_default (), "scheme", &id, NULL);
  gtk_source_buffer_set_style_scheme (buffer, kiln_scheme_find (id, dark));
}

static GtkSourceLanguage *
get_language (void)
{
  static GtkSourceLanguageManager *languages;

  /* The search path of the shared manager cannot change once anybody has used it. */
  if (languages == NULL)
    {
      languages = gtk_source_language_manager_new ();
      gtk_source_language_manager_prepend_search_path (languages, "resource:///clkiln/languages");
    }
  return gtk_source_language_manager_get_language (languages, "clkiln");
}

void
kiln_highlighting_apply (GtkSourceBuffer *buffer)
{
  gtk_source_buffer_set_language (buffer, get_language ());

  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (update_scheme), buffer, G_CONNECT_SWAPPED);
  g_signal_connect_object (kiln_settings_get_default (), "notify::scheme",
                           G_CALLBACK (update_scheme), buffer, G_CONNECT_SWAPPED);
  update_scheme (buffer);
}

void
kiln_highlighting_analyse_to (const GtkTextIter *iter)
{
  GtkSourceBuffer *buffer = GTK_SOURCE_BUFFER (gtk_text_iter_get_buffer (iter));

  gtk_source_buffer_set_language (buffer, get_language ());

  /* An empty range has all before it analysed, and nothing styled. */
  gtk_source_buffer_ensure_highlight (buffer, iter, iter);
}

gboolean
kiln_highlighting_is_near (const GtkTextIter *iter)
{
  GtkSourceBuffer *buffer = GTK_SOURCE_BUFFER (gtk_text_iter_get_buffer (iter));
  GtkTextIter before = *iter;

  gtk_text_iter_backward_lines (&before, NEAR_LINES);
  return gtk_text_iter_is_start (&before) ||
         gtk_source_buffer_iter_has_context_class (buffer, &before, "analysed");
}
