/* What a check says of memory that is read before it is written. */

#include <string.h>

#include "kiln-test-launch.h"

#define BARRIER "barrier (CLK_LOCAL_MEM_FENCE); "
#define TYPES                                                                                      \
  "typedef struct { char tag; float3 v; short n[3]; } S; typedef union { char c; long l; } U; "    \
  "S make (int i) { S s; s.tag = i; s.v = i; s.n[0] = s.n[1] = s.n[2] = i; return s; } "           \
  "float first (S s) { return s.v.x; } float last (S s) { return s.v.z; } "                        \
  "void get (float *p, int i) { if (i > 0) *p = i; }\n"
#define KERNEL                                                                                     \
  "kernel void k (global float4 *out, local float *given, global S *structs, global U *unions) { " \
  "int i = get_local_id (0);\n"

typedef struct
{
  const char *name;
  const char *body; /* it starts on line 3 */
  const char *finding;
} Case;

static const Case faulty[] = {
  { "private-sum", "float sum;\nfor (int j = 0; j < 3; j++) sum += j;\nout[i] = sum;",
    "main.cl:4: error: uninitialized value: work-item 0 reads sum, which was never written\n"
    "main.cl:5: note: the value reaches an output here\n" },
  { "local-total", "local int total;\natomic_add (&total, i); " BARRIER "\nout[i] = total;",
    "main.cl:4: error: * reads total, *\nmain.cl:5: note: *\n" },
  { "half-a-tile",
    "local float tile[2][4];\ntile[0][i] = i; " BARRIER "\nout[i] = tile[0][i] + tile[1][3 - i];",
    "main.cl:5: error: * work-item 0 reads tile[1][3], which was never written\n" },
  { "local-parameter", "if (i != 2) given[i] = 1; " BARRIER "\nout[i] = given[3 - i];",
    "main.cl:4: error: * work-item 1 reads given[2], *\n" },
  { "branch", "int flag;\nif (flag) out[i] = 1;", "main.cl:4: error: * reads flag, *\n" },
  { "index", "int at;\nint copy = at + i;\nout[copy] = 1;",
    "main.cl:4: error: * reads at, *\nmain.cl:5: note: the value is part of an address here\n" },
  { "one-lane", "float4 v; v.xy = 1; v.w = 2;\nout[i] = sqrt (v);",
    "main.cl:4: error: * reads v.z, *\n" },
  { "lane-of-three", "float3 v; v.x = 1;\nv.y = 2;\nout[i] = v.z;",
    "main.cl:5: error: * reads v.z, *\n" },
  { "member", "S s; s.tag = 1; s.v = 0; s.n[0] = s.n[2] = 0;\nstructs[i] = s;",
    "main.cl:4: error: * reads s.n[1], *\n" },
  { "by-value", "S s; s.v.x = 1;\nout[i] = last (s);",
    "main.cl:1: error: * reads s.v.z, *\nmain.cl:4: note: *\n" },
  { "on-one-path", "float x; get (&x, i);\nout[i] = x;",
    "main.cl:4: error: * work-item 0 reads x, *\n" },
  { "each-round", "for (int j = 0; j < 2; j++) { float x; if (j == 0) x = 1;\nout[i] = x; }",
    "main.cl:4: error: * reads x, *\n" },
  { "shadowed", "float x = 1; out[i] = x; { float x;\nout[i] = x; }",
    "main.cl:4: error: * reads x, *\n" },
  { "vload", "float a[4]; a[0] = a[1] = a[3] = 1;\nout[i] = vload4 (0, a);",
    "main.cl:4: error: * reads a[2], *\n" },
  { "through-local", "float x;\ngiven[i] = x; " BARRIER "\nout[i] = given[3 - i];",
    "main.cl:4: error: * reads x, *\nmain.cl:5: note: *\n" },
  { "copied-out",
    "given[i] = 1; " BARRIER
    "\nevent_t e = async_work_group_copy ((global float *) out, given, 5, 0);"
    " wait_group_events (1, &e);",
    "main.cl:4: error: * reads given[4], *\n" },
  { "printed", "int n;\nprintf (\"%d\", n);", "main.cl:4: error: * reads n, *\n" },
  { "two-variables", "float a, b;\nout[i].x = a;\nout[i].y = b;",
    "main.cl:4: error: * reads a, *\nmain.cl:5: error: * reads b, *\n" },
};

