#include "config.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <unistd.h>

#include "cli/base/kiln-console.h"
#include "cli/commands/kiln-command.h"
#include "engine/devices/kiln-driver.h"
#include "engine/processes/kiln-install.h"
#include "engine/remote/kiln-relay.h"
#include "protocol/kiln-message.h"

static KilnExit
list (GPtrArray *drivers)
{
  g_autoptr (GBytes) message =
      kiln_message_encode (KILN_MESSAGE_DEVICES, kiln_driver_list_pack (drivers), NULL);

  return kiln_relay_send (message, STDOUT_FILENO) ? KILN_EXIT_OK : KILN_EXIT_USAGE;
}

static const char *
find_library (GPtrArray *drivers, const char *stem)
{
  for (guint i = 0; i < drivers->len; i++)
    {
      const KilnDriver *driver = drivers->pdata[i];

      if (g_strcmp0 (driver->stem, stem) == 0)
        return driver->library;
    }
  return NULL;
}

static KilnExit
serve (const char *program, GPtrArray *drivers, const char *escaped_stem)
{
  g_autofree char *stem = g_uri_unescape_string (escaped_stem, NULL);
  const char *library = find_library (drivers, stem);
  g_autoptr (GError) error = NULL;

  if (library == NULL)
    kiln_complain (_ ("The driver “%s” is not installed."), escaped_stem);
  else if (!kiln_relay_run ((const char *[]){ program, library, NULL }, STDOUT_FILENO, &error))
    kiln_complain ("%s", error->message);
  else
    return KILN_EXIT_OK;
  return KILN_EXIT_DRIVER;
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autofree char *program = kiln_install_find_helper ("clkiln-worker");
  g_autoptr (GPtrArray) drivers = kiln_driver_list_installed ();

  if (isatty (STDOUT_FILENO))
    {
      kiln_complain (
          _ ("Kiln starts this command itself. To list the devices, use “clkiln devices”."));
      return KILN_EXIT_USAGE;
    }
  if (access (program, X_OK) < 0)
    {
      kiln_complain (_ ("Cannot start %s: %s"), program, g_strerror (errno));
      return KILN_EXIT_DRIVER;
    }
  return arguments->operands->len == 0 ? list (drivers)
                                       : serve (program, drivers, arguments->operands->pdata[0]);
}

const KilnCommand kiln_command_worker = {
  .name = "worker",
  .operands = N_ ("[DRIVER]"),
  .summary = N_ ("Serve a driver to a Kiln elsewhere."),
  .details =
      N_ ("Kiln starts this over SSH, or from its Flatpak. Without DRIVER it lists the drivers."),
  .max_operands = 1,
  .is_unlisted = TRUE,
  .follows_locale = TRUE,
  .run = run,
};
