#include "helpers/worker/kiln-confinement.h"

#include <sys/prctl.h>
#include <sys/stat.h>

gboolean
kiln_process_has_one_thread (void)
{
  struct stat tasks;

  /* A folder has two links, and one more for each folder in it. */
  return stat ("/proc/self/task", &tasks) == 0 && tasks.st_nlink == 3;
}

gboolean
kiln_confinement_enter (const char *scratch, const char *const *libraries, GError **error)
{
  int files, calls;

  prctl (PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  files = kiln_confinement_limit_files (scratch, libraries);
  calls = kiln_confinement_limit_calls ();
  if (files == 0 && calls == 0)
    return TRUE;

  g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_NOSYS, "%s: %s",
               files != 0 ? "Landlock" : "seccomp", g_strerror (files != 0 ? files : calls));
  return FALSE;
}
