#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/cache/kiln-cache.h"
#include "kiln-test-drivers.h"
#include "protocol/kiln-message.h"

#define LIMIT (256 << 10)
#define VERSION_OFFSET 4

static char *
new_name (guint number)
{
  return g_strdup_printf ("%064x", number);
}

static gboolean
put (KilnCache *cache, guint number, gsize size, GError **error)
{
  g_autofree char *name = new_name (number);
  g_autofree char *bytes = g_strnfill (size, 'a' + number % 26);

  return kiln_cache_write (cache, name, KILN_ENTRY_BINARY, kiln_variant_new_bytes (bytes, size),
                           error);
}

static gboolean
get (KilnCache *cache, guint number, GError **error)
{
  g_autofree char *name = new_name (number);
  g_autoptr (GVariant) value = kiln_cache_read (cache, name, KILN_ENTRY_BINARY, error);

  for (gsize i = 0; value != NULL && i < g_variant_get_size (value); i++)
    g_assert_cmpint (((const guint8 *) g_variant_get_data (value))[i], ==, 'a' + number % 26);
  return value != NULL;
}

static void
test_any_damage_is_noticed (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnCache) cache = kiln_cache_new (folder->path, LIMIT);
  g_autofree char *name = new_name (1);
  g_autofree char *path = kiln_cache_dup_path (cache, name, KILN_ENTRY_BINARY);
  g_autofree char *good = NULL;
  gsize size;

  g_assert_true (put (cache, 1, 20, NULL));
  g_assert_true (get (cache, 1, NULL));
  g_assert_true (g_file_get_contents (path, &good, &size, NULL));

  for (gsize i = 0; i < size; i++)
    {
      gboolean in_version = i >= VERSION_OFFSET && i < VERSION_OFFSET + sizeof (guint32);
      g_autoptr (GError) flipped = NULL;
      g_autoptr (GError) cut = NULL;

      good[i] ^= 2;
      g_assert_true (g_file_set_contents (path, good, size, NULL));
      good[i] ^= 2;
      g_assert_false (get (cache, 1, &flipped));
      kiln_assert_contains (flipped->message, in_version ? "another version" : path);

      g_assert_true (g_file_set_contents (path, good, i, NULL));
      g_assert_false (get (cache, 1, &cut));
      g_assert_error (cut, G_IO_ERROR, G_IO_ERROR_INVALID_DATA);
      g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
    }
}

static void
test_bound_keeps_what_is_used (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnCache) cache = kiln_cache_new (folder->path, LIMIT);
  g_autoptr (GError) error = NULL;
  guint n_builds;

  for (guint i = 0; i < 60; i++)
    {
      g_assert_true (put (cache, i, 10000, NULL));
      g_assert_cmpuint (kiln_cache_measure (cache, &n_builds), <=, LIMIT);
      /* A file's time moves in ticks. */
      g_usleep (2000);
      g_assert_true (get (cache, 0, NULL));
    }
  g_assert_false (get (cache, 1, NULL));
  g_assert_true (get (cache, 59, NULL));

  g_assert_false (put (cache, 60, LIMIT, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE);
  g_assert_true (get (cache, 59, NULL));
}

static void
test_clear_spares_other_files (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnCache) cache = kiln_cache_new (folder->path, LIMIT);
  const char *notes = kiln_test_folder_write (folder, "notes.txt", "mine");

  g_assert_true (put (cache, 1, 10, NULL));
  g_assert_true (kiln_cache_clear (cache, NULL));
  g_assert_cmpuint (kiln_test_count_files (folder->path), ==, 1);
  g_assert_true (g_file_test (notes, G_FILE_TEST_EXISTS));
}

/* A limit on file size fails a write halfway, as a full disk does, and binds root too. */
static void
test_full_disk_leaves_nothing (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnCache) cache = kiln_cache_new (folder->path, LIMIT);
  g_autoptr (GError) error = NULL;
  struct rlimit before;

  (void) signal (SIGXFSZ, SIG_IGN);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &before));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 100, before.rlim_max }));
  put (cache, 1, 10000, &error);
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &before));

  g_assert_nonnull (error);
  g_assert_cmpuint (kiln_test_count_files (folder->path), ==, 0);
}

static void
churn (const char *folder, guint32 seed)
{
  g_autoptr (KilnCache) cache = kiln_cache_new (folder, LIMIT);
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);

  for (int i = 0; i < 400; i++)
    {
      g_autoptr (GError) error = NULL;

      put (cache, g_rand_int_range (random, 0, 3), g_rand_int_range (random, 1, 30000), NULL);
      if (!get (cache, g_rand_int_range (random, 0, 3), &error))
        g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
    }
}

static void
test_two_processes_never_see_half_an_entry (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  pid_t child = fork ();
  int status;

  churn (folder->path, child == 0);
  if (child == 0)
    _exit (EXIT_SUCCESS);

  g_assert_cmpint (waitpid (child, &status, 0), ==, child);
  g_assert_cmpint (status, ==, 0);
  g_assert_cmpuint (kiln_test_count_files (folder->path), ==, 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cache/damage", test_any_damage_is_noticed);
  g_test_add_func ("/cache/bound", test_bound_keeps_what_is_used);
  g_test_add_func ("/cache/clear", test_clear_spares_other_files);
  g_test_add_func ("/cache/full-disk", test_full_disk_leaves_nothing);
  g_test_add_func ("/cache/two-processes", test_two_processes_never_see_half_an_entry);
  return g_test_run ();
}
