/* What a check says of division by zero, of images and samplers, and of writes that race. */

#include <string.h>

#include "core/log/kiln-hints.h"
#include "core/source/kiln-text.h"
#include "kiln-test-launch.h"

#define LOCAL_BARRIER "barrier (CLK_LOCAL_MEM_FENCE); "
#define GLOBAL_BARRIER "barrier (CLK_GLOBAL_MEM_FENCE); "

/* A case's body starts on line 2, and so a pattern for its first line starts like these. */
#define ERROR "main.cl:2: error: "
#define WARNING "main.cl:2: warning: "

typedef struct
{
  const char *setup;
  const char *body;
  const char *findings; /* a pattern, whose number of lines counts too */
  const char *hint;
} Case;

static const char numbers[] = "kernel void k (global int *out, global int4 *wide, int n) { "
                              "local int shared[2]; int i = get_global_id (0);";

static const Case divisions[] = {
  { "", "out[i] = 12 / (i - 5);", ERROR "division by zero: work-item 5 divides an integer by 0\n",
    "zero-divisor" },
  { "", "ulong rest = 12UL % (ulong) n;\nif (rest > 1) out[i] = 1;",
    ERROR "division by zero: work-item 0 takes the remainder *\n"
          "main.cl:3: note: the value decides a branch here\n",
    "zero-divisor" },
  { "", "wide[i] = 12 / (int4) (1, 1, i - 2, 1);",
    ERROR "division by zero: work-item 2 divides by a vector whose component s2 is 0\n",
    "zero-divisor" },
  { "", "int d; out[i] = 12 / d;", ERROR "uninitialized value: * reads d, *\n" },
  { "", "out[i] = 12 / (wide[i + 1].x + (i < 7));", ERROR "out of bounds: work-item 7 *\n" },
  { "", "out[i] = n != 0 ? 12 / n : 1.0f / n > 0;", "" },
  { "",
    "int4 d = (int4) (0, 1, 0, i); int3 e = 1; int unused = 12 / n;"
    "wide[i] = select (12 % d, 0, d == 0) + (d != 0 ? 12 / d : 0) + (12 / d).y + (12 / e).z;",
    "" },
};

static const Case races[] = {
  { "", "out[3] = 7;",
    WARNING "data race with the same value: work-items ? and ? both write out[3]\n",
    "same-value-race" },
  { "", "if (i == 0) out[0] = 7;\nif (i == 4) out[0] = 7;",
    WARNING "* work-items 0 and 4 both write out[0]\n"
            "main.cl:3: note: work-item 4 writes out[0] here\n",
    "same-value-race" },
  { "", "shared[1] = get_group_id (0); " LOCAL_BARRIER "out[i] = shared[1];",
    WARNING "* work-items 0 and 1 both write shared[1]\n", "same-value-race" },
  { "", "shared[0] = i == 3 ? 0x107 : 7;", ERROR "data race: work-item * writes shared[0]*\n*\n" },
  { "", "wide[0] = (int4) (n + 1, 2, n + 3, 4);", WARNING "* both write wide[0]\n",
    "same-value-race" },
  { "", "wide[0] = (int4) (n + 1, 2, i, 4);", ERROR "data race: work-item ? writes wide[0]*\n*\n" },
  { "", "out[0] = get_group_id (0);", ERROR "data race: * of another work-group*\n*\n" },
  { "", "for (int j = 0; j <= (i == 2); j++) shared[0] = j;",
    ERROR "data race: work-item 1 writes shared[0], and so does work-item 2, with no barrier *\n" },
  { "", "if (i % 4 == 0) out[0] = 7; " GLOBAL_BARRIER "if (i == 1) out[0] = 8;",
    ERROR "data race: * of another work-group*" },
  { "", "out[0] = 7;\nwide[i + 1] = 0;",
    WARNING "data race with the same value: *\nmain.cl:3: error: out of bounds: *\n",
    "same-value-race" },
  { "",
    "for (int j = 0; j < 4; j++) { if (i % 4 == j) out[i / 4] = shared[0] = j / 2; "
    "barrier (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }"
    "wide[i] = 1; wide[i] = 1; atomic_xchg (out + 2, 1);",
    "" },
};

static const char images[] =
    "kernel void k (read_only image2d_t in, read_only image2d_t counts, sampler_t s, "
    "read_only image1d_array_t rows, write_only image2d_t to, global float4 *out) { "
    "int i = get_global_id (0); int2 at = (int2) (i, 1); float2 mid = (float2) (i + 0.5f, 1.5f);"
    "if (i < 0) read_imageui (counts, at);";

#define READ(image, ...) "out[i] = read_imagef (" #image ", " #__VA_ARGS__ ");"

