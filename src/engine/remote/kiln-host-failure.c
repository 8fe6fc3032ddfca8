#include "config.h"

#include "engine/remote/kiln-host-failure.h"

#include <glib/gi18n.h>
#include <string.h>
#include <sys/wait.h>

#include "core/source/kiln-text.h"
#include "protocol/kiln-message.h"

#define MAX_QUOTED_CHARACTERS 300

#define STATUS_BAD_USAGE 2
#define STATUS_NO_COMMAND 127
#define STATUS_OF_SSH 255

/* The first row that fits wins. ssh has no translations. */
static const struct
{
  const char *remark;
  const char *reason; /* In this text, $HOST stands for the host's name. */
  int exit_status;
  gboolean is_enough; /* The reason needs no quotation of what ssh printed. */
} failures[] = {
  { "HOST IDENTIFICATION HAS CHANGED",
    /* Translators: leave $HOST as it is */
    N_ ("The host’s key has changed. Run “ssh $HOST” in a terminal to see the warning."),
    STATUS_OF_SSH, TRUE },
  { "Host key verification failed",
    /* Translators: leave $HOST as it is */
    N_ ("The host’s key is not known. Run “ssh $HOST” in a terminal once, to check and accept it."),
    STATUS_OF_SSH, TRUE },
  { "Permission denied (",
    N_ ("The host refused the login. Kiln asks for no password, so it needs a key that the host accepts, unlocked in ssh-agent."),
    STATUS_OF_SSH },
  { "Too many authentication failures",
    N_ ("The host refused the login after too many keys. Name the right one with IdentityFile in your SSH configuration."),
    STATUS_OF_SSH },
  { "", N_ ("The host cannot be reached."), STATUS_OF_SSH },
  { "exec: clkiln",
    N_ ("Kiln is not installed there: there is no clkiln on the PATH, in ~/.local/bin or in /usr/local/bin."),
    STATUS_NO_COMMAND, TRUE },
  { "clkiln --help",
    N_ ("The Kiln there is too old to serve its devices. Install the same version on both sides."),
    STATUS_BAD_USAGE, TRUE },
};

static char *
add_last_line (const char *reason, char *remarks)
{
  const char *newline = strrchr (g_strstrip (remarks), '\n');
  const char *line = newline != NULL ? newline + 1 : remarks;
  glong excess = g_utf8_strlen (line, -1) - MAX_QUOTED_CHARACTERS;

  if (*line == '\0')
    return g_strdup (reason);
  /* Translators: a sentence on what went wrong, and the words of ssh or a shell */
  return g_strdup_printf (_ ("%s The last message was: %s"), reason,
                          g_utf8_offset_to_pointer (line, MAX (excess, 0)));
}

char *
kiln_host_explain_failure (const char *host,
                           const KilnRelayReader *relay,
                           int wait_status,
                           const GString *remarks)
{
  g_autofree char *text = kiln_text_for_display (remarks->str, remarks->len);
  int exit_status = WIFEXITED (wait_status) ? WEXITSTATUS (wait_status) : -1;

  if (relay->state == KILN_RELAY_MISMATCHED)
    return g_strdup_printf (
        _ ("The Kiln there is another version: %s with protocol %u, where this is %s with protocol %u. Install the same version on both sides."),
        relay->version, relay->protocol, KILN_VERSION, KILN_PROTOCOL_VERSION);
  if (relay->state == KILN_RELAY_GARBLED)
    return g_strdup (_ ("The connection was garbled: something besides Kiln printed into it."));
  if (relay->state != KILN_RELAY_AWAITED)
    return add_last_line (_ ("The connection to the host was lost."), text);

  for (gsize i = 0; i < G_N_ELEMENTS (failures); i++)
    if (failures[i].exit_status == exit_status && strstr (text, failures[i].remark) != NULL)
      {
        g_autoptr (GString) reason = g_string_new (_ (failures[i].reason));

        g_string_replace (reason, "$HOST", host, 0);
        return failures[i].is_enough ? g_strdup (reason->str) : add_last_line (reason->str, text);
      }
  return add_last_line (_ ("Kiln’s worker did not start there."), text);
}
