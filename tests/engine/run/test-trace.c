/* The model of a record, on records that Oclgrind really makes. */

#include <string.h>

#include "core/trace/kiln-trace-expression.h"
#include "core/trace/kiln-trace-moves.h"
#include "core/trace/kiln-trace-private.h"
#include "core/trace/kiln-trace-variables.h"
#include "engine/run/kiln-wire-plan.h"
#include "kiln-test-trace.h"

#define SEED 1
#define SMALL_LIMIT (256 << 10)

#define SET_UP()                                                                                   \
  g_autoptr (KilnTestRig) rig =                                                                    \
      kiln_test_need_recorder () ? kiln_test_rig_new ("oclgrind") : NULL;                          \
  g_autoptr (KilnRun) run = NULL;                                                                  \
  const KilnTrace *trace;                                                                          \
  if (rig == NULL)                                                                                 \
  return

static const char calls[] =
    /*  1 */
    "typedef struct Body { float3 pos; union { int id; float f; }; struct Body *next; } Body;\n"
    /*  2 */ "int twice (int x, int *count) {\n"
    /*  3 */ "  *count += 1;\n"
    /*  4 */ "  return 2 * x;\n"
    /*  5 */ "}\n"
    /*  6 */ "kernel void k (global const float *in, global float *out) {\n"
    /*  7 */ "  local float tile[2][2];\n"
    /*  8 */ "  int i = get_local_id (0), n = 0;\n"
    /*  9 */ "  global const float *p = in + get_global_id (0) - 5;\n"
    /* 10 */ "  Body b; b.pos.y = 2; b.id = 7; b.next = &b;\n"
    /* 11 */ "  for (int k = 0; k <= i; k++) {\n"
    /* 12 */ "    int i = twice (k, &n);\n"
    /* 13 */ "    b.pos.y += i * 0.5f;\n"
    /* 14 */ "  }\n"
    /* 15 */ "  tile[i / 2][i % 2] = b.pos.y;\n"
    /* 16 */ "  barrier (CLK_LOCAL_MEM_FENCE);\n"
    /* 17 */ "  out[get_global_id (0)] = tile[1][1] + p[5];\n"
    /* 18 */ "}\n";

#define CALLS_SETUP "global=8 local=4 in=iota:8 out=zeros:8"

static const KilnTrace *
record (KilnTestRig *rig,
        KilnRun **run,
        const char *source,
        const char *words,
        KilnTraceRequest request)
{
  g_autofree char *told = NULL;

  g_clear_pointer (run, kiln_run_unref);
  *run = kiln_test_rig_trace (rig, source, words, request);
  told = kiln_test_run_describe (*run, "ok");
  g_assert_cmpstr (told, ==, "");
  return (*run)->tracing->trace;
}

static KilnTraceRequest
ask_for (guint64 item, guint64 limit)
{
  return (KilnTraceRequest){ .item = { item }, 1, .limit = limit };
}

static const KilnTraceStep *
go_to (const KilnTrace *trace,
       const KilnTraceStep *from,
       KilnDirection direction,
       guint line,
       const char *condition)
{
  const KilnBreakpoint breakpoint = { *kiln_cooked_get_paths (trace->cooked), line, condition };
  g_autoptr (GError) error = NULL;
  const KilnTraceStep *step = kiln_trace_continue (trace, from, direction, &breakpoint, 1, &error);

  g_assert_no_error (error);
  return step;
}

static void
assert_value (const KilnTrace *trace,
              const KilnTraceStep *step,
              const char *text,
              const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *found = NULL;
  KilnTraceValue value;

  found = kiln_trace_evaluate (trace, step, step->time, text, &value, &error)
              ? kiln_trace_value_format (trace, &value)
              : g_strdup (error->message);
  if (!g_str_equal (found, expected))
    g_error ("%s is “%s”, not “%s”", text, found, expected);
}

static void
assert_walk (const KilnTrace *trace,
             const KilnTraceStep *step,
             KilnMove move,
             KilnDirection direction,
             const char *expected)
{
  g_autoptr (GString) lines = g_string_new (NULL);

  for (; step != NULL; step = kiln_trace_move (trace, step, move, direction))
    g_string_append_printf (lines, "%u%s ", kiln_trace_get_line (trace, step)->number,
                            step->is_resumed ? "r" : "");
  g_assert_cmpstr (g_strchomp (lines->str), ==, expected);
}

