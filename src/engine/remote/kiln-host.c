#include "config.h"

#include "engine/remote/kiln-host.h"

#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#include "core/kiln-sandbox.h"

#define MAX_NAME_LENGTH 255

#define WORD "[A-Za-z0-9_][A-Za-z0-9_.+-]*"
#define USER "(" WORD "@)*"
#define IPV6_ADDRESS "[0-9A-Fa-f]*:[0-9A-Fa-f]*:[0-9A-Fa-f:.]*"
#define NAME_SYNTAX "\\A(" USER "(" WORD "|" IPV6_ADDRESS ")|ssh://" USER WORD "(:[0-9]{1,5})?)\\z"

/* The login shell gets this in single quotes. With no quote of that kind, backslash or exclamation
 * mark inside, they mean the same to sh, csh and fish. */
#define SCRIPT "PATH=\"$PATH:$HOME/.local/bin:/usr/local/bin\"; exec clkiln worker"

/* These options outrank the user's configuration, which decides the rest. */
static const char *const ssh_options[] = {
  "BatchMode=yes",
  "RequestTTY=no",
  "RemoteCommand=none",
  "PermitLocalCommand=no",
  "ClearAllForwardings=yes",
  "ForwardAgent=no",
  "ForwardX11=no",
  /* OpenSSH before 8.7 lacks the next three. A list of their names would replace the user's own. */
  "IgnoreUnknown=*",
  "StdinNull=no",
  "SessionType=default",
  "ForkAfterAuthentication=no",
  /* Kiln explains a failure by the messages of this level. */
  "LogLevel=INFO",
  /* Kiln's ssh may share the user's connection, but others must not depend on one that Kiln will
   * end. */
  "ControlMaster=no",
  /* A network that falls silent must not pass for a driver that hangs. */
  "ServerAliveInterval=5",
  "ServerAliveCountMax=4",
};

gboolean
kiln_host_check_name (const char *name, GError **error)
{
  g_autofree char *shown = NULL;

  if (strlen (name) <= MAX_NAME_LENGTH && g_str_is_ascii (name) &&
      g_regex_match_simple (NAME_SYNTAX, name, 0, 0))
    return TRUE;

  shown = g_utf8_make_valid (name, -1);
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("“%s” is not a host name. Write HOST, USER@HOST or ssh://USER@HOST:PORT."),
               shown);
  return FALSE;
}

gboolean
kiln_host_check_names (const char *const *names, GError **error)
{
  for (; *names != NULL; names++)
    if (!kiln_host_check_name (*names, error))
      return FALSE;
  return TRUE;
}

gboolean
kiln_host_is_remote (const char *host)
{
  return host != NULL && !g_str_equal (host, KILN_HOST_OUTSIDE);
}

const char *
kiln_host_get_title (const char *host)
{
  return kiln_host_is_remote (host) ? host : _ ("Outside the sandbox");
}

char *
kiln_host_narrow_pattern (const char *host, const char *pattern)
{
  const char *at = strchr (pattern, '@');
  const char *colon = strrchr (pattern, ':');

  if (host == NULL)
    return g_strdup (pattern);
  if (g_ascii_strcasecmp (pattern, host) == 0)
    return g_strdup ("all");

  /* The names of processors have an @ too, between spaces. */
  if (at != NULL && g_ascii_isgraph (at[1]))
    {
      if (g_ascii_strcasecmp (at + 1, host) != 0)
        return NULL;
      return at == pattern ? g_strdup ("all") : g_strndup (pattern, at - pattern);
    }

  /* An ID without a host is that of a local device. */
  return colon != NULL && g_ascii_isdigit (colon[1]) ? NULL : g_strdup (pattern);
}

gboolean
kiln_host_may_match (const char *host, const char *pattern)
{
  g_autofree char *narrowed = kiln_host_narrow_pattern (host, pattern);

  return narrowed != NULL;
}

static gboolean
check_sandbox (const char *host, KilnSandbox sandbox, GError **error)
{
  if (sandbox != KILN_SANDBOX_CLOSED)
    return TRUE;

  g_set_error (
      error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED, "%s\n%s",
      kiln_host_is_remote (host)
          ? _ ("Flatpak keeps Kiln from using ssh. To let Kiln start programs outside its sandbox, run this and restart Kiln:")
          : _ ("A GPU may be missing, since Flatpak hides the system’s own drivers, such as Intel’s and ROCm. Using them takes a clkiln that is installed outside the sandbox. To let Kiln start programs there, run this and restart Kiln:"),
      KILN_SANDBOX_OPENING_COMMAND);
  return FALSE;
}

static char *
dup_script (const char *stem)
{
  /* The name came from the host, and may hold anything. */
  g_autofree char *escaped = stem != NULL ? g_uri_escape_string (stem, NULL, FALSE) : NULL;

  return escaped != NULL ? g_strdup_printf (SCRIPT " -- \"%s\"", escaped) : g_strdup (SCRIPT);
}

static void
add_ssh (GStrvBuilder *argv, const char *host, const char *script, double timeout)
{
  /* Kiln keeps the time itself. This limit ends an ssh that has outlived it. */
  g_autofree char *limit = g_strdup_printf ("ConnectTimeout=%d", (int) MIN (timeout, 86400) + 2);
  g_autofree char *command = g_strdup_printf ("sh -c '%s'", script);

  g_strv_builder_add (argv, "ssh");
  for (gsize i = 0; i < G_N_ELEMENTS (ssh_options); i++)
    g_strv_builder_add_many (argv, "-o", ssh_options[i], NULL);
  g_strv_builder_add_many (argv, "-o", limit, "--", host, command, NULL);
}

static void
leave_terminal (gpointer data)
{
  setsid ();
}

GStrv
kiln_host_prepare_command (const char *host,
                           const char *stem,
                           double timeout,
                           GSubprocessLauncher *launcher,
                           GError **error)
{
  g_autoptr (GStrvBuilder) argv = g_strv_builder_new ();
  g_autofree char *script = dup_script (stem);
  KilnSandbox sandbox = kiln_sandbox_detect ();

  if (!check_sandbox (host, sandbox, error))
    return NULL;

  /* BatchMode does not reach the ssh that ProxyJump starts, so that ssh is left no way to ask. */
  g_subprocess_launcher_set_child_setup (launcher, leave_terminal, NULL, NULL);
  g_subprocess_launcher_setenv (launcher, "SSH_ASKPASS_REQUIRE", "never", TRUE);

  /* The working folder may not exist outside the sandbox. */
  if (sandbox == KILN_SANDBOX_OPEN)
    g_strv_builder_add_many (argv, "flatpak-spawn", "--host", "--watch-bus", "--directory=/",
                             "--env=SSH_ASKPASS_REQUIRE=never", NULL);

  if (kiln_host_is_remote (host))
    add_ssh (argv, host, script, timeout);
  else
    g_strv_builder_add_many (argv, "sh", "-c", script, NULL);
  return g_strv_builder_end (argv);
}
