/* These read the layer's record without the engine's reader, and judge it by what the sample
 * application does and prints. */

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#include "kiln-test-run.h"
#include "protocol/kiln-journal-format.h"

#define N 16

typedef struct
{
  KilnTestFolder *folder;
  char *output;
  GPtrArray *lines; /* Each is a table of its fields, with its word under the empty key. */
  KilnJournalTally tally;
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  self->folder = kiln_test_folder_new ();
  self->lines = g_ptr_array_new_with_free_func ((GDestroyNotify) g_hash_table_unref);
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  g_ptr_array_unref (self->lines);
  g_free (self->output);
  kiln_test_folder_free (self->folder);
}

static char *
read_file (Fixture *self, const char *folder, const char *name, gsize *size)
{
  g_autofree char *path = g_build_filename (self->folder->path, "record", folder, name, NULL);
  GStatBuf status;
  char *content;

  g_assert_no_errno (g_stat (path, &status));
  g_assert_cmpint (status.st_mode & 0777, ==, 0600);
  g_assert_true (g_file_get_contents (path, &content, size, NULL));
  return content;
}

static void
read_record (Fixture *self)
{
  g_autofree char *tally = read_file (self, "", KILN_TALLY_NAME, NULL);

  memcpy (&self->tally, tally, sizeof self->tally);
  g_ptr_array_set_size (self->lines, 0);
  for (guint process = 1; process <= self->tally.processes; process++)
    {
      g_autofree char *name = g_strdup_printf ("%u" KILN_JOURNAL_SUFFIX, process);
      g_autofree char *journal = read_file (self, "", name, NULL);
      g_auto (GStrv) lines = g_strsplit (journal, "\n", -1);

      for (char **line = lines; line[0] != NULL && line[1] != NULL; line++)
        {
          g_autofree char *fields = g_strconcat ("=", *line, NULL);

          g_ptr_array_add (self->lines, g_uri_parse_params (fields, -1, " ", 0, NULL));
        }
    }
}

/* In @script, "app" is the sample application, and "layered" the same under the layer. */
static char *
dup_script (const char *script)
{
  return g_strdup_printf (
      "app () { '%s' \"$@\"; }\n"
      "layered () { mkdir -p record; OPENCL_LAYERS='%s' " KILN_LAYER_FOLDER
      "=$PWD/record app \"$@\"; }\n"
      "ulimit -c 0; %s",
      g_test_get_filename (G_TEST_BUILT, "support", "sample-app", NULL),
      g_test_get_filename (G_TEST_BUILT, "..", "src", "helpers", "layer", "clkiln-layer.so", NULL),
      script);
}

static gboolean
capture (Fixture *self, const char *driver, const char *script)
{
  g_autofree char *whole_script = dup_script (script);
  g_autoptr (KilnTestRun) run = NULL;

  if (!kiln_test_register (self->folder, driver))
    return FALSE;

  run = kiln_test_run (self->folder, 0, whole_script);
  g_free (self->output);
  self->output = g_steal_pointer (&run->out);
  read_record (self);
  return TRUE;
}

/* Returns the lines that have the word and the fields of @pattern, which is written as a line. */
static GPtrArray *
find_all (Fixture *self, const char *pattern)
{
  g_autofree char *fields = g_strconcat ("=", pattern, NULL);
  g_autoptr (GHashTable) wanted = g_uri_parse_params (fields, -1, " ", 0, NULL);
  GPtrArray *found = g_ptr_array_new ();

  for (guint i = 0; i < self->lines->len; i++)
    {
      gboolean matches = TRUE;
      GHashTableIter iter;
      gpointer key, value;

      g_hash_table_iter_init (&iter, wanted);
      while (g_hash_table_iter_next (&iter, &key, &value))
        matches &= g_strcmp0 (g_hash_table_lookup (self->lines->pdata[i], key), value) == 0;
      if (matches)
        g_ptr_array_add (found, self->lines->pdata[i]);
    }
  return found;
}

static guint
count (Fixture *self, const char *pattern)
{
  g_autoptr (GPtrArray) found = find_all (self, pattern);

  return found->len;
}

/* Returns a field of the only line that matches. */
static const char *
get (Fixture *self, const char *pattern, const char *key)
{
  g_autoptr (GPtrArray) found = find_all (self, pattern);

  if (found->len != 1)
    g_error ("%u lines match “%s”", found->len, pattern);
  return g_hash_table_lookup (found->pdata[0], key);
}

static void
expect (Fixture *self, const char *pattern)
{
  get (self, pattern, "");
}

static void
expect_text (Fixture *self, const char *pattern, const char *key, const char *part)
{
  g_autofree char *text = read_file (self, KILN_BLOBS_NAME, get (self, pattern, key), NULL);

  kiln_assert_contains (text, part);
}

