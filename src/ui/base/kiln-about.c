#include "config.h"

#include "ui/base/kiln-about.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>
#include <locale.h>

#include "core/kiln-sandbox.h"

/* For bug reports, so it is not translated. */
static char *
describe_system (GtkWidget *widget)
{
  g_autofree char *system = g_get_os_info (G_OS_INFO_KEY_PRETTY_NAME);
  GskRenderer *renderer = gtk_native_get_renderer (gtk_widget_get_native (widget));
  GString *text = g_string_new ("Kiln " KILN_VERSION "\n\n");

  g_string_append_printf (text, "System: %s\n", system != NULL ? system : "unknown");
  g_string_append_printf (text, "Flatpak: %s\n",
                          kiln_sandbox_detect () != KILN_SANDBOX_NONE ? "yes" : "no");
  g_string_append_printf (text, "Locale: %s\n", setlocale (LC_MESSAGES, NULL));
  g_string_append_printf (text, "Display: %s\n",
                          G_OBJECT_TYPE_NAME (gtk_widget_get_display (widget)));
  if (renderer != NULL)
    g_string_append_printf (text, "Renderer: %s\n", G_OBJECT_TYPE_NAME (renderer));

  g_string_append_printf (text, "\nGLib %u.%u.%u\n", glib_major_version, glib_minor_version,
                          glib_micro_version);
  g_string_append_printf (text, "GTK %u.%u.%u\n", gtk_get_major_version (),
                          gtk_get_minor_version (), gtk_get_micro_version ());
  g_string_append_printf (text, "GtkSourceView %u.%u.%u\n", gtk_source_get_major_version (),
                          gtk_source_get_minor_version (), gtk_source_get_micro_version ());
  g_string_append_printf (text, "libadwaita %u.%u.%u\n", adw_get_major_version (),
                          adw_get_minor_version (), adw_get_micro_version ());
  g_string_append (text, "\nFor the OpenCL drivers, add the output of: clkiln devices --verbose\n");
  return g_string_free (text, FALSE);
}

void
kiln_about_fill (GObject *about, GtkWidget *parent)
{
  g_autofree char *system = describe_system (parent);

  g_object_set (about, "application-name", _ ("Kiln"), "application-icon", KILN_APP_ID, NULL);
  g_object_set (about, "version", KILN_VERSION, "license-type", GTK_LICENSE_MIT_X11, NULL);
  g_object_set (about, "developer-name", _ ("The Kiln contributors"), NULL);
  g_object_set (about, "copyright", _ ("© 2026 The Kiln contributors"), NULL);
  g_object_set (about, "comments",
                _ ("A workbench for OpenCL kernels. Kiln builds them on your devices as you type, "
                   "shows each driver’s errors at the right line, and runs and checks them "
                   "without a host program."),
                NULL);
  /* Translators: say who made the translation, a name on each line. */
  g_object_set (about, "translator-credits", _ ("translator-credits"), NULL);
  g_object_set (about, "debug-info", system, "debug-info-filename", "clkiln-system.txt", NULL);
}