static void
test_moves (void)
{
  const KilnTraceStep *first, *inside, *last;

  SET_UP ();
  trace = record (rig, &run, calls, CALLS_SETUP, ask_for (5, 0));
  first = run->tracing->focus;
  last = kiln_trace_find_step (trace, 1, trace->n_events);
  assert_walk (trace, first, KILN_MOVE_INTO, KILN_FORWARDS,
               "8 9 10 11 12 3 4 12r 13 11 12 3 4 12r 13 11 15 16 17 18");
  assert_walk (trace, first, KILN_MOVE_OVER, KILN_FORWARDS,
               "8 9 10 11 12 13 11 12 13 11 15 16 17 18");
  assert_walk (trace, last, KILN_MOVE_OVER, KILN_BACKWARDS,
               "18 17 16 15 11 13 12 11 13 12 11 10 9 8");

  inside = go_to (trace, first, KILN_FORWARDS, 4, "x == 1");
  g_assert_true (inside == go_to (trace, last, KILN_BACKWARDS, 4, NULL));
  g_assert_null (go_to (trace, inside, KILN_FORWARDS, 4, NULL));
  g_assert_cmpstr (kiln_trace_get_function (trace, inside), ==, "twice");
  g_assert_cmpstr (kiln_trace_get_function (trace, kiln_trace_get_caller (trace, inside)), ==, "k");
  assert_walk (trace, inside, KILN_MOVE_OUT, KILN_FORWARDS, "4 12r");
  assert_walk (trace, inside, KILN_MOVE_OUT, KILN_BACKWARDS, "4 12");

  /* Work-item 7 makes the same call, and work-item 4 has left the loop by then. */
  assert_value (trace, kiln_trace_switch_item (trace, inside, 3), "x + 10 * get_global_id (0)",
                "71");
  g_assert_null (kiln_trace_find_peer (trace, inside, 0));
  g_assert_cmpuint (kiln_trace_get_line (trace, kiln_trace_switch_item (trace, inside, 0))->number,
                    ==, 11);
}

static void
test_values (void)
{
  static const char *const at_line_15[][2] = {
    { "i", "1" },
    { "k", "??" },
    { "p", "in[0]" },
    { "p - 1", "in[-1]" },
    { "2 + p", "in[2]" },
    { "p - in", "0" },
    { "p[5] + *in", "5" },
    { "p[8]", "??" },
    { "b", "{pos=(?, 3, ?), {id=7, f=9.80909e-45}, next=&b}" },
    { "b.next->next->id", "7" },
    { "b.pos.x > 0 || b.pos.s1 == 3.0", "1" },
    { "b.pos.x + 1", "?" },
    { "tile", "{{2, ?}, {?, ?}}" },
    { "tile[2][0]", "??" },
    { "out[4]", "0" },
    { "1 / (i - 1)", "??" },
    { "b.pos.xy",
      "An expression can take only one component of a vector, such as .x or .s1, and not “xy”." },
    { "b.pos.w", "A value of type float3 has no member “w”." },
    { "b + 1", "A value of type Body is not a number." },
    { "LOOSE * 10", "21" },
    { "-LOOSE", "1" },
    { "nope", "The work-group has no variable “nope”." },
    { "i +", "The expression ends too early." },
    { "i = 3", "The expression makes no sense from “= 3” on." },
  };
  g_autoptr (GArray) bindings = NULL;
  const KilnTraceStep *step;

  SET_UP ();
  kiln_test_rig_set_options (rig, "-DLOOSE=1+2", NULL);
  trace = record (rig, &run, calls, CALLS_SETUP, ask_for (5, 0));
  step = go_to (trace, run->tracing->focus, KILN_FORWARDS, 15, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (at_line_15); i++)
    assert_value (trace, step, at_line_15[i][0], at_line_15[i][1]);
  assert_value (trace, step + 2, "tile", "{{2, 3}, {5, 8}}");
  assert_value (trace, step + 2, "out[4]", "12");

  /* The inner variable hides the outer one only once its line has run, in each iteration anew. */
  step = go_to (trace, step, KILN_BACKWARDS, 12, NULL);
  assert_value (trace, step, "i", "1");
  assert_value (trace, step + 1, "count", "&n");
  step = go_to (trace, step, KILN_FORWARDS, 13, NULL);
  assert_value (trace, step, "i", "2");
  bindings = kiln_trace_list_variables (trace, step, step->time);
  for (guint i = 0; i < bindings->len; i++)
    g_assert_cmpint (g_array_index (bindings, KilnTraceBinding, i).is_shadowed, ==, i == 3);
}