/* Asserts that a content has @length integers, which start at @first and go up by @step. */
static void
expect_run (Fixture *self, const char *pattern, gsize length, int first, int step)
{
  gsize size;
  g_autofree char *content = read_file (self, KILN_BLOBS_NAME, get (self, pattern, "blob"), &size);

  g_assert_cmpuint (size, ==, length * sizeof (int));
  for (gsize i = 0; i < length; i++)
    g_assert_cmpint (((int *) content)[i], ==, first + (int) i * step);
}

static guint
count_blobs (Fixture *self)
{
  return kiln_test_count_files (kiln_test_folder_get (self->folder, "record/" KILN_BLOBS_NAME));
}

/* A layer that waits at the wrong moment hangs here. A driver may change errno by itself, and the
 * threads of all but Oclgrind may open files at any time. */
static void
test_queues (Fixture *self, gconstpointer driver)
{
  g_autofree char *script =
      g_strdup_printf ("modes='user-event event-callback two-queues out-of-order probe'\n"
                       "app $modes >bare && layered $modes >seen && diff %s bare seen && cat seen",
                       g_str_equal (driver, "oclgrind") ? "-I errno" : "-I errno -I descriptors");

  if (!capture (self, driver, script))
    return;

  kiln_assert_contains (self->output, "errno kept");
  expect_run (self, "before launch=1", N, 7, 0);
  expect_run (self, "after launch=1", N, 8, 0);
  expect_run (self, "before launch=3", N, 10, 1);
  expect_run (self, "after launch=3", N, 30, 1);
  expect_run (self, "before launch=4", N, 1, 0);
  g_assert_nonnull (get (self, "done launch=4 status=0", "nanoseconds"));
  g_assert_cmpuint (count (self, "done status=0"), ==, self->tally.launches);
}

static void
test_out_of_order (Fixture *self, gconstpointer data)
{
  if (!capture (self, "oclgrind", "layered out-of-order"))
    return;

  expect_run (self, "before launch=2", N, 1, 1);
  expect_run (self, "after launch=2", N, 3, 1);
  expect (self, "before launch=3 omitted=unordered");
}

static void
test_launches (Fixture *self, gconstpointer data)
{
  if (!capture (self, "quick", "layered basic"))
    return;

  g_assert_cmpuint (self->tally.contexts, ==, 1);
  g_assert_cmpstr (get (self, "device device=1", "name"), !=, "");
  expect (self, "launch launch=3 build=1 kernel=sum device=1 global=16 arguments=3 memories=3");
  expect (self, "argument launch=2 index=1 kind=value bytes=05000000");
  expect_run (self, "before launch=2 memory=0", N, 5, 1);
  expect_run (self, "after launch=2 memory=0", N, 10, 1);
  expect_run (self, "after launch=3 memory=2", N, 1010, 11);
  g_assert_cmpuint (count (self, "after launch=3 memory=1"), ==, 0);

  /* Nine contents are five different ones, and the source is the other blob. */
  g_assert_cmpuint (count (self, "before") + count (self, "after"), ==, 9);
  g_assert_cmpuint (self->tally.spent, ==, sizeof (int[5][N]));
  g_assert_cmpuint (count_blobs (self), ==, 6);
}

static void
test_arguments (Fixture *self, gconstpointer data)
{
  if (!capture (self, "quick", "layered arguments sub-buffers hidden mapped reuse refused"))
    return;

  expect (self, "launch launch=1 global=2,3 local=2,1 offset=2,1 memories=1");
  expect (self, "argument launch=1 index=1 kind=value bytes=0000000000000000");
  expect (self, "argument launch=1 index=2 kind=empty size=8");
  g_assert_cmpuint (count (self, "argument launch=2 kind=memory memory=0 offset=0"), ==, 3);
  expect (self, "launch launch=3 global=1 local=1");

  expect (self, "memory launch=4 memory=0 start=4096 size=8192");
  expect (self, "argument launch=4 index=1 memory=0 offset=4096 size=4096");
  expect_run (self, "before launch=4 memory=0", 2048, 1024, 1);
  expect_run (self, "after launch=4 memory=1", N, 1024 + 20480, 11);

  expect_run (self, "before launch=5 memory=0", N, 7, 1);
  expect_run (self, "before launch=6 memory=0", N, 3, 1);
  expect_run (self, "before launch=9", 3 * N, 0, 1);

  g_assert_cmpstr (get (self, "refused launch=10", "error"), !=, "0");
  expect (self, "refused launch=11 error=-52");
  g_assert_cmpuint (count (self, "argument launch=11 kind=unset"), ==, 2);
  g_assert_cmpuint (count (self, "after launch=10") + count (self, "done launch=10"), ==, 0);
}

