/* bench-build CLKILN BARE-BUILD: what Kiln adds to a build on PoCL.
 *
 * Each figure is a ratio of medians, taken in turns with its peer. PoCL's own cache is off on both
 * sides, and both load the same drivers. KILN_CORPUS names a folder with Debian's darktable
 * package unpacked in "darktable". */

#include "core/cook/kiln-cooker.h"
#include "kiln-bench.h"
#include "kiln-test-rig.h"

static const char small_kernel[] = "kernel void scale (global float *values, float factor)\n"
                                   "{\n"
                                   "  values[get_global_id (0)] *= factor;\n"
                                   "}\n";

typedef struct
{
  const char *clkiln;
  const char *bare;
  const char *scratch;
  char **peer_environment;
} Bench;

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
  KilnSamples bare, fresh, cached;

  for (int round = -1; round < KILN_BENCH_ROUNDS; round++)
    {
      kiln_samples_set (
          &bare, round,
          kiln_bench_run (device != NULL ? self->peer_environment : NULL, bare_argv, NULL));
      kiln_samples_set (&fresh, round, kiln_bench_run (NULL, fresh_argv, NULL));
      kiln_samples_set (&cached, round, kiln_bench_run (NULL, cached_argv, NULL));
    }

  kiln_bench_report (fresh_work, fresh, bare, 1.1, 0);
  kiln_bench_report ("  the same from the cache", cached, bare, 0.1, 0);
}

static KilnDevice *
find_pocl (KilnEngine *engine)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GPtrArray) matches = NULL;
  g_autoptr (GError) error = NULL;

  kiln_engine_discover_async (engine, (const char *[]){ "pocl:0" }, 1, NULL, kiln_test_store_result,
                              &result);
  kiln_engine_discover_finish (engine, kiln_test_await_result (&result), NULL);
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
  kiln_cooker_cook_sources_async (cooker, &(KilnSources){ (const char *[]){ path, NULL } }, NULL,
                                  options, NULL, kiln_test_store_result, &cook_result);
  cooked = kiln_cooker_cook_finish (cooker, kiln_test_await_result (&cook_result), NULL);
  kiln_engine_build_async (engine, device, cooked, options, KILN_BUILD_FLAGS_NONE,
                           KILN_DEFAULT_TIMEOUT, NULL, kiln_test_store_result, &build_result);
  build = kiln_engine_build_finish (engine, kiln_test_await_result (&build_result));
  g_assert_true (build->status == KILN_BUILD_OK && !build->cached && build->diagnostics->len > 0);
  return build;
}

static double
time_binary (KilnEngine *engine, KilnBuild *build)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GBytes) binary = NULL;
  double start = kiln_bench_now ();

  kiln_engine_fetch_binary_async (engine, build, NULL, kiln_test_store_result, &result);
  binary = kiln_engine_fetch_binary_finish (engine, kiln_test_await_result (&result), NULL);
  g_assert_nonnull (binary);
  return kiln_bench_now () - start;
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
  KilnSamples own, driver, bare;

  g_assert_true (g_file_get_contents (path, &original, NULL, NULL));
  for (int round = -1; round < KILN_BENCH_ROUNDS; round++)
    {
      g_autofree char *text =
          g_strdup_printf ("%s\nconstant int edit = %d.5f;\n", original, round + 1);
      double start;

      g_assert_true (g_file_set_contents (copy, text, -1, NULL));
      kiln_samples_set (&driver, round, time_warm_peer (peer, answers, copy));
      if (against_bare_program)
        kiln_samples_set (&bare, round,
                          kiln_bench_run (self->peer_environment,
                                          (const char *[]){ self->bare, options, path, NULL },
                                          NULL));

      g_clear_pointer (&build, kiln_build_unref);
      start = kiln_bench_now ();
      build = rebuild (engine, device, cooker, path, text);
      kiln_samples_set (&own, round, kiln_bench_now () - start);
    }

  kiln_bench_report (work, own, driver, 1.1, 0.005);
  if (against_bare_program)
    kiln_bench_report ("  the same / the bare program run again", own, bare, 0.25, 0);
  g_print ("%-52s %7.1f ms, once\n", binary_work, time_binary (engine, build) * 1000);
}

int
main (int argc, char **argv)
{
  g_autofree char *basic =
      kiln_bench_find_in_corpus ("darktable/usr/share/darktable/kernels/basic.cl");
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *small = kiln_test_folder_write (folder, "small.cl", small_kernel);
  const char *scratch = folder->path;
  g_auto (GStrv) peer_environment = NULL;
  Bench self;

  g_assert_cmpint (argc, ==, 3);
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

  return kiln_bench_get_exit_status ();
}