static void
test_group (void)
{
  static const KilnItemStatus expected[] = { KILN_ITEM_AT_BARRIER, KILN_ITEM_UNDER_WAY,
                                             KILN_ITEM_NOT_STARTED };
  g_autofree KilnTraceValue *values = NULL;
  g_autofree guint8 *contents = NULL;
  g_autoptr (KilnArray) tile = NULL;
  const KilnTraceStep *step;

  SET_UP ();
  trace = record (rig, &run, calls, CALLS_SETUP, ask_for (5, 0));
  step = go_to (trace, run->tracing->focus, KILN_FORWARDS, 13, "k == 1");
  values = kiln_trace_evaluate_across (trace, step, "n + p[5]", NULL);
  g_assert_null (values[0].type);
  for (guint i = 1; i < 4; i++)
    {
      g_autofree char *text = kiln_trace_value_format (trace, &values[i]);

      g_assert_cmpfloat (g_ascii_strtod (text, NULL), ==, 6 + i);
    }

  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      g_assert_cmpint (kiln_trace_get_standing (trace, i, step->time).status, ==, expected[i]);
      g_assert_cmpuint (
          kiln_trace_get_standing (trace, i, kiln_trace_find_phase_end (trace, step->time))
              .line->number,
          ==, 16);
    }

  tile = kiln_trace_region_dup_array (trace, &g_array_index (trace->regions, KilnTraceRegion, 2),
                                      step->time, G_MAXSIZE, &contents);
  kiln_test_array_assert_values (tile, "2 0 0 0");
  g_assert_cmpuint (tile->shape.y, ==, 2);
  g_assert_cmpint (contents[3], ==, KILN_CONTENT_KNOWN);
  g_assert_cmpint (contents[4], ==, KILN_CONTENT_UNSET);
}

/* Work-items that make different numbers of accesses must still be paired by iteration. */
static void
test_events (void)
{
  guint contexts[4][4] = { 0 }, n_flops = 0;

  SET_UP ();
  trace =
      record (rig, &run,
              "kernel void k (global float4 *a) { int i = get_local_id (0);\n"
              "  for (int k = 0; k < 4; k++)\n"
              "    if (k >= i) a[4 * k + i] = (float4) k * i + dot ((float2) k, (float2) 1);\n}",
              "global=4 local=4 a=zeros:16", ask_for (0, 0));
  for (guint time = 0; time < trace->n_events; time++)
    {
      const KilnEvent *event = &trace->events[time];

      n_flops += event->kind == KILN_EVENT_LINE ? event->size : 0;
      if (event->kind != KILN_EVENT_STORE || kiln_event_get_space (event) != KILN_SPACE_GLOBAL)
        continue;
      g_assert_cmpuint (event->size, ==, 16);
      g_assert_cmpuint (event->offset / 16 % 4, ==, event->item);
      contexts[event->offset / 64][event->item] = trace->event_contexts[time];
    }

  g_assert_cmpuint (n_flops, ==, 10 * (8 + 3));
  for (guint k = 0; k < 4; k++)
    for (guint i = 0; i <= k; i++)
      {
        g_assert_cmpuint (contexts[k][i], ==, contexts[k][0]);
        g_assert_cmpuint (kiln_trace_get_context (trace, contexts[k][i])->iteration, ==, k);
      }
}