static void
test_images (Fixture *self, gconstpointer data)
{
  g_autofree char *texels = NULL;
  gsize size;

  if (!capture (self, "oclgrind", "layered images image-kinds"))
    return;

  expect (self, "memory launch=1 memory=0 kind=image order=4272 pixel=4 width=8 height=2 size=64");
  expect (self, "argument launch=1 index=1 kind=sampler normalized=0 addressing=4401 filter=4416");
  texels = read_file (self, KILN_BLOBS_NAME, get (self, "after launch=1 memory=1", "blob"), &size);
  g_assert_cmpuint (size, ==, sizeof (float[N][4]));
  g_assert_cmpfloat (((float (*)[4]) texels)[8][0], ==, 9);

  expect (self, "memory launch=2 memory=1 width=8 height=1 depth=1 layers=2");
  expect (self, "memory launch=2 memory=2 width=4 height=2 depth=1 layers=2");
  expect (self, "memory launch=2 memory=3 width=2 height=2 depth=4 layers=1");
  g_assert_nonnull (get (self, "before launch=2 memory=0", "blob"));
  for (char pattern[] = "before launch=2 memory=1", *digit = strrchr (pattern, '1'); *digit <= '3';
       ++*digit)
    g_assert_cmpstr (get (self, pattern, "blob"), ==,
                     get (self, "before launch=2 memory=0", "blob"));
}

static void
test_builds (Fixture *self, gconstpointer data)
{
  g_autofree char *inner = NULL;

  if (!capture (self, "oclgrind", "layered basic headers link bad-build build-callback"))
    return;

  expect (self, "build build=1 step=build origin=source devices=1 options=-D%20FACTOR%3d10");
  expect_text (self, "build build=1", "source", "Params;\nkernel void add");
  g_assert_true (g_str_has_prefix (get (self, "build build=1", "lengths"), "49,"));

  inner = g_strdup_printf ("header build=2 path=%s/made/deep/inner.h",
                           get (self, "build build=2", "folder"));
  expect_text (self, inner, "blob", "#define INNER 40\n");
  g_assert_cmpuint (count (self, "header build=2"), ==, 3);

  expect_text (self, "header build=4 name=lib/twice.h", "blob", "int twice (int x);");
  expect (self, "build build=5 step=link inputs=3,4");
  expect (self, "launch kernel=grow build=5");

  expect (self, "built build=6 error=-11");
  expect_text (self, "log build=6 status=-2", "blob", "undeclared");
  expect (self, "built build=7 error=0");
}

static void
test_binaries (Fixture *self, gconstpointer data)
{
  if (!capture (self, "quick",
                "layered cached cached && " KILN_LAYER_REFUSE_BINARIES "=1 layered cached"))
    return;

  g_assert_cmpstr (get (self, "build build=2 origin=binary", "binaries"), ==,
                   get (self, "binary build=1", "hash"));
  expect (self, "refusal");
  expect (self, "build build=3 origin=source");
}

/* The last launch crashes, and only PoCL has shared memory and runs kernels natively. */
static void
test_native (Fixture *self, gconstpointer data)
{
  if (!capture (self, "pocl", "! layered threads clone svm read-only crash"))
    return;

  /* Each launch of the threads starts from what the one before left. */
  for (int i = 2; i <= 20; i++)
    {
      g_autofree char *after = g_strdup_printf ("after launch=%d", i - 1);
      g_autofree char *before = g_strdup_printf ("before launch=%d", i);

      g_assert_cmpstr (get (self, before, "blob"), ==, get (self, after, "blob"));
    }
  expect_run (self, "after launch=20", N, 50, 1);

  expect (self, "argument launch=21 index=1 bytes=01000000");
  expect (self, "memory launch=22 kind=svm size=128");
  expect (self, "argument launch=22 index=0 offset=64 size=64");
  expect_run (self, "before launch=22", 2 * N, 0, 1);

  expect_run (self, "after launch=23", N, 4, 1);

  expect (self, "launch launch=24 kernel=wild");
  expect_run (self, "before launch=24", N, 0, 1);
  g_assert_cmpuint (count (self, "done"), ==, 23);
}

static void
test_crashed_build (Fixture *self, gconstpointer data)
{
  if (!capture (self, "oclgrind", "! layered crash-build"))
    return;

  expect_text (self, "build build=1", "source", KILN_TEST_CRASH);
  g_assert_cmpuint (count (self, "built"), ==, 0);
}

static void
test_processes (Fixture *self, gconstpointer data)
{
  if (!capture (self, "oclgrind", "layered basic child fork exec && ! layered basic kill"))
    return;

  g_assert_cmpuint (count (self, "process"), ==, 5);
  g_assert_cmpuint (count (self, "done status=0"), ==, 15);
  expect (self, "launch launch=6 kernel=sum build=2");
  expect (self, "launch launch=9 kernel=sum build=1");
  expect_run (self, "after launch=15 memory=2", N, 1010, 11);
}

