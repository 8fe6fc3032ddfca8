#include "config.h"

#include "core/kiln-sandbox.h"

#include <glib/gi18n-lib.h>
#include <string.h>
#include <sys/stat.h>

#include "core/kiln-paths.h"
#include "core/kiln-regex.h"

#define MAX_SYMLINKS 8
#define MAX_SEARCHED_FOLDERS 1000

/* The sandbox has its own version of these folders, whatever the permissions. */
static const char *const system_folders[] = {
  "/app", "/bin", "/dev", "/etc", "/lib", "/lib64", "/proc", "/sbin", "/sys", "/usr", NULL,
};

/* --filesystem=host leaves these folders out too. */
static const char *const private_folders[] = { "/tmp", "/var", NULL };

/* Returns the sandbox's description of itself, or NULL outside a sandbox. */
static GKeyFile *
read_info (void)
{
  const char *stand_in = g_getenv ("KILN_FLATPAK_INFO");
  const char *path = stand_in != NULL ? stand_in : "/.flatpak-info";
  GKeyFile *info;

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return NULL;

  info = g_key_file_new ();
  g_key_file_load_from_file (info, path, G_KEY_FILE_NONE, NULL);
  return info;
}

KilnSandbox
kiln_sandbox_detect (void)
{
  g_autoptr (GKeyFile) info = read_info ();
  g_autofree char *policy = NULL;

  if (info == NULL)
    return KILN_SANDBOX_NONE;

  policy = g_key_file_get_string (info, "Session Bus Policy", "org.freedesktop.Flatpak", NULL);
  return g_strcmp0 (policy, "talk") == 0 || g_strcmp0 (policy, "own") == 0 ? KILN_SANDBOX_OPEN
                                                                           : KILN_SANDBOX_CLOSED;
}

/* Follows the symlinks of a path that need not exist: one may lead out of a shared folder. */
static char *
resolve (const char *path, guint n_followed)
{
  g_autofree char *whole = g_canonicalize_filename (path, NULL);
  g_autofree char *parent = g_path_get_dirname (whole);
  g_autofree char *name = g_path_get_basename (whole);
  g_autofree char *folder = NULL;
  g_autofree char *joined = NULL;
  g_autofree char *target = NULL;

  if (g_str_equal (whole, parent))
    return g_steal_pointer (&whole);

  folder = resolve (parent, n_followed);
  joined = g_build_filename (folder, name, NULL);
  target = n_followed < MAX_SYMLINKS ? g_file_read_link (joined, NULL) : NULL;
  if (target == NULL)
    return g_steal_pointer (&joined);

  g_free (joined);
  joined = g_canonicalize_filename (target, folder);
  return resolve (joined, n_followed + 1);
}

static gboolean
is_within (const char *path, const char *folder)
{
  g_autofree char *resolved = resolve (folder, 0);

  return kiln_path_is_within (path, resolved);
}

static gboolean
is_within_any (const char *path, const char *const *folders)
{
  for (; *folders != NULL; folders++)
    if (is_within (path, *folders))
      return TRUE;
  return FALSE;
}

/* Returns whether @permission, which is the value of a --filesystem, shares @path. */
static gboolean
grants (const char *permission, const char *path)
{
  g_autoptr (GRegex) syntax = kiln_regex_new (":(ro|rw|create)$|\\\\(.)", 0);
  g_autofree char *place = g_regex_replace (syntax, permission, -1, 0, "\\2", 0, NULL);
  g_autofree char *in_home = NULL;

  if (g_str_equal (place, "host") && !is_within_any (path, system_folders) &&
      !is_within_any (path, private_folders))
    return TRUE;
  if (g_str_equal (place, "host") || g_str_equal (place, "home"))
    return is_within (path, g_get_home_dir ());
  if (!g_str_has_prefix (place, "~/"))
    return g_path_is_absolute (place) && is_within (path, place);

  in_home = g_build_filename (g_get_home_dir (), place + 1, NULL);
  return is_within (path, in_home);
}

/* The portal shows a chosen file or folder as doc/ID/NAME. This returns that part of a path within
 * doc, or NULL. */
static char *
find_portal_item (const char *path)
{
  g_autofree char *link = g_build_filename (g_get_user_runtime_dir (), "doc", NULL);
  g_autofree char *portal = resolve (link, 0);
  const char *below = kiln_path_below (path, portal);
  g_auto (GStrv) parts = below != NULL ? g_strsplit (below, "/", 3) : NULL;

  return parts != NULL ? g_build_filename (portal, parts[0], parts[1], NULL) : NULL;
}

/* Returns where @path leads if the sandbox does not share that place with the system, and otherwise
 * NULL. */
static char *
find_unshared (const char *path)
{
  g_autoptr (GKeyFile) info = read_info ();
  g_auto (GStrv) permissions = NULL;
  g_autofree char *resolved = NULL;
  g_autofree char *item = NULL;

  if (info == NULL)
    return NULL;

  resolved = resolve (path, 0);
  item = find_portal_item (resolved);
  if (item != NULL && g_file_test (item, G_FILE_TEST_EXISTS))
    return NULL;
  if (item == NULL && grants ("~/.var/app/" KILN_APP_ID, resolved))
    return NULL;

  permissions = g_key_file_get_string_list (info, "Context", "filesystems", NULL, NULL);
  for (gsize i = 0; item == NULL && permissions != NULL && permissions[i] != NULL; i++)
    if (grants (permissions[i], resolved))
      return NULL;
  return g_steal_pointer (&resolved);
}