static void
append_expression (GString *text, GRand *random, guint depth)
{
  static const char *const leaves[] = { "c",   "h",        "i", "u",  "l",          "m",
                                        "v.y", "a[i & 1]", "3", "7u", "0xffffffff", "5000000000" };
  static const char *const binaries[] = { "+", "-",  "*",  "&",  "|",  "^",  "<", "<=",
                                          ">", "==", "!=", "&&", "||", ">>", "<<" };
  static const char *const forms[][2] = { { "(", ")" },
                                          { "-(", ")" },
                                          { "~(", ")" },
                                          { "!(", ")" },
                                          { "(", ") / 3" },
                                          { "(", ") % -7" },
                                          { "((", ") * f > 2.5f)" } };
  const char *const *form = forms[g_rand_int_range (random, 0, G_N_ELEMENTS (forms))];

  if (depth == 0)
    {
      g_string_append (text, leaves[g_rand_int_range (random, 0, G_N_ELEMENTS (leaves))]);
      return;
    }
  g_string_append (text, form[0]);
  for (guint i = 0; i < 3; i++)
    {
      if (i > 0)
        g_string_append_printf (text, " %s ",
                                binaries[g_rand_int_range (random, 0, G_N_ELEMENTS (binaries))]);
      append_expression (text, random, g_rand_int_range (random, 0, (int) depth));
    }
  g_string_append (text, form[1]);
}

/* The compiler is the oracle for precedence, promotions and wrapping. */
static void
test_random_expressions (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) source = g_string_new (
      "kernel void k (global long *out) { char c = -5; ushort h = 65000; int i = -77777, a[] = { 4, 9 };\n"
      "uint u = 4000000000; long l = -6000000000; ulong m = 12; int2 v = (int2) (1, 2); float f = 0.3f;\n");

  SET_UP ();
  for (guint i = 0; i < 300; i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);

      append_expression (text, random, 2);
      g_string_append_printf (source, "out[%u] = %s;\n", i, text->str);
      g_ptr_array_add (texts, g_strdup_printf ("(%s) + 0L == out[%u]", text->str, i));
    }
  kiln_test_rig_set_options (rig, "-w", NULL);
  trace = record (rig, &run, g_string_append (source, "}\n")->str, "global=1 out=zeros:300",
                  ask_for (0, 0));
  for (guint i = 0; i < texts->len; i++)
    assert_value (trace, kiln_trace_find_step (trace, 0, trace->n_events), texts->pdata[i], "1");
}

static void
test_limit (void)
{
  g_autofree char *cut = NULL;

  SET_UP ();
  trace = record (rig, &run,
                  "kernel void k (global int *out) { int n = 0;\n"
                  "  for (int i = 0; i < 3; i++)\n"
                  "    while (i == 1) n++;\n}",
                  "global=4 local=4 out=zeros:1", ask_for (3, SMALL_LIMIT));
  cut = kiln_trace_describe_cut (trace, 3);
  kiln_assert_contains (cut, "work-item 3 reaches its size limit in the loop at main.cl:3");
  assert_value (trace, kiln_trace_find_step (trace, 3, trace->n_events), "i == 1 && n > 500", "1");
  g_assert_cmpuint (trace->n_events * sizeof (KilnEvent), <=, SMALL_LIMIT);

  /* The others run out of room, but what they write still reaches the chosen work-item. */
  trace = record (
      rig, &run,
      "kernel void k (global int *out) { local int t[16]; int i = get_local_id (0), sum = 0;\n"
      "  for (int k = 0; k < 40; k++) {\n"
      "    t[i] = k * i; barrier (CLK_LOCAL_MEM_FENCE);\n"
      "    for (int j = 0; j < 4; j++) sum += t[j];\n"
      "    barrier (CLK_LOCAL_MEM_FENCE); }\n"
      "  out[i] = sum;\n}",
      "global=16 local=16 out=zeros:16", ask_for (15, SMALL_LIMIT));
  g_assert_cmpuint (trace->items[1].cut, !=, KILN_TRACE_NONE);
  g_assert_null (kiln_trace_describe_cut (trace, 15));
  assert_value (trace, kiln_trace_find_step (trace, 15, trace->n_events), "sum + t[3]", "4797");

  /* Nobody passes a barrier that a stopped work-item has not reached. */
  trace = record (rig, &run,
                  "kernel void k (global int *out) {\n"
                  "  while (get_local_id (0) == 1);\n"
                  "  barrier (CLK_LOCAL_MEM_FENCE);\n"
                  "  *out = 1;\n}",
                  "global=3 local=3 out=zeros:1", ask_for (0, SMALL_LIMIT));
  assert_walk (trace, run->tracing->focus, KILN_MOVE_INTO, KILN_FORWARDS, "2 3");
  g_assert_cmpint (kiln_trace_get_standing (trace, 2, trace->n_events).status, ==,
                   KILN_ITEM_AT_BARRIER);
  kiln_assert_contains (run->tracing->caveats->pdata[0],
                        "work-item 1 reaches its size limit in the loop at main.cl:2");
}

