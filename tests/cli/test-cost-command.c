#include <math.h>
#include <stdio.h>

#include "kiln-test-run.h"

/* This stands for null. */
#define NONE ((double) NAN)

static KilnTestFolder *
set_up (void)
{
  KilnTestFolder *folder;

  if (!kiln_test_need_recorder ())
    return NULL;
  folder = kiln_test_folder_new ();
  kiln_test_register (folder, "oclgrind");
  return folder;
}

static JsonObject *
find_line (KilnTestRun *run, guint number)
{
  JsonArray *lines = json_object_get_array_member (json_node_get_object (run->json), "lines");

  for (guint i = 0; i < json_array_get_length (lines); i++)
    if (json_object_get_int_member (json_array_get_object_element (lines, i), "line") == number)
      return json_array_get_object_element (lines, i);
  g_error ("Line %u has no costs", number);
}

static KilnTestRun *
run_for_json (KilnTestFolder *folder, const char *script)
{
  KilnTestRun *run = kiln_test_run (folder, 0, script);

  kiln_test_expect_json (run, "$.version", "[1]");
  return run;
}

static void
expect_figure (JsonObject *line, const char *name, double expected)
{
  double found =
      json_object_get_null_member (line, name) ? NONE : json_object_get_double_member (line, name);

  if (isnan (expected) ? !isnan (found) : !(fabs (found - expected) < 1e-9))
    g_error ("Line %d has %s %g, not %g", (int) json_object_get_int_member (line, "line"), name,
             found, expected);
}

/* Reads the "A/B" or "A" after @key into two numbers, which are NONE if the key is absent. */
static void
read_pair (const char *text, const char *key, double pair[2])
{
  const char *start = strstr (text, key);
  char *end = NULL;

  pair[0] = start != NULL ? g_ascii_strtod (start + strlen (key), &end) : NONE;
  pair[1] = start == NULL ? NONE : *end == '/' ? g_ascii_strtod (end + 1, NULL) : 1;
}

static void
expect_pattern (JsonObject *line, const char *expected)
{
  JsonArray *spots = json_object_get_array_member (line, "spots");
  const char *found = "ideal";

  for (guint i = 0; i < json_array_get_length (spots); i++)
    {
      JsonObject *spot = json_array_get_object_element (spots, i);
      const char *pattern = json_object_get_string_member (spot, "pattern");
      gboolean has_none = g_str_equal (pattern, "ideal");

      g_assert_cmpint (json_object_get_null_member (spot, "advice"), ==, has_none);
      found = g_str_equal (pattern, "ideal") ? found : pattern;
    }
  if (!g_str_equal (found, expected))
    g_error ("Line %d is %s, not %s", (int) json_object_get_int_member (line, "line"), found,
             expected);
}

static void
expect_annotation (JsonObject *line, const char *text)
{
  const char *last = strrchr (text, ' ') + 1;
  double pair[2];

  read_pair (text, " g=", pair);
  expect_figure (line, "sectors", pair[0]);
  expect_figure (line, "ideal_sectors", pair[1]);
  read_pair (text, " b=", pair);
  expect_figure (line, "bank_ways", pair[0] / pair[1]);
  read_pair (text, " d=", pair);
  expect_figure (line, "divergence", pair[0] / pair[1]);
  read_pair (text, " x=", pair);
  if (!isnan (pair[0]))
    expect_figure (line, "executions", pair[0]);
  expect_pattern (line, strchr (last, '=') == NULL ? last : "ideal");
}

static void
test_textbook (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();
  g_autofree char *base = g_test_build_filename (G_TEST_DIST, "data", "costs", "textbook", NULL);
  g_autofree char *script = g_strdup_printf ("clkiln cost '%s.kiln' --format json", base);
  g_autofree char *path = g_strconcat (base, ".cl", NULL);
  g_autoptr (KilnTestRun) run = NULL;
  g_autofree char *source = NULL;
  g_auto (GStrv) lines = NULL;
  guint count = 0;

  if (folder == NULL)
    return;

  run = run_for_json (folder, script);
  g_assert_true (g_file_get_contents (path, &source, NULL, NULL));
  lines = g_strsplit (source, "\n", -1);
  for (guint i = 0; lines[i] != NULL; i++)
    if (strstr (lines[i], "// =>") != NULL)
      {
        expect_annotation (find_line (run, i + 1), strstr (lines[i], "// =>"));
        count++;
      }
  g_assert_cmpuint (count, >, 60);
}

/* The property test */

#define MAX_ITEMS 96
#define MAX_TRIPS 5

static const char gather[] =
    "kernel void k (global int *trips, global int *picks, global int *a) {\n"
    "  local int words[512];\n"
    "  int i = get_local_id (0), n = trips[i];\n"
    "  for (int k = 0; k < n; k++) {\n"
    "    int j = picks[k * get_local_size (0) + i];\n"
    "    if (j % 3 != 0)\n"
    "      words[j] = a[j];\n"
    "  }\n"
    "}\n";