static char *
find_hidden (const char *path)
{
  return g_file_test (path, G_FILE_TEST_EXISTS) ? NULL : find_unshared (path);
}

gboolean
kiln_sandbox_hides (const char *path)
{
  g_autofree char *hidden = find_hidden (path);

  return hidden != NULL;
}

static gboolean
cannot_be_shared (const char *folder)
{
  return g_str_equal (folder, "/") || is_within_any (folder, system_folders);
}

static char *
spell_sharing_command (const char *folder)
{
  g_autoptr (GString) escaped = g_string_new (folder);
  g_autofree char *quoted = NULL;

  g_string_replace (escaped, "\\", "\\\\", 0);
  g_string_replace (escaped, ":", "\\:", 0);
  quoted = g_shell_quote (escaped->str);
  return g_strconcat ("flatpak override --user --filesystem=", quoted, " " KILN_APP_ID, NULL);
}

char *
kiln_sandbox_explain (const char *path)
{
  g_autofree char *hidden = find_hidden (path);
  g_autofree char *item = NULL;
  g_autofree char *folder = NULL;
  g_autofree char *name = NULL;
  g_autofree char *command = NULL;

  if (hidden == NULL)
    return NULL;

  item = find_portal_item (hidden);
  if (item != NULL)
    return g_strdup (_ (
        "Flatpak shares only what was opened, and hides the files around it. Choose Open Folder in Kiln’s window, or move the files into your home folder."));

  folder = g_path_get_dirname (hidden);
  name = g_filename_display_name (folder);
  if (cannot_be_shared (folder))
    return g_strdup_printf (
        _ ("Flatpak hides the system’s “%s” from Kiln. Choose Open Folder in Kiln’s window, or copy the files into your home folder."),
        name);

  command = spell_sharing_command (name);
  return g_strdup_printf (
      _ ("Flatpak hides “%s” from Kiln. Choose Open Folder in Kiln’s window, or run this and start Kiln again: %s"),
      name, command);
}

char *
kiln_sandbox_explain_output (const char *path)
{
  g_autofree char *unshared = find_unshared (path);
  g_autofree char *folder = NULL;
  g_autofree char *folder_name = NULL;
  g_autofree char *name = NULL;
  g_autofree char *command = NULL;

  /* Nothing is left behind in a device such as /dev/stdout. */
  if (unshared == NULL || !g_file_test (unshared, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
    return NULL;

  folder = g_path_get_dirname (unshared);
  name = g_filename_display_name (unshared);
  if (cannot_be_shared (folder))
    return g_strdup_printf (
        _ ("“%s” exists only inside Flatpak’s sandbox. Write to your home folder instead."), name);

  folder_name = g_filename_display_name (folder);
  command = spell_sharing_command (folder_name);
  return g_strdup_printf (
      /* Translators: a file or folder, and a command */
      _ ("“%s” exists only inside Flatpak’s sandbox. Write to your home folder instead, or run this first: %s"),
      name, command);
}

gboolean
kiln_sandbox_may_hide_working_folder (void)
{
  g_autofree char *here = kiln_path_normalize (".", NULL);
  g_autofree char *home = kiln_path_normalize (g_get_home_dir (), NULL);

  return g_str_equal (here, home) && kiln_sandbox_detect () != KILN_SANDBOX_NONE;
}

/* Inode numbers cannot tell whether this is the same file, because the portal makes them up. */
static gboolean
looks_same (const char *path, const struct stat *original)
{
  struct stat info;

  return stat (path, &info) == 0 && info.st_size == original->st_size &&
         info.st_mtim.tv_sec == original->st_mtim.tv_sec &&
         info.st_mtim.tv_nsec == original->st_mtim.tv_nsec;
}

static void
add_subfolders (GPtrArray *folders, const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  const char *name;

  while (folder != NULL && folders->len < MAX_SEARCHED_FOLDERS &&
         (name = g_dir_read_name (folder)) != NULL)
    {
      g_autofree char *child = g_build_filename (path, name, NULL);

      if (*name != '.' && g_file_test (child, G_FILE_TEST_IS_DIR))
        g_ptr_array_add (folders, g_steal_pointer (&child));
    }
}

char *
kiln_sandbox_find_again (const char *path, const char *folder)
{
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *item = find_portal_item (path);
  struct stat original;

  if (stat (path, &original) != 0)
    {
      g_autofree char *namesake = kiln_path_normalize (name, folder);

      return g_file_test (namesake, G_FILE_TEST_EXISTS) ? g_steal_pointer (&namesake) : NULL;
    }

  g_ptr_array_add (folders, g_strdup (folder));
  for (guint i = 0; item != NULL && i < folders->len; i++)
    {
      g_autofree char *candidate = kiln_path_normalize (name, folders->pdata[i]);

      if (looks_same (candidate, &original))
        return g_steal_pointer (&candidate);
      add_subfolders (folders, folders->pdata[i]);
    }
  return NULL;
}
