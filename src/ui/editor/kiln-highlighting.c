#include "kiln-highlighting.h"

#include <adwaita.h>

#include "kiln-appearance.h"
#include "kiln-syntax-pacer.h"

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
  kiln_syntax_pacer_install (buffer);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (update_scheme), buffer, G_CONNECT_SWAPPED);
  g_signal_connect_object (kiln_settings_get_default (), "notify::scheme",
                           G_CALLBACK (update_scheme), buffer, G_CONNECT_SWAPPED);
  update_scheme (buffer);
}
