#include "config.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <unistd.h>

#include "cli/base/kiln-console.h"
#include "cli/commands/kiln-command.h"
#include "engine/processes/kiln-install.h"

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autofree char *program = kiln_install_find_helper ("clkiln-window");
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) argv = NULL;

  g_strv_builder_add (builder, program);
  g_strv_builder_addv (builder, (const char **) arguments->words);
  argv = g_strv_builder_end (builder);
  execv (program, argv);

  if (errno == ENOENT)
    kiln_complain (_ (
        "This copy of Kiln was built without its window. For the commands that it has, see “clkiln --help”."));
  else
    kiln_complain (_ ("Cannot start %s: %s"), program, g_strerror (errno));
  return KILN_EXIT_USAGE;
}

const KilnCommand kiln_command_window = {
  .operands = N_ ("[OPTION…] [FILE or FOLDER…]"),
  .summary = N_ ("Kiln is a workbench for OpenCL kernels."),
  .details = N_ ("Without a command it opens its window, on sources, a .kiln project or a folder."),
  .flags = KILN_FLAGS_WINDOW | KILN_FLAGS_VERSION,
  .max_operands = G_MAXUINT,
  .follows_locale = TRUE,
  .run = run,
};
