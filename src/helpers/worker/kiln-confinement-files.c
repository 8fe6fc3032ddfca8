/* This file lists the files that a confined worker may open, as Landlock enforces them. */

#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "helpers/worker/kiln-confinement.h"

#define READ_FILE (LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE)
#define READ (READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR)
#define DEVICES (LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK)

/* Landlock's versions 1, 2 and 3 know this many rights. The third version adds the right to
 * truncate. */
static const guint n_rights[] = { 13, 14, 15 };

/* /usr is not allowed as a whole, since containers keep projects in /usr/src. */
static const char *const prefixes[] = { "/", "/usr", "/usr/local", "/app" };
static const char *const system_folders[] = { "bin",   "include", "lib",  "lib32",
                                              "lib64", "libexec", "share" };

/* These are allowed beside a driver's own "lib". That may be in ~/.local, so "share" is not allowed
 * as a whole. */
static const char *const program_folders[] = { "bin", "lib", "lib64", "libexec" };
static const char *const driver_folders[] = { "etc/OpenCL", "share/clc", "share/pocl" };

static const char *const system_files[] = {
  "/dev/random",      "/dev/urandom",       "/dev/zero",      "/etc/OpenCL",    "/etc/drirc",
  "/etc/ld.so.cache", "/etc/ld.so.preload", "/etc/localtime", "/gnu/store",     "/nix/store",
  "/proc/cpuinfo",    "/proc/meminfo",      "/proc/self",     "/proc/stat",     "/proc/sys/vm",
  "/sys/bus",         "/sys/devices",       "/sys/fs/cgroup", "/sys/kernel/mm",
};

/* A path that does not exist needs no rule. */
static void
allow (int rules, const char *folder, const char *name, guint64 rights)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  struct landlock_path_beneath_attr rule = { rights, open (path, O_PATH | O_CLOEXEC) };

  if (rule.parent_fd < 0)
    return;

  if (!g_file_test (path, G_FILE_TEST_IS_DIR))
    rule.allowed_access &= ~LANDLOCK_ACCESS_FS_READ_DIR;
  syscall (SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
  close (rule.parent_fd);
}

/* Returns the folder above the last "lib" or "bin" in @path, or NULL. */
static char *
find_prefix (const char *path)
{
  g_autoptr (GRegex) regex =
      g_regex_new ("^(.*/)(?:lib|lib64|bin)/", G_REGEX_RAW | G_REGEX_NEWLINE_LF, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match (regex, path, 0, &match) ? g_match_info_fetch (match, 1) : NULL;
}

static void
allow_libraries_in (int rules, const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    if (g_str_has_suffix (name, ".so") || strstr (name, ".so.") != NULL)
      allow (rules, folder, name, READ_FILE);
}

/* A driver loads further libraries, headers and programs from where it is installed. But a library
 * in a folder of the user's must not open that folder up. */
static void
allow_installation (int rules, const char *file, GHashTable *done)
{
  g_autofree char *path = realpath (file, NULL);
  g_autofree char *prefix = path != NULL ? find_prefix (path) : NULL;
  g_autofree char *folder = path != NULL ? g_path_get_dirname (path) : NULL;
  g_autofree char *home = realpath (g_get_home_dir (), NULL);
  g_autofree char *home_prefix = g_build_filename (home != NULL ? home : "/", "/", NULL);
  gboolean is_installation;

  if (path == NULL)
    return;

  allow (rules, path, NULL, READ_FILE);
  if (!g_hash_table_add (done, g_strdup (folder)))
    return;

  /* ~/lib is the user's own, and build servers keep their projects in /var/lib. */
  is_installation =
      prefix != NULL && !g_str_has_prefix (home_prefix, prefix) && !g_str_equal (prefix, "/var/");
  for (gsize i = 0; is_installation && i < G_N_ELEMENTS (program_folders); i++)
    allow (rules, prefix, program_folders[i], READ);
  for (gsize i = 0; prefix != NULL && i < G_N_ELEMENTS (driver_folders); i++)
    allow (rules, prefix, driver_folders[i], READ);
  if (!is_installation)
    allow_libraries_in (rules, folder);
}

static void
allow_programs (int rules, const char *const *libraries)
{
  g_autoptr (GHashTable) done = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *linker = g_find_program_in_path ("ld");

  for (gsize i = 0; i < G_N_ELEMENTS (prefixes); i++)
    for (gsize j = 0; j < G_N_ELEMENTS (system_folders); j++)
      allow (rules, prefixes[i], system_folders[j], READ);
  for (gsize i = 0; i < G_N_ELEMENTS (system_files); i++)
    allow (rules, system_files[i], NULL, READ);

  for (; *libraries != NULL; libraries++)
    allow_installation (rules, *libraries, done);
  /* PoCL starts the linker at the first launch. */
  if (linker != NULL)
    allow_installation (rules, linker, done);
}

int
kiln_confinement_limit_files (const char *scratch, const char *const *libraries)
{
  long version = syscall (SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
  struct landlock_ruleset_attr handled = { 0 };
  int rules, code;

  if (version < 1)
    return errno;

  handled.handled_access_fs =
      (1U << n_rights[MIN ((gsize) version, G_N_ELEMENTS (n_rights)) - 1]) - 1;
  rules = (int) syscall (SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
  if (rules < 0)
    return errno;

  allow_programs (rules, libraries);
  allow (rules, "/dev/null", NULL, LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE);
  allow (rules, scratch, NULL, handled.handled_access_fs & ~DEVICES);
  code = syscall (SYS_landlock_restrict_self, rules, 0) < 0 ? errno : 0;
  close (rules);
  return code;
}
