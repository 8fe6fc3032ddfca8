/* bench-build CLKILN BARE-BUILD: what Kiln adds to a build on PoCL.
 *
 * Each figure is a ratio of medians, taken in turns with its peer. PoCL's own cache is off on both
 * sides, and both load the same drivers. KILN_CORPUS names a folder with Debian's darktable
 * package unpacked in "darktable". */

#include <ftw.h>
#include <glib/gstdio.h>
#include <stdlib.h>

#include "kiln-cooker.h"
#include "kiln-engine.h"
#include "kiln-paths.h"

#define ROUNDS 15
#define EXIT_SKIPPED 77

static const char small_kernel[] = "kernel void scale (global float *values, float factor)\n"
                                   "{\n"
                                   "  values[get_global_id (0)] *= factor;\n"
                                   "}\n";

typedef struct
{
  double seconds[ROUNDS];
} Series;

typedef struct
{
  const char *clkiln;
  const char *bare;
  const char *scratch;
  char **peer_environment;
  gboolean missed;
} Bench;

static double
now (void)
{
  return (double) g_get_monotonic_time () / G_USEC_PER_SEC;
}

static int
compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double
median (Series series)
{
  qsort (series.seconds, ROUNDS, sizeof (double), compare_doubles);
  return series.seconds[ROUNDS / 2];
}

/* The target is @factor times the peer, plus @slack seconds. */
static void
report (Bench *self, const char *work, Series own, Series peer, double factor, double slack)
{
  double ratio = median (own) / median (peer);
  double target = factor + slack / median (peer);

  g_print ("%-52s %7.1f ms / %7.1f ms = %.3f", work, median (own) * 1000, median (peer) * 1000,
           ratio);
  g_print ("  (at most %.3f: %s)\n", target, ratio <= target ? "met" : "MISSED");
  self->missed |= ratio > target;
}

static double
time_process (char **environment, const char *const *argv)
{
  double start = now ();
  int status;

  if (!g_spawn_sync (NULL, (char **) argv, environment, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
                     NULL, NULL, &status, NULL) ||
      status != 0)
    g_error ("%s failed", argv[0]);
  return now () - start;
}

static char *
dup_peer_options (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  return g_strconcat ("-I", folder, NULL);
}

/* With @device NULL, Kiln and the peer both load every driver, to take the default device. */
static void
measure_commands (Bench *self, const char *path, const char *device)
{
  g_autofree char *options = dup_peer_options (path);
  g_autofree char *fresh_work =
      g_strdup_printf ("basic.cl on %s: build --no-cache", device != NULL ? device : "the default");
  const char *flag = device != NULL ? "-d" : NULL;
  const char *bare_argv[] = { self->bare, options, path, NULL };
  const char *fresh_argv[] = { self->clkiln, "build", path, "--no-cache", flag, device, NULL };
  const char *cached_argv[] = { self->clkiln, "build", path, flag, device, NULL };
  Series bare, fresh, cached;

  /* The first round fills the caches, and is overwritten. */
  for (int round = -1; round < ROUNDS; round++)
    {
      bare.seconds[MAX (round, 0)] =
          time_process (device != NULL ? self->peer_environment : NULL, bare_argv);
      fresh.seconds[MAX (round, 0)] = time_process (NULL, fresh_argv);
      cached.seconds[MAX (round, 0)] = time_process (NULL, cached_argv);
    }

  report (self, fresh_work, fresh, bare, 1.1, 0);
  report (self, "  the same from the cache", cached, bare, 0.1, 0);
}

static void
store_result (GObject *source, GAsyncResult *result, gpointer slot)
{
  *(GAsyncResult **) slot = g_object_ref (result);
}

static GAsyncResult *
await (GAsyncResult **slot)
{
  while (*slot == NULL)
    g_main_context_iteration (NULL, TRUE);
  return *slot;
}

static KilnDevice *
find_pocl (KilnEngine *engine)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GPtrArray) matches = NULL;
  g_autoptr (GError) error = NULL;

  kiln_engine_discover_some_async (engine, (const char *[]){ "pocl:0" }, 1, NULL, store_result,
                                   &result);
  kiln_engine_discover_finish (engine, await (&result), NULL);
  matches = kiln_device_list_match (kiln_engine_get_devices (engine), "pocl:0", &error);
  g_assert_no_error (error);
  return matches->pdata[0];
}

/* What the window does after an edit: cook, look in the cache, build, map the log, store. */
static KilnBuild *
rebuild (KilnEngine *engine,
         KilnDevice *device,
         KilnCooker *cooker,
         const char *path,
         const char *text)
{
  g_autoptr (GBytes) contents = g_bytes_new (text, strlen (text));
  g_autoptr (KilnOptions) options = kiln_options_new ();
  g_autoptr (GAsyncResult) cook_result = NULL;
  g_autoptr (GAsyncResult) build_result = NULL;
  g_autoptr (KilnCooked) cooked = NULL;
  KilnBuild *build;

  kiln_cooker_set_unsaved (cooker, path, contents);
  kiln_cooker_cook_async (cooker, path, NULL, options, NULL, store_result, &cook_result);
  cooked = kiln_cooker_cook_finish (cooker, await (&cook_result), NULL);
  kiln_engine_build_async (engine, device, cooked, options, KILN_BUILD_FLAGS_NONE,
                           KILN_DEFAULT_TIMEOUT, NULL, store_result, &build_result);
  build = kiln_engine_build_finish (engine, await (&build_result));
  g_assert_true (build->status == KILN_BUILD_OK && !build->cached && build->diagnostics->len > 0);
  return build;
}

