#include "kiln-test-sshd.h"

#include <arpa/inet.h>
#include <glib/gstdio.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#define SSHD "/usr/sbin/sshd"
#define MAX_ATTEMPTS 10

static char *
dup_file (KilnTestSshd *self, const char *name)
{
  char *text = NULL;

  g_file_get_contents (kiln_test_folder_get (self->folder, name), &text, NULL, NULL);
  return text != NULL ? text : g_strdup ("");
}

static int
take_port (void)
{
  struct sockaddr_in address = { .sin_family = AF_INET, .sin_addr = { htonl (INADDR_LOOPBACK) } };
  int fd = socket (AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);

  g_assert_no_errno (fd);
  g_assert_no_errno (bind (fd, (struct sockaddr *) &address, sizeof address));
  return fd;
}

static int
get_port (int fd)
{
  struct sockaddr_in address = { 0 };
  socklen_t size = sizeof address;

  g_assert_no_errno (getsockname (fd, (struct sockaddr *) &address, &size));
  return ntohs (address.sin_port);
}

static void
make_keys (KilnTestSshd *self)
{
  static const char script[] =
      "for key in server user other; do ssh-keygen -q -t ed25519 -N '' -f $key || exit; done\n"
      "echo \"test $(cat server.pub)\" >known; echo \"test $(cat other.pub)\" >changed; : >unknown";
  int status;

  g_assert_true (g_spawn_sync (
      self->folder->path, (char *[]){ (char *) "/bin/sh", (char *) "-c", (char *) script, NULL },
      NULL, G_SPAWN_DEFAULT, NULL, NULL, NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
}

/* @DIR stands for the folder. */
static void
write_configuration (KilnTestSshd *self, const char *name, char *template)
{
  g_autoptr (GString) text = g_string_new (template);

  g_string_replace (text, "@DIR", self->folder->path, 0);
  kiln_test_folder_write (self->folder, name, text->str);
  g_free (template);
}

static void
configure (KilnTestSshd *self, int port)
{
  write_configuration (self, "sshd_config",
                       g_strdup_printf ("ListenAddress 127.0.0.1:%d\n"
                                        "HostKey @DIR/server\n"
                                        "AuthorizedKeysFile @DIR/user.pub\n"
                                        "PidFile none\n"
                                        "StrictModes no\n"
                                        "PermitUserRC no\n"
                                        "IgnoreUserKnownHosts yes\n"
                                        "MaxStartups 100\n"
                                        "SetEnv HOME=@DIR/far\n"
                                        "ForceCommand @DIR/login\n",
                                        port));

  /* The last lines are a user's habits that must not get in Kiln's way. */
  write_configuration (self, "ssh_config",
                       g_strdup_printf ("Host closed\n  Port %d\n"
                                        "Host silent\n  Port %d\n"
                                        "Host unknown changed\n  UserKnownHostsFile @DIR/%%n\n"
                                        "Host refused\n  IdentityFile @DIR/other\n"
                                        "Host * !refused\n  IdentityFile @DIR/user\n"
                                        "Host *\n"
                                        "  HostName 127.0.0.1\n"
                                        "  Port %d\n"
                                        "  HostKeyAlias test\n"
                                        "  UserKnownHostsFile @DIR/known\n"
                                        "  GlobalKnownHostsFile /dev/null\n"
                                        "  IdentityAgent none\n"
                                        "  KexAlgorithms curve25519-sha256\n"
                                        "  RequestTTY force\n"
                                        "  RemoteCommand tmux\n"
                                        "  StdinNull yes\n"
                                        "  SessionType none\n"
                                        "  ForkAfterAuthentication yes\n"
                                        "  LogLevel QUIET\n"
                                        "  IgnoreUnknown UseKeychain\n"
                                        "  UseKeychain yes\n"
                                        "  ExitOnForwardFailure yes\n"
                                        "  LocalForward @DIR/no/such/socket @DIR/socket\n",
                                        get_port (self->closed_socket),
                                        get_port (self->silent_socket), port));
}

static void
die_with_parent (gpointer data)
{
  prctl (PR_SET_PDEATHSIG, SIGTERM);
}

/* FALSE if another program has taken the port meanwhile. */
static gboolean
start (KilnTestSshd *self)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
  g_autofree char *log = NULL;
  int reservation = take_port ();

  configure (self, get_port (reservation));
  close (reservation);

  g_clear_object (&self->server);
  g_subprocess_launcher_set_child_setup (launcher, die_with_parent, NULL, NULL);
  self->server = g_subprocess_launcher_spawn (
      launcher, NULL, SSHD, "-D", "-E", kiln_test_folder_get (self->folder, "log"), "-f",
      kiln_test_folder_get (self->folder, "sshd_config"), NULL);
  g_assert_nonnull (self->server);

  while (g_subprocess_get_identifier (self->server) != NULL)
    {
      g_free (log);
      log = dup_file (self, "log");
      if (strstr (log, "Server listening") != NULL)
        return TRUE;
      g_usleep (5000);
    }

  g_free (log);
  log = dup_file (self, "log");
  g_test_message ("%s", log);
  return FALSE;
}

void
kiln_test_sshd_set_login (KilnTestSshd *self, const char *commands)
{
  g_autofree char *programs =
      g_canonicalize_filename (g_test_get_filename (G_TEST_BUILT, "..", "src", "cli", NULL), NULL);
  g_autofree char *script = g_strdup_printf (
      "export PATH='%s':/usr/bin:/bin OCL_ICD_VENDORS=\"$HOME/vendors\" TMPDIR=\"$HOME/tmp\"\n"
      "export RUSTICL_ENABLE=llvmpipe MESA_SHADER_CACHE_DIR='%s'\n"
      "cd; shell=/bin/sh\n"
      "%s\n"
      "exec $shell -c \"$SSH_ORIGINAL_COMMAND\"",
      programs, g_test_get_filename (G_TEST_BUILT, "mesa-cache", NULL), commands);

  kiln_test_folder_write_script (self->folder, "login", script);
}

static void
wrap_client (KilnTestSshd *self, const char *client)
{
  g_autofree char *script =
      g_strdup_printf ("printf . >>'%s/calls'; exec '%s' -F '%s/ssh_config' \"$@\"",
                       self->folder->path, client, self->folder->path);
  g_autofree char *path = NULL;

  kiln_test_folder_write_script (self->folder, "bin/ssh", script);
  self->old_path = g_strdup (g_getenv ("PATH"));
  path = g_strconcat (self->folder->path, "/bin:", self->old_path, NULL);
  g_setenv ("PATH", path, TRUE);
}

static gboolean
can_log_in (void)
{
  const struct passwd *account = getpwuid (geteuid ());

  return account != NULL && !g_str_has_suffix (account->pw_shell, "/nologin") &&
         !g_str_has_suffix (account->pw_shell, "/false");
}

KilnTestSshd *
kiln_test_sshd_new (void)
{
  g_autofree char *client = g_find_program_in_path ("ssh");
  KilnTestSshd *self;

  if (client == NULL || !g_file_test (SSHD, G_FILE_TEST_IS_EXECUTABLE))
    {
      g_test_skip ("OpenSSH is not installed");
      return NULL;
    }

  if (!can_log_in ())
    {
      g_test_skip ("This account has no login shell");
      return NULL;
    }

  /* Root's sshd needs this empty folder, which otherwise its service makes. */
  if (geteuid () == 0)
    g_mkdir_with_parents ("/run/sshd", 0755);

  self = g_new0 (KilnTestSshd, 1);
  self->folder = kiln_test_folder_new ();
  self->closed_socket = take_port ();
  self->silent_socket = take_port ();
  g_assert_no_errno (listen (self->silent_socket, 16));
  g_assert_no_errno (g_mkdir_with_parents (kiln_test_folder_get (self->folder, "far/tmp"), 0700));
  g_assert_no_errno (g_mkdir (kiln_test_folder_get (self->folder, "far/vendors"), 0700));
  make_keys (self);
  kiln_test_sshd_set_login (self, "");
  wrap_client (self, client);

  for (int attempt = 1; !start (self); attempt++)
    g_assert_cmpint (attempt, <, MAX_ATTEMPTS);
  self->pid = (GPid) strtol (g_subprocess_get_identifier (self->server), NULL, 10);
  return self;
}

void
kiln_test_sshd_free (KilnTestSshd *self)
{
  g_subprocess_force_exit (self->server);
  g_subprocess_wait (self->server, NULL, NULL);
  g_object_unref (self->server);
  close (self->closed_socket);
  close (self->silent_socket);
  g_setenv ("PATH", self->old_path, TRUE);
  g_free (self->old_path);
  kiln_test_folder_free (self->folder);
  g_free (self);
}

guint
kiln_test_sshd_count_calls (KilnTestSshd *self)
{
  g_autofree char *calls = dup_file (self, "calls");

  return strlen (calls);
}