static void
test_lock (Fixture *self, gconstpointer data)
{
  g_autofree char *script = dup_script ("layered hang");
  g_autoptr (GSubprocess) shell = NULL;
  char first;
  int tally;

  if (!kiln_test_register (self->folder, "quick"))
    return;

  shell = kiln_test_spawn (self->folder, script);
  g_assert_cmpint (
      g_input_stream_read (g_subprocess_get_stdout_pipe (shell), &first, 1, NULL, NULL), ==, 1);
  tally = open (kiln_test_folder_get (self->folder, "record/" KILN_TALLY_NAME), O_RDONLY);
  g_assert_no_errno (tally);
  g_assert_cmpint (flock (tally, LOCK_EX | LOCK_NB), ==, -1);

  read_record (self);
  kill ((pid_t) g_ascii_strtoll (get (self, "process", "pid"), NULL, 10), SIGKILL);
  g_assert_no_errno (flock (tally, LOCK_EX));
  close (tally);
  g_assert_true (g_subprocess_wait (shell, NULL, NULL));
}

static void
test_filters (Fixture *self, gconstpointer data)
{
  if (!capture (self, "quick",
                KILN_LAYER_KERNELS "='none, a*' " KILN_LAYER_FIRST "=2 " KILN_LAYER_LAST
                                   "=7 " KILN_LAYER_MAX_LAUNCHES "=3 layered basic basic basic"))
    return;

  g_assert_cmpuint (self->tally.launches, ==, 9);
  g_assert_cmpuint (self->tally.chosen, ==, 4);
  g_assert_cmpuint (count (self, "launch"), ==, 3);
  expect (self, "launch launch=2");
  expect (self, "launch launch=5");
}

/* The first process leaves 108 bytes, and a launch of the second needs 128. */
static void
test_budget (Fixture *self, gconstpointer data)
{
  if (!capture (self, "quick",
                "export " KILN_LAYER_BUDGET "=300; layered basic && layered user-event"))
    return;

  expect_run (self, "after launch=2", N, 10, 1);
  expect (self, "launch launch=3 omitted=budget needs=320");
  expect (self, "launch launch=4 omitted=budget needs=128");
  g_assert_cmpuint (count (self, "before"), ==, 2);
  g_assert_cmpuint (count (self, "done"), ==, 4);
  g_assert_cmpuint (self->tally.spent, ==, 192);
}

static void
test_no_data (Fixture *self, gconstpointer data)
{
  if (!capture (self, "quick", KILN_LAYER_NO_DATA "=1 layered basic user-event"))
    return;

  g_assert_cmpuint (count (self, "launch omitted=no-data"), ==, 4);
  g_assert_nonnull (get (self, "done launch=2", "nanoseconds"));
  g_assert_cmpuint (count_blobs (self), ==, 1);
}

/* The limit on a file's size lets the journal have its first 256 KiB, and ends a process that goes
 * beyond. */
static void
test_failed_write (Fixture *self, gconstpointer data)
{
  if (!capture (self, "oclgrind",
                "ulimit -f 600; " KILN_LAYER_NO_DATA
                "=1 layered $(yes basic | head -n 300) | uniq -c"))
    return;

  kiln_assert_contains (self->output, " 300 1010 1021 ");
  g_assert_cmpuint (self->tally.error, ==, EFBIG);
  g_assert_cmpuint (self->tally.launches, ==, 900);
  g_assert_cmpuint (count (self, "done"), >, 100);
  g_assert_cmpuint (count (self, "done"), <, 900);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *path;
    void (*func) (Fixture *self, gconstpointer data);
  } tests[] = {
    { "/layer/launches", test_launches },   { "/layer/arguments", test_arguments },
    { "/layer/images", test_images },       { "/layer/builds", test_builds },
    { "/layer/binaries", test_binaries },   { "/layer/out-of-order", test_out_of_order },
    { "/layer/native", test_native },       { "/layer/crashed-build", test_crashed_build },
    { "/layer/processes", test_processes }, { "/layer/lock", test_lock },
    { "/layer/filters", test_filters },     { "/layer/budget", test_budget },
    { "/layer/no-data", test_no_data },     { "/layer/failed-write", test_failed_write },
  };

  kiln_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add (tests[i].path, Fixture, NULL, set_up, tests[i].func, tear_down);
  for (gsize i = 0; i < G_N_ELEMENTS (kiln_test_drivers); i++)
    {
      g_autofree char *path = g_strconcat ("/layer/queues/", kiln_test_drivers[i], NULL);

      g_test_add (path, Fixture, kiln_test_drivers[i], set_up, test_queues, tear_down);
    }
  return g_test_run ();
}
