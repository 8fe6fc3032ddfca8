#pragma once

#include <gio/gio.h>

#include "kiln-test-folder.h"

G_BEGIN_DECLS

/* A real sshd on loopback, and first on the PATH an ssh that knows only its own configuration.
 * There every name is 127.0.0.1, so none is looked up, and leads to this server except:
 *
 *   closed, silent     a port that refuses, and one that never answers
 *   unknown, changed   the server's key is not in known_hosts, or another one is
 *   refused            the server does not accept the user's key
 *
 * The server's drivers are the .icd files in "far/vendors". Its home is "far". */
typedef struct
{
  KilnTestFolder *folder;
  GSubprocess *server;
  GPid pid;
  int closed_socket;
  int silent_socket;
  char *old_path;
} KilnTestSshd;

/* NULL if the test has been skipped for want of OpenSSH or a login shell. */
KilnTestSshd *kiln_test_sshd_new (void);
void kiln_test_sshd_free (KilnTestSshd *self);

/* Shell commands that run at each login. They may change $shell, which then gets the command. */
void kiln_test_sshd_set_login (KilnTestSshd *self, const char *commands);

/* How often ssh has been started. */
guint kiln_test_sshd_count_calls (KilnTestSshd *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnTestSshd, kiln_test_sshd_free)

G_END_DECLS