static double
time_binary (KilnEngine *engine, KilnBuild *build)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GBytes) binary = NULL;
  double start = now ();

  kiln_engine_fetch_binary_async (engine, build, NULL, store_result, &result);
  binary = kiln_engine_fetch_binary_finish (engine, await (&result), NULL);
  g_assert_nonnull (binary);
  return now () - start;
}

static GSubprocess *
start_warm_peer (Bench *self, const char *options)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                 G_SUBPROCESS_FLAGS_STDERR_SILENCE);

  g_subprocess_launcher_set_environ (launcher, self->peer_environment);
  return g_subprocess_launcher_spawn (launcher, NULL, self->bare, options, NULL);
}

static double
time_warm_peer (GSubprocess *peer, GDataInputStream *answers, const char *path)
{
  g_autofree char *answer = NULL;

  g_output_stream_printf (g_subprocess_get_stdin_pipe (peer), NULL, NULL, NULL, "%s\n", path);
  answer = g_data_input_stream_read_line (answers, NULL, NULL, NULL);
  g_assert_nonnull (answer);
  return g_ascii_strtod (answer, NULL);
}

/* Each edit adds a line of its own, which draws a warning. */
static void
measure_edits (Bench *self, const char *path, gboolean against_bare_program)
{
  g_autoptr (KilnEngine) engine = kiln_engine_new ();
  g_autoptr (KilnCooker) cooker = kiln_cooker_new ();
  g_autofree char *options = dup_peer_options (path);
  g_autoptr (GSubprocess) peer = start_warm_peer (self, options);
  g_autoptr (GDataInputStream) answers =
      g_data_input_stream_new (g_subprocess_get_stdout_pipe (peer));
  g_autofree char *copy = g_build_filename (self->scratch, "edited.cl", NULL);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *work = g_strconcat (name, ": edit to diagnostics / warm driver", NULL);
  g_autofree char *binary_work = g_strconcat (name, ": fetching the binary", NULL);
  g_autoptr (KilnBuild) build = NULL;
  g_autofree char *original = NULL;
  KilnDevice *device = find_pocl (engine);
  Series own, driver, bare;

  g_assert_true (g_file_get_contents (path, &original, NULL, NULL));
  for (int round = -1; round < ROUNDS; round++)
    {
      g_autofree char *text =
          g_strdup_printf ("%s\nconstant int edit = %d.5f;\n", original, round + 1);
      double start;

      g_assert_true (g_file_set_contents (copy, text, -1, NULL));
      driver.seconds[MAX (round, 0)] = time_warm_peer (peer, answers, copy);
      if (against_bare_program)
        bare.seconds[MAX (round, 0)] = time_process (
            self->peer_environment, (const char *[]){ self->bare, options, path, NULL });

      g_clear_pointer (&build, kiln_build_unref);
      start = now ();
      build = rebuild (engine, device, cooker, path, text);
      own.seconds[MAX (round, 0)] = now () - start;
    }

  report (self, work, own, driver, 1.1, 0.005);
  if (against_bare_program)
    report (self, "  the same / the bare program run again", own, bare, 0.25, 0);
  g_print ("%-52s %7.1f ms, once\n", binary_work, time_binary (engine, build) * 1000);
}

static int
remove_entry (const char *path, const struct stat *info, int type, struct FTW *walk)
{
  return g_remove (path);
}

int
main (int argc, char **argv)
{
  const char *corpus = g_getenv ("KILN_CORPUS");
  g_autofree char *temporary = NULL;
  g_autofree char *scratch = NULL;
  g_autofree char *basic = NULL;
  g_autofree char *small = NULL;
  g_auto (GStrv) peer_environment = NULL;
  Bench self;

  if (argc != 3 || corpus == NULL)
    {
      g_print (
          "Set KILN_CORPUS to the folder of the corpus, and run it with meson test --benchmark.\n");
      return EXIT_SKIPPED;
    }

  temporary = g_dir_make_tmp ("kiln-bench-XXXXXX", NULL);
  scratch = kiln_path_normalize (temporary, NULL);
  basic = kiln_path_normalize ("darktable/usr/share/darktable/kernels/basic.cl", corpus);
  small = g_build_filename (scratch, "small.cl", NULL);
  g_assert_true (g_file_set_contents (small, small_kernel, -1, NULL));

  g_setenv ("XDG_CACHE_HOME", scratch, TRUE);
  g_setenv ("POCL_KERNEL_CACHE", "0", TRUE);
  /* Meson sets it, and it slows the driver on both sides. */
  g_unsetenv ("MALLOC_PERTURB_");
  peer_environment = g_environ_setenv (g_get_environ (), "OCL_ICD_VENDORS", "pocl.icd", TRUE);
  self = (Bench){ argv[1], argv[2], scratch, peer_environment };

  measure_commands (&self, basic, "pocl:0");
  measure_commands (&self, basic, NULL);
  measure_edits (&self, basic, FALSE);
  measure_edits (&self, small, TRUE);

  nftw (scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
  return self.missed ? EXIT_FAILURE : EXIT_SUCCESS;
}