static const Case samplers[] = {
  { "s=normalized", READ (in, s, at),
    ERROR "wrong sampler: * pixel coordinates to a normalized *\n", "normalized-pixels" },
  { "", "const sampler_t own = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP;" READ (in, own, at),
    ERROR "wrong sampler: * pixel coordinates to a normalized *\n", "normalized-pixels" },
  { "s=linear", READ (in, s, at), ERROR "* integer coordinates to a linear filter\n",
    "filtered-pixels" },
  { "s=linear", "out[i] = read_imageui (counts, s, mid).x;",
    ERROR "* reads integers through a linear filter\n", "filtered-integers" },
  { "", "const sampler_t own = CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;" READ (in, own, mid),
    ERROR "* repeats the image, but is not normalized\n", "repeated-pixels" },
  { "s=normalized,mirror", READ (in, s, mid / (i - 6)),
    ERROR "undefined coordinate: work-item 6 reads an image at (inf, inf)\n",
    "endless-coordinate" },
  { "s=none", READ (in, s, mid + (float2) (1, 0)),
    ERROR "out of bounds: work-item 7 reads at (8.5, 1.5), outside an image of size 8 × 2\n",
    "read-outside-image" },
  { "", READ (rows, (int2) (0, i)),
    ERROR "out of bounds: work-item 3 reads at (0, 3), outside an image of size 4 × 3\n",
    "read-outside-image" },
  { "", "write_imagef (to, (int2) (i + 1, 0), 1); write_imagef (to, at, i);",
    ERROR "out of bounds: work-item 7 writes at (8, 0), outside an image of size 8 × 2\n",
    "write-outside-image" },
  { "", READ (counts, s, at), ERROR "wrong image type: *\n", "channel-type" },
  { "s=normalized", READ (in, s, mid / 8) READ (in, CLK_FILTER_NEAREST, at),
    WARNING "mixed samplers: *\n", "mixed-samplers" },
  { "s=clamp",
    READ (in, s, at - 9)
        READ (rows,
              CLK_FILTER_NEAREST,
              (int2) (0, i)) "float4 left = read_imagef (in, at - 1); out[i] += i > 0 ? left : 0;"
                             "out[i] += read_imageui (counts, s, mid).x; write_imagef (to, at, 1);",
    "" },
  { "s=normalized,linear,none", READ (in, s, (float2) (i / 7.0f, 1)) READ (in, at), "" },
};

static void
check_case (KilnTestRig *rig, const char *head, const char *arguments, const Case *row)
{
  g_autofree char *source = g_strconcat (head, "\n", row->body, "\n}\n", NULL);
  g_autofree char *setup =
      g_strchomp (g_strconcat ("global=8 local=4 ", arguments, " ", row->setup, NULL));
  g_autoptr (KilnRun) run = kiln_test_rig_run (rig, source, setup, KILN_RUN_FLAGS_CHECK);
  g_autofree char *findings = NULL;

  g_test_message ("%s", row->body);
  findings = kiln_test_run_describe (run, strstr (row->findings, "error:") ? "faulty" : "ok");
  if (!g_pattern_match_simple (row->findings, findings))
    g_assert_cmpstr (findings, ==, row->findings);
  if (!g_str_has_suffix (row->findings, "*"))
    g_assert_cmpuint (kiln_text_count_lines (findings, strlen (findings)), ==,
                      kiln_text_count_lines (row->findings, strlen (row->findings)));

  g_assert_cmpuint (run->hints->len, ==, row->hint != NULL);
  g_assert_true (row->hint == NULL || kiln_hint_array_has (run->hints, row->hint));
  for (guint i = 0; i < run->diagnostics->len; i++)
    g_assert_nonnull (kiln_run_find_sighting (run, run->diagnostics->pdata[i]));
}

static void
check_cases (const char *head, const char *arguments, const Case *cases, gsize n_cases)
{
  g_autoptr (KilnTestRig) rig = kiln_test_need_recorder () ? kiln_test_rig_new ("oclgrind") : NULL;

  for (gsize i = 0; rig != NULL && i < n_cases; i++)
    check_case (rig, head, arguments, &cases[i]);
}

static void
test_divisions (void)
{
  check_cases (numbers, "out=zeros:8 wide=zeros:8 n=0", divisions, G_N_ELEMENTS (divisions));
}

static void
test_races (void)
{
  check_cases (numbers, "out=zeros:8 wide=zeros:8 n=0", races, G_N_ELEMENTS (races));
}

static void
test_samplers (void)
{
  check_cases (images, "in=iota:8,2 counts:uint4=iota:8,2 rows=iota:4,3 to=zeros:8,2", samplers,
               G_N_ELEMENTS (samplers));
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/undefined/divisions", test_divisions);
  g_test_add_func ("/undefined/races", test_races);
  g_test_add_func ("/undefined/samplers", test_samplers);
  return g_test_run ();
}