typedef struct
{
  guint n_items;
  int trips[MAX_ITEMS];
  int picks[MAX_ITEMS * MAX_TRIPS];

  double n_tests, n_split_tests, n_ifs, n_split_ifs;
  double n_copies, n_requests, sectors, ideal, ways;
} Lockstep;

static void
charge_copy (Lockstep *self, const gboolean is_picked[512])
{
  guint n_words = 0, most = 0, depths[32] = { 0 };
  gboolean is_fetched[64] = { FALSE };

  for (guint j = 0; j < 512; j++)
    if (is_picked[j])
      {
        n_words++;
        depths[j % 32]++;
        most = MAX (most, depths[j % 32]);
        self->sectors += !is_fetched[j / 8];
        is_fetched[j / 8] = TRUE;
      }
  self->n_requests += n_words > 0;
  self->ideal += ceil (n_words / 8.0);
  self->ways += most;
}

/* Runs an iteration of the kernel as a GPU would, for the 32 work-items from @first on. */
static void
run_iteration (Lockstep *self, guint first, int k)
{
  gboolean is_picked[512] = { FALSE };
  guint n_here = 0, n_staying = 0, n_copying = 0;

  for (guint i = first; i < MIN (first + 32, self->n_items); i++)
    {
      n_here += k <= self->trips[i];
      n_staying += k < self->trips[i];
      if (k < self->trips[i] && self->picks[k * self->n_items + i] % 3 != 0)
        {
          is_picked[self->picks[k * self->n_items + i]] = TRUE;
          n_copying++;
        }
    }

  self->n_tests += n_here > 0;
  self->n_split_tests += n_staying > 0 && n_staying < n_here;
  self->n_ifs += n_staying > 0;
  self->n_split_ifs += n_copying > 0 && n_copying < n_staying;
  self->n_copies += n_copying;
  charge_copy (self, is_picked);
}

static void
append_list (GString *script, const char *name, const int *values, guint count)
{
  g_string_append_printf (script, " --arg %s=", name);
  for (guint i = 0; i < count; i++)
    g_string_append_printf (script, "%s%d", i > 0 ? "," : "", values[i]);
}

static void
try_random_launch (KilnTestFolder *folder, GRand *random, guint n_items)
{
  g_autoptr (GString) script = g_string_new ("clkiln cost k.cl --format json --arg a=iota:512");
  int range = 4 << g_rand_int_range (random, 3, 8);
  g_autoptr (KilnTestRun) run = NULL;
  Lockstep plain = { n_items };

  for (guint i = 0; i < n_items; i++)
    plain.trips[i] = g_rand_int_range (random, 1, MAX_TRIPS + 1);
  for (guint i = 0; i < n_items * MAX_TRIPS; i++)
    plain.picks[i] = g_rand_int_range (random, 0, range);
  for (guint first = 0; first < n_items; first += 32)
    for (int k = 0; k <= MAX_TRIPS; k++)
      run_iteration (&plain, first, k);

  g_string_append_printf (script, " --global %u --local %u", n_items, n_items);
  append_list (script, "trips", plain.trips, n_items);
  append_list (script, "picks", plain.picks, n_items * MAX_TRIPS);
  run = run_for_json (folder, script->str);
  expect_figure (find_line (run, 4), "divergence", plain.n_split_tests / plain.n_tests);
  expect_figure (find_line (run, 6), "divergence", plain.n_split_ifs / plain.n_ifs);
  expect_figure (find_line (run, 7), "executions", plain.n_copies);
  expect_figure (find_line (run, 7), "turns", plain.n_requests);
  expect_figure (find_line (run, 7), "sectors", plain.sectors / plain.n_requests);
  expect_figure (find_line (run, 7), "ideal_sectors", plain.ideal / plain.n_requests);
  expect_figure (find_line (run, 7), "bank_ways", plain.ways / plain.n_requests);
}

static void
test_lockstep (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();
  g_autoptr (GRand) random = g_rand_new_with_seed (16);

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "k.cl", gather);
  try_random_launch (folder, random, 13);
  try_random_launch (folder, random, 50);
  try_random_launch (folder, random, MAX_ITEMS);
}

/* The command and the limits */

/* Only the last of 16 groups strides, and only if it is told to. */
static const char copy[] = "kernel void k (global float *in, global float *out, int stride) {\n"
                           "  int i = get_global_id (0);\n"
                           "  out[i] = 2 * in[get_group_id (0) < 15 ? i : i * stride];\n"
                           "}\n";

#define COPY "--global 512 --local 32 --arg in=fill:1024:1 --arg out=zeros:512 --arg stride="

