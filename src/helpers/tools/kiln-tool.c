#include "helpers/tools/kiln-tool.h"

#include <sys/wait.h>

#include "core/kiln-regex.h"

#define NOT_STARTED W_EXITCODE (127, 0)

gboolean
kiln_tool_run (const char *const *argv, const char *folder, KilnToolRun *run)
{
  g_auto (GStrv) environment = g_environ_setenv (g_get_environ (), "LC_ALL", "C", TRUE);
  g_autoptr (GError) error = NULL;

  kiln_tool_run_clear (run);
  if (!g_spawn_sync (folder, (char **) argv, environment, G_SPAWN_SEARCH_PATH, NULL, NULL,
                     &run->out, &run->err, &run->wait_status, &error))
    *run = (KilnToolRun){ g_strdup (""), g_strdup (error->message), NOT_STARTED };
  return run->wait_status == 0;
}

void
kiln_tool_run_clear (KilnToolRun *self)
{
  g_clear_pointer (&self->out, g_free);
  g_clear_pointer (&self->err, g_free);
}

char *
kiln_tool_ask (const char *const *argv, const char *pattern)
{
  g_autoptr (GRegex) regex = kiln_regex_new (pattern, G_REGEX_MULTILINE);
  g_auto (KilnToolRun) run = { 0 };
  g_autofree char *printed = NULL;
  g_autoptr (GMatchInfo) found = NULL;
  g_autofree char *answer = NULL;

  kiln_tool_run (argv, NULL, &run);
  printed = g_strconcat (run.out, run.err, NULL);
  if (!g_regex_match (regex, printed, 0, &found))
    return NULL;
  answer = g_match_info_fetch (found, 1);
  return g_utf8_make_valid (answer, -1);
}
