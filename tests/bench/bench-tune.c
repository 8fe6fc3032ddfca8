/* bench-tune CLKILN BARE_TUNE PRODUCT [N]: tuning 60 variants of a matrix product, against a bare
 * loop. Each takes a minute, so there is a single round. It runs on PoCL, or on the one driver in
 * the folder that KILN_BENCH_VENDORS names. */

#include <json-glib/json-glib.h>

#include "kiln-bench.h"
#include "kiln-test-drivers.h"

#define DEFAULT_SIZE "512"
#define MAX_GROUP 1024
#define N_LAUNCHES "7"
#define TIME_TARGET 0.6
#define WINNER_TARGET 1.05

typedef struct
{
  const char *clkiln;
  const char *bare;
  const char *source;
  const char *size;
  KilnTestFolder *folder;
} Bench;

/* Each side starts with no results and with empty caches, NVIDIA's among them. */
static char *
run (const Bench *self, const char *side, const char *const *argv, double *seconds)
{
  g_auto (GStrv) environment = g_get_environ ();
  const char *home = kiln_test_folder_get (self->folder, side);
  double start = kiln_bench_now ();
  char *output = NULL;
  int status;

  environment = g_environ_setenv (environment, "CUDA_CACHE_PATH", home, TRUE);
  environment = g_environ_setenv (environment, "XDG_CACHE_HOME", home, TRUE);
  environment = g_environ_setenv (environment, "XDG_STATE_HOME", home, TRUE);
  if (!g_spawn_sync (NULL, (char **) argv, environment, G_SPAWN_DEFAULT, NULL, NULL, &output, NULL,
                     &status, NULL) ||
      status != 0)
    g_error ("%s failed", argv[0]);
  *seconds = kiln_bench_now () - start;
  return output;
}

/* Returns a line with the time of each of the @variants. */
static GStrv
run_bare (const Bench *self, GPtrArray *variants, double *seconds)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *output = NULL;
  g_auto (GStrv) argv = NULL;

  g_strv_builder_add_many (builder, self->bare, self->source, self->size, N_LAUNCHES, NULL);
  for (guint i = 0; i < variants->len; i++)
    g_strv_builder_add (builder, variants->pdata[i]);
  argv = g_strv_builder_end (builder);
  output = run (self, "bare", (const char *const *) argv, seconds);
  return g_strsplit (g_strchomp (output), "\n", -1);
}

static double
read_seconds (const char *line)
{
  return g_ascii_strtod (strchr (line, ' '), NULL);
}

static char *
tune_bare (const Bench *self, double *seconds)
{
  g_autoptr (GPtrArray) variants = g_ptr_array_new_with_free_func (g_free);
  g_auto (GStrv) lines = NULL;
  const char *best;

  for (guint x = 8; x <= 64; x *= 2)
    for (guint y = 8; y <= 64; y *= 2)
      for (guint rows = 1; rows <= 8; rows *= 2)
        if (x * y / rows <= MAX_GROUP)
          g_ptr_array_add (variants, g_strdup_printf ("%u,%u,%u", x, y, rows));

  lines = run_bare (self, variants, seconds);
  best = *lines;
  for (char **line = lines; *line != NULL; line++)
    best = read_seconds (*line) < read_seconds (best) ? *line : best;
  return g_strndup (best, strcspn (best, " "));
}

static char *
tune_with_kiln (const Bench *self, double *seconds)
{
  g_autofree char *size = g_strconcat ("-DN=", self->size, NULL);
  g_autofree char *condition = g_strdup_printf ("--where=TILE_X*TILE_Y/ROWS<=%d", MAX_GROUP);
  g_autofree char *output = run (
      self, "kiln",
      (const char *[]){ self->clkiln, "tune", self->source, size, "--global=N,N/ROWS",
                        "--local=TILE_X,TILE_Y/ROWS", "--arg=a=random:N*N", "--arg=b=random:N*N",
                        "--arg=c=zeros:N*N", "--try=TILE_X=8,16,32,64", "--try=TILE_Y=8,16,32,64",
                        "--try=ROWS=1,2,4,8", condition, "--format=json", NULL },
      seconds);
  g_autoptr (JsonNode) root = json_from_string (output, NULL);
  JsonObject *document = json_node_get_object (root);
  JsonObject *values =
      json_object_get_object_member (json_object_get_object_member (document, "best"), "values");

  g_print ("Kiln's winner is %.2f times as fast as the defaults.\n",
           json_object_get_double_member (document, "gain"));
  return g_strjoin (",", json_object_get_string_member (values, "TILE_X"),
                    json_object_get_string_member (values, "TILE_Y"),
                    json_object_get_string_member (values, "ROWS"), NULL);
}

/* The lowest of many times is partly luck, so the bare loop times both winners again, in turns. */
static void
compare_winners (const Bench *self, char *own, char *peers)
{
  g_autoptr (GPtrArray) turns = g_ptr_array_new ();
  g_autofree char *work = g_strdup_printf ("Kiln's winner %s / the loop's %s", own, peers);
  gboolean is_same = g_str_equal (own, peers);
  KilnSamples own_times, peer_times;
  g_auto (GStrv) lines = NULL;
  double seconds;

  if (is_same)
    {
      kiln_bench_report_figure (work, "the same", 1, WINNER_TARGET);
      return;
    }

  for (int i = 0; i < 2 * KILN_BENCH_ROUNDS; i++)
    g_ptr_array_add (turns, i % 2 == 0 ? own : peers);
  lines = run_bare (self, turns, &seconds);
  for (int i = 0; i < 2 * KILN_BENCH_ROUNDS; i++)
    kiln_samples_set (i % 2 == 0 ? &own_times : &peer_times, i / 2, read_seconds (lines[i]));
  kiln_bench_report (work, own_times, peer_times, WINNER_TARGET, 0);
}

int
main (int argc, char **argv)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *vendors = g_getenv ("KILN_BENCH_VENDORS");
  g_autofree char *own = NULL;
  g_autofree char *peers = NULL;
  g_autofree char *figure = NULL;
  double own_seconds, peer_seconds;
  Bench self;

  kiln_test_init (&argc, &argv);
  g_assert_cmpint (argc, >=, 4);
  self = (Bench){ argv[1], argv[2], argv[3], argc > 4 ? argv[4] : DEFAULT_SIZE, folder };
  kiln_test_use_vendors (folder);
  if (vendors != NULL)
    g_setenv ("OCL_ICD_VENDORS", vendors, TRUE);
  else if (!kiln_test_register (folder, "pocl"))
    return KILN_BENCH_SKIPPED;

  /* The peer gets what Kiln gives its own workers. */
  g_setenv ("POCL_AFFINITY", "1", TRUE);
  peers = tune_bare (&self, &peer_seconds);
  own = tune_with_kiln (&self, &own_seconds);

  figure = g_strdup_printf ("%.1f s / %.1f s", own_seconds, peer_seconds);
  kiln_bench_report_figure ("Tuning 60 variants", figure, own_seconds / peer_seconds, TIME_TARGET);
  compare_winners (&self, own, peers);
  return kiln_bench_get_exit_status ();
}
