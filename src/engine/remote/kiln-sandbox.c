#include "kiln-sandbox.h"

KilnSandbox
kiln_sandbox_detect (void)
{
  const char *stand_in = g_getenv ("KILN_FLATPAK_INFO");
  const char *path = stand_in != NULL ? stand_in : "/.flatpak-info";
  g_autoptr (GKeyFile) info = g_key_file_new ();
  g_autofree char *policy = NULL;

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return KILN_SANDBOX_NONE;

  if (g_key_file_load_from_file (info, path, G_KEY_FILE_NONE, NULL))
    policy = g_key_file_get_string (info, "Session Bus Policy", "org.freedesktop.Flatpak", NULL);
  return g_strcmp0 (policy, "talk") == 0 || g_strcmp0 (policy, "own") == 0 ? KILN_SANDBOX_OPEN
                                                                           : KILN_SANDBOX_CLOSED;
}