static void
test_text (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "k.cl", copy);
  kiln_test_expect (folder, 0, "clkiln cost k.cl " COPY "2", "work-groups of k differ");
  run = kiln_test_run (folder, 0, "clkiln cost k.cl --item 500 " COPY "2");
  kiln_assert_contains (run->out, "work-group 15 of 16");
  kiln_assert_contains (run->out, "reading in: 8 sectors for each request, where 4 would do");
  kiln_assert_contains (run->out, "  0  0  0  0  1  1  1  1  2");
  kiln_assert_contains (run->out, "8 bytes apart");
  kiln_assert_contains (run->out, "from a model");
  kiln_test_expect (folder, 1, "clkiln cost k.cl " COPY "4", "k.cl:3:");
  kiln_test_expect (folder, 2, "clkiln cost k.cl --item x,y", "is not a work-item");

  kiln_test_folder_write (folder, "spin.cl",
                          "kernel void k (global int *a) {\n"
                          "  for (int i = get_local_id (0); a[i] == 0;) {}\n}\n");
  kiln_test_expect (folder, 0, "clkiln cost spin.cl --global 32 --arg a=zeros:32 --record-limit 1",
                    "cover only the start");
}

static void
write_project (KilnTestFolder *folder, const char *keys)
{
  g_autofree char *text =
      g_strconcat ("[Kiln Project]\nVersion=2\nEntry=k.cl\n"
                   "[Run A]\nGlobal=512\nLocal=32\nRepeat=1\nArg.in=fill:1024:1\n"
                   "Arg.out=zeros:512\nExpect.out=fill:512:2\n",
                   keys, NULL);

  kiln_test_folder_write (folder, "k.cl", copy);
  kiln_test_folder_write (folder, "p.kiln", text);
}

static void
test_limits (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

  write_project (folder, "Arg.stride=1\nCostLimit.SectorRatio=1\nCostLimit.Sectors=8\n"
                         "CostLimit.Requests=2\nCostLimit.Divergence=0\nCostLimit.BankWays=1\n");
  kiln_test_expect (folder, 0, "clkiln run p.kiln", " ok ");
  run = kiln_test_run (folder, 1, "clkiln run p.kiln --check --arg stride=2 --format json");
  kiln_test_expect_json (run, "$.runs[0].verdict", "[\"slow\"]");
  kiln_test_expect_json (run, "$.runs[0].diagnostics[*].line", "[3,null,1]");
  kiln_assert_contains (run->out, "SectorRatio is 2, but the limit is 1");
  kiln_assert_contains (run->out, "Sectors is 12, but the limit is 8");

  write_project (folder, "Arg.stride=1\nCostLimit.Ways=1\n");
  kiln_test_expect (folder, 2, "clkiln run p.kiln", "the names are SectorRatio, BankWays");
  write_project (folder, "Arg.stride=1\nCostLimit.Divergence=25\n");
  kiln_test_expect (folder, 2, "clkiln run p.kiln", "needs a share from 0 to 1");
}

static void
test_on_a_device (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  if (!kiln_test_need_driver ("pocl"))
    return;

  kiln_test_register (folder, "pocl");
  write_project (folder, "Arg.stride=2\nCostLimit.SectorRatio=1\n");
  kiln_test_expect (folder, 3, "clkiln run p.kiln", "limits on costs could not be judged");
  if (!kiln_test_need_recorder ())
    return;

  kiln_test_register (folder, "oclgrind");
  kiln_test_expect (folder, 1, "clkiln run p.kiln -d pocl:0", "pocl:0 · too slow");
}

static double
find_number (KilnTestRun *run, const char *path)
{
  g_autoptr (JsonNode) found = json_path_query (path, run->json, NULL);

  return json_array_get_double_element (json_node_get_array (found), 0);
}

/* The times are the machine's, but the amounts that they divide are known. */
static void
test_rates (void)
{
  static const char script[] = "clkiln run k.cl -d pocl:0 --rates --format json " COPY "1";
  static const char peak[] = "$.runs[0].rates.peaks.flops_per_second";
  g_autoptr (KilnTestFolder) folder = set_up ();
  g_autoptr (KilnTestRun) first = NULL;
  g_autoptr (KilnTestRun) again = NULL;
  double seconds;

  if (folder == NULL || !kiln_test_register (folder, "pocl"))
    return;

  kiln_test_folder_write (folder, "k.cl", copy);
  first = run_for_json (folder, script);
  seconds = find_number (first, "$.runs[0].steps[0].seconds");
  g_assert_cmpfloat_with_epsilon (
      seconds * find_number (first, "$.runs[0].rates.steps[0].bytes_per_second.estimate"), 512 * 8,
      0.01);
  g_assert_cmpfloat_with_epsilon (
      seconds * find_number (first, "$.runs[0].rates.steps[0].flops_per_second.estimate"), 512,
      0.01);
  g_assert_cmpfloat (find_number (first, peak), >, 0);

  /* No second measurement would give the very same number. */
  again = run_for_json (folder, script);
  g_assert_cmpfloat (find_number (again, peak), ==, find_number (first, peak));
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/cost-command/textbook", test_textbook);
  g_test_add_func ("/cost-command/lockstep", test_lockstep);
  g_test_add_func ("/cost-command/text", test_text);
  g_test_add_func ("/cost-command/limits", test_limits);
  g_test_add_func ("/cost-command/on-a-device", test_on_a_device);
  g_test_add_func ("/cost-command/rates", test_rates);
  return g_test_run ();
}
