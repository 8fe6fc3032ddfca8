#include <fcntl.h>
#include <glib/gstdio.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/kiln-write.h"
#include "kiln-test-folder.h"

static void
assert_holds (const char *path, const char *expected)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, expected);
}

static void
assert_refused (const char *path, const char *text, const char *reason)
{
  g_autoptr (GError) error = NULL;

  g_assert_false (kiln_write_text (path, text, KILN_WRITE_FLAGS_NONE, &error));
  kiln_assert_contains (error->message, path);
  kiln_assert_contains (error->message, reason);
}

static guint
get_mode (const char *path)
{
  GStatBuf info;

  g_assert_no_errno (g_stat (path, &info));
  return info.st_mode & 0777;
}

static void
test_links_and_modes (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *real = kiln_test_folder_get (folder, "real");
  const char *soft = kiln_test_folder_get (folder, "soft");
  const char *hard = kiln_test_folder_get (folder, "hard");

  g_assert_no_errno (symlink ("real", soft));
  g_assert_true (kiln_write_text (soft, "first", KILN_WRITE_FLAGS_PRIVATE, NULL));
  assert_holds (real, "first");
  g_assert_cmpuint (get_mode (real), ==, 0600);

  g_assert_no_errno (g_chmod (real, 0750));
  g_assert_true (kiln_write_text (soft, "the second", KILN_WRITE_FLAGS_NONE, NULL));
  g_assert_true (g_file_test (soft, G_FILE_TEST_IS_SYMLINK));
  g_assert_cmpuint (get_mode (real), ==, 0750);

  g_assert_no_errno (link (real, hard));
  g_assert_true (kiln_write_text (hard, "third", KILN_WRITE_FLAGS_NONE, NULL));
  assert_holds (real, "third");
  g_assert_true (kiln_write_text (soft, "", KILN_WRITE_FLAGS_NONE, NULL));
  assert_holds (hard, "");
}

static void
test_refusals (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *locked = kiln_test_folder_write (folder, "locked", "old");
  const char *fifo = kiln_test_folder_get (folder, "fifo");
  const char *loop = kiln_test_folder_get (folder, "loop");
  g_autofree char *longest = g_strnfill (NAME_MAX, 'n');

  g_assert_no_errno (g_chmod (locked, 0444));
  g_assert_no_errno (mkfifo (fifo, 0600));
  g_assert_no_errno (symlink ("loop", loop));
  assert_refused (locked, "new", "read-only");
  assert_refused (fifo, "new", "not a regular file");
  assert_refused (loop, "new", "symbolic links");
  assert_refused (folder->path, "new", "Is a directory");
  assert_refused (kiln_test_folder_get (folder, "absent/file"), "new", "No such file");
  assert_holds (locked, "old");
  g_assert_true (kiln_write_text (kiln_test_folder_get (folder, longest), "", 0, NULL));
  g_assert_true (kiln_write_text ("/dev/null", "new", KILN_WRITE_FLAGS_STREAMS, NULL));
}

/* Makes a plain file, a symlink to it and a file with a hard link. */
static void
make_old_files (KilnTestFolder *folder)
{
  kiln_test_folder_write (folder, "plain", "old");
  g_assert_no_errno (symlink ("plain", kiln_test_folder_get (folder, "soft")));
  g_assert_no_errno (
      link (kiln_test_folder_write (folder, "twin", "old"), kiln_test_folder_get (folder, "hard")));
}

static void
assert_old_files_survive (KilnTestFolder *folder, const char *reason)
{
  static const char *const names[] = { "plain", "soft", "hard" };
  g_autofree char *large = g_strnfill (1 << 20, 'x');
  g_autoptr (GDir) listing = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      const char *path = kiln_test_folder_get (folder, names[i]);
      GStatBuf info;

      g_assert_no_errno (utimensat (AT_FDCWD, path, (struct timespec[]){ { 1 }, { 1 } }, 0));
      assert_refused (path, large, reason);
      assert_holds (path, "old");
      g_assert_no_errno (g_stat (path, &info));
      g_assert_cmpint (info.st_mtime, ==, 1);
    }
  assert_refused (kiln_test_folder_get (folder, "new"), large, reason);

  listing = g_dir_open (folder->path, 0, NULL);
  for (const char *name; (name = g_dir_read_name (listing)) != NULL;)
    g_assert_true (strchr (name, '.') == NULL && !g_str_equal (name, "new"));
}

static void
test_size_limit (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  struct rlimit old;

  make_old_files (folder);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &old));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 1 << 19, old.rlim_max }));
  assert_old_files_survive (folder, "too large");
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &old));
}

static gboolean
set_control (const char *path, const char *text)
{
  int fd = open (path, O_WRONLY | O_CLOEXEC);
  gboolean is_set = fd >= 0 && write (fd, text, strlen (text)) > 0;

  if (fd >= 0)
    close (fd);
  return is_set;
}

/* Lets this process mount file systems that no other sees. */
static gboolean
enter_namespace (void)
{
  g_autofree char *users = g_strdup_printf ("%u %u 1", geteuid (), geteuid ());
  g_autofree char *groups = g_strdup_printf ("%u %u 1", getegid (), getegid ());

  return unshare (CLONE_NEWUSER | CLONE_NEWNS) == 0 && set_control ("/proc/self/uid_map", users) &&
         set_control ("/proc/self/setgroups", "deny") && set_control ("/proc/self/gid_map", groups);
}

static void
test_full_disk (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  if (!enter_namespace () ||
      mount ("tmpfs", folder->path, "tmpfs", 0, "size=256k,nr_inodes=16") != 0)
    {
      g_test_skip ("This system does not let a user mount a small disk");
      return;
    }

  make_old_files (folder);
  assert_old_files_survive (folder, "No space left");

  /* With no inodes left, not even a temporary file can be made. */
  for (char name[] = "a"; *name <= 'z'; ++*name)
    kiln_write_text (kiln_test_folder_get (folder, name), "", KILN_WRITE_FLAGS_NONE, NULL);
  assert_old_files_survive (folder, "No space left");
  g_assert_no_errno (umount (folder->path));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/write/links-and-modes", test_links_and_modes);
  g_test_add_func ("/write/refusals", test_refusals);
  g_test_add_func ("/write/size-limit", test_size_limit);
  g_test_add_func ("/write/full-disk", test_full_disk);
  return g_test_run ();
}
