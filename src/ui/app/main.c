#include "config.h"

#include <glib/gi18n.h>

#include "engine/processes/kiln-install.h"
#include "ui/app/kiln-startup.h"

#define EXIT_USAGE 2

static void
on_activate (KilnApplication *application, KilnArguments **arguments)
{
  if (*arguments != NULL)
    kiln_start (application, g_steal_pointer (arguments));
}

int
main (int argc, char **argv)
{
  g_autoptr (KilnArguments) arguments = NULL;
  g_autoptr (KilnApplication) application = NULL;
  g_autoptr (GError) error = NULL;

  kiln_install_init_locale ();
  gtk_disable_setlocale ();
  g_set_prgname (KILN_APP_ID);
  g_set_application_name (_ ("Kiln"));

  arguments = kiln_arguments_parse ((const char *const *) argv + MIN (argc, 1), &error);
  if (arguments == NULL)
    {
      g_printerr ("clkiln: %s\n%s\n", error->message, _ ("Try “clkiln --help”."));
      return EXIT_USAGE;
    }

  if (!gtk_init_check ())
    {
      g_printerr (
          "clkiln: %s\n",
          _ ("There is no display for the window. “clkiln build” and “clkiln cook” need none."));
      return EXIT_USAGE;
    }

  application = kiln_application_new ();
  g_signal_connect (application, "activate", G_CALLBACK (on_activate), &arguments);
  return g_application_run (G_APPLICATION (application), 0, NULL);
}