static void
test_other_groups (void)
{
  static const char source[] =
      "void set (global int *p) { p[0] = 1; }\n"
      "int get (global int *p) { return p[0]; }\n"
      "kernel void k (global int *in, global int *flag, global int *count, global int *out) {\n"
      "  int i = get_global_id (0);\n"
      "  if (i == 0) set (flag);\n"
      "  out[i] = get (in) + *flag;\n"
      "  int place = atomic_inc (count) + out[i];\n}";
  static const char words[] = "global=6 local=2 in=zeros:1 flag=zeros:1 count=zeros:1 out=zeros:6";
  KilnTraceRequest request = ask_for (4, 0);

  SET_UP ();
  trace = record (rig, &run, source, words, request);
  assert_value (trace, kiln_trace_find_step (trace, 0, trace->n_events), "place", "0");
  g_assert_cmpuint (trace->caveats->len, ==, 2);
  kiln_assert_contains (trace->caveats->pdata[0], "atomics on count. The other groups did not run");
  kiln_assert_contains (trace->caveats->pdata[1], "reads flag, which");

  request.runs_earlier_groups = TRUE;
  trace = record (rig, &run, source, words, request);
  assert_value (trace, kiln_trace_find_step (trace, 0, trace->n_events), "place", "5");
}

static void
explore (const KilnTrace *trace)
{
  for (guint i = 0; i < trace->n_items; i++)
    {
      g_free (kiln_trace_describe_cut (trace, i));
      for (guint j = 0; j < trace->items[i].n_steps; j += 3)
        {
          const KilnTraceStep *step = &trace->items[i].steps[j];
          g_autoptr (GArray) bindings = kiln_trace_list_variables (trace, step, step->time);

          for (guint k = 0; k < bindings->len; k++)
            g_free (kiln_trace_value_format (trace,
                                             &g_array_index (bindings, KilnTraceBinding, k).value));
          g_array_unref (kiln_trace_list_effects (trace, step));
          kiln_trace_switch_item (trace, step, 0);
        }
    }
}

/* A record may come from another machine, so a damaged one is refused or else safe to look at. */
static void
test_damaged_records (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  KilnLimits limits;
  KilnPlan *plan;
  guint n_refused = 0;

  SET_UP ();
  trace = record (rig, &run, calls, CALLS_SETUP, ask_for (0, 0));
  limits = kiln_device_get_limits (rig->device);
  plan =
      kiln_plan_new (run->setup, &(KilnPlanKernel){ run->signature, rig->options }, &limits, NULL);

  for (guint i = 0; i < (g_test_thorough () ? 10000 : 200); i++)
    {
      GBytes *parts[KILN_N_PARTS];
      g_autoptr (GByteArray) bytes = NULL;
      g_autoptr (GBytes) damaged = NULL;
      g_autoptr (KilnTrace) other = NULL;

      memcpy (parts, kiln_trace_get_whole (trace)->parts, sizeof parts);
      bytes = g_bytes_unref_to_array (g_bytes_ref (parts[i % 2]));
      bytes->data[g_rand_int_range (random, 0, (int) bytes->len)] =
          g_rand_int_range (random, 0, i % 4 < 2 ? 16 : 256);
      parts[i % 2] = damaged = g_bytes_new (bytes->data, bytes->len);
      other = kiln_trace_new (parts, &(KilnTraceSetting){ trace->cooked, plan }, NULL);
      n_refused += other == NULL;
      if (other != NULL)
        explore (other);
    }
  g_assert_cmpuint (n_refused, >, 20);
  kiln_plan_free (plan);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/trace/moves", test_moves);
  g_test_add_func ("/trace/values", test_values);
  g_test_add_func ("/trace/group", test_group);
  g_test_add_func ("/trace/events", test_events);
  g_test_add_func ("/trace/random-expressions", test_random_expressions);
  g_test_add_func ("/trace/limit", test_limit);
  g_test_add_func ("/trace/other-groups", test_other_groups);
  g_test_add_func ("/trace/damaged-records", test_damaged_records);
  return g_test_run ();
}