static const Case correct[] = {
  { "shuffles", "float2 p = i; float4 v; v.xy = p; v.zw = v.yx; out[i] = v + (float4) (p, p.yx);" },
  { "pointer-results",
    "float4 c, whole; int4 e; out[i] = sincos ((float4) i, &c) + fract ((float4) i, &whole);"
    "out[i] += frexp (c, &e) + c + whole; out[i] += convert_float4 (e);" },
  { "unused-lanes", "float4 v; v.xyz = i; out[i] = (v * 2 + sqrt (v)).xyzx + cross (v, v);" },
  { "three-lanes", "float3 v; v.x = v.y = v.z = i; vstore3 (v, i, (global float *) out);" },
  { "padding",
    "S s = make (i), t = s; structs[i] = t; structs[i] = make (1); out[i] = first (t);" },
  { "literal", "structs[i] = (S){ 1, 2, { 3 } };" },
  { "struct-in-local", "local S *s = (local S *) given; if (i == 0) { s->tag = 1; s->v = 0; "
                       "s->n[0] = s->n[1] = s->n[2] = 0; structs[0] = *s; }" },
  { "unused-member", "S s; s.v.x = 1; out[i] = first (s);" },
  { "union", "U u; u.c = 1; unions[i] = u;" },
  { "discarded",
    "if (i < 2) given[i] = 1; " BARRIER "float x = given[i] * 2; if (i < 2) out[i] = x;" },
  { "selected-away",
    "float4 v; v.xz = 1; int4 odd = (int4) (0, -1, 0, -1);"
    "out[i] = select (v, 2, odd) + (odd ? 2 : v) + shuffle (v, (uint4) (0, 2, 0, 2)) + "
    "bitselect (v, 2, as_float4 (odd));" },
  { "word-from-bytes",
    "uint w, m; for (int j = 0; j < 4; j++) w = w << 8 | j; m = (m & 0xffff0000) | 7;"
    "out[i] = w + (ushort) m;" },
  { "copied-in", "event_t e = async_work_group_copy (given, (global float *) structs, 4, 0);"
                 "wait_group_events (1, &e); out[i] = given[i];" },
  { "exchanged", "local int n; atomic_xchg (&n, 1); " BARRIER "out[i] = n;" },
  { "initializers",
    "int a[9] = { 1 }, b[9] = { 0 }; char s[] = \"abc\"; out[i] = a[8] + b[i] + s[3];" },
};

static void
check_cases (const Case *cases, gsize n_cases)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("oclgrind");

  for (const Case *row = cases; rig != NULL && row < cases + n_cases; row++)
    {
      g_autofree char *source = g_strconcat (TYPES, KERNEL, row->body, "\n}\n", NULL);
      g_autoptr (KilnRun) run =
          kiln_test_rig_run (rig, source, "global=4 local=4 given=local:16", KILN_RUN_FLAGS_CHECK);
      g_autofree char *findings = NULL;

      if (!kiln_test_has_recorder ())
        {
          kiln_assert_contains (run->notices->pdata[0], "did not look for reads");
          g_test_skip ("This build has no Oclgrind plug-in");
          return;
        }

      g_test_message ("%s", row->name);
      findings = kiln_test_run_describe (run, row->finding != NULL ? "faulty" : "ok");
      g_assert_cmpuint (run->notices->len, ==, 0);
      if (row->finding != NULL && !g_pattern_match_simple (row->finding, findings))
        g_assert_cmpstr (findings, ==, row->finding);
    }
}

static void
test_faulty (void)
{
  check_cases (faulty, G_N_ELEMENTS (faulty));
}

static void
test_correct (void)
{
  check_cases (correct, G_N_ELEMENTS (correct));
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/unwritten/faulty", test_faulty);
  g_test_add_func ("/unwritten/correct", test_correct);
  return g_test_run ();
}
