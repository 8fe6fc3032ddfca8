#include <string.h>

#include "kiln-test-run.h"

#define HEAD "[Kiln Project]\nVersion=2\nPrograms=*.cl\n"
#define WIDTH 8
#define HEIGHT 6
#define N_CELLS (WIDTH * HEIGHT)

#define SUM                                                                                        \
  "kernel void sum (global const int *in, global int *out, local int *room)\n"                     \
  "{\n"                                                                                            \
  "  size_t i = get_local_id (0);\n"                                                               \
  "  room[i] = in[get_global_id (0)];\n"                                                           \
  "  for (size_t half_way = get_local_size (0) / 2; half_way > 0; half_way /= 2) {\n"              \
  "    barrier (CLK_LOCAL_MEM_FENCE);\n"                                                           \
  "    if (i < half_way) room[i] += room[i + half_way];\n"                                         \
  "  }\n"                                                                                          \
  "  if (i == 0) out[get_group_id (0)] = room[0];\n"                                               \
  "}\n"

#define SCAN                                                                                       \
  "kernel void scan (global const int *src, global int *dst, int reach)\n"                         \
  "{ int i = get_global_id (0); dst[i] = src[i] + (i >= reach ? src[i - reach] : 0); }\n"

#define SCAN_FLAGS                                                                                 \
  "clkiln run scan.cl --buffer a=fill:8:1 --buffer b=zeros:8 --global 8 --arg 'src=&a' "           \
  "--arg 'dst=&b' --arg 'reach=1<<ROUND' --rounds 3 --swap a,b "

/* Returns NULL if the test has been skipped. */
static KilnTestFolder *
new_folder (const char *driver)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  kiln_test_folder_write (folder, "sum.cl", SUM);
  kiln_test_folder_write (folder, "scan.cl", SCAN);
  return kiln_test_register (folder, driver) ? g_steal_pointer (&folder) : NULL;
}

static void
write_grid (KilnTestFolder *folder, const char *name, const double cells[N_CELLS])
{
  g_autoptr (GString) text = g_string_new (NULL);
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  for (int i = 0; i < N_CELLS; i++)
    g_string_append_printf (text, "%s%c", g_ascii_formatd (number, sizeof number, "%.9g", cells[i]),
                            i % WIDTH == WIDTH - 1 ? '\n' : ',');
  kiln_test_folder_write (folder, name, text->str);
}

static void
test_reduction (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("quick");
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "sum.kiln",
                          HEAD
                          "[Run Sum]\nKernel=sum\nLocal=16\nArg.room=local:16\n"
                          "Buffer.parts=zeros:16\nBuffer.total=zeros:1\nExpect.total=255*256/2\n"
                          "[Step Sum 2]\nGlobal=16\nArg.in=&parts\nArg.out=&total\n"
                          "[Step Sum 1]\nGlobal=256\nArg.in=iota:256\nArg.out=&parts\n");
  kiln_test_expect (folder, 0, "clkiln run sum.kiln", "total: int[1] = 32640 · as expected");
  kiln_test_expect (folder, 0, "clkiln run sum.kiln -k sum --save parts=p.csv && head -2 p.csv",
                    "120\n376\n");
  kiln_test_expect (folder, 1, "clkiln run sum.kiln --expect total=1", "total[0] is 32640, but 1");

  run = kiln_test_run (folder, 0, "clkiln run sum.kiln --format json");
  kiln_test_expect_json (run, "$.runs[0].steps[*].kernel", "[\"sum\",\"sum\"]");
  kiln_test_expect_json (run, "$.runs[0].steps[*].global", "[[256],[16]]");
  kiln_test_expect_json (run, "$.runs[0].buffers[1].as_expected", "[true]");
  g_assert_null (strstr (run->out, "\"seconds\" : null"));
}

static void
test_scan (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("quick");

  if (folder == NULL)
    return;

  kiln_test_expect (folder, 0, SCAN_FLAGS "--expect a=1,2,3,4,5,6,7,8", "scan, 3 rounds · ");

  /* The steps' kernels lie in two programs, and only the first step is repeated. */
  kiln_test_expect (
      folder, 0,
      "clkiln run . --buffer a=fill:8:1 --buffer b=zeros:8 --global 8 --rounds 3 --loop 1 --swap a,b "
      "--step scan --arg 'src=&a' --arg 'dst=&b' --arg 'reach=1<<ROUND' "
      "--step sum --program sum.cl --local 8 --arg 'in=&a' --arg out=zeros:1 --arg room=local:8 "
      "--expect out=36",
      "  step 1 · scan · 3 launches · ");
}

/* After four generations a glider has its old shape, one cell further down and to the right. */
static void
test_life (void)
{
  static const int glider[] = { 1, WIDTH + 2, 2 * WIDTH, 2 * WIDTH + 1, 2 * WIDTH + 2 };
  g_autoptr (KilnTestFolder) folder = new_folder ("quick");
  double start[N_CELLS] = { 0 }, end[N_CELLS] = { 0 };

  if (folder == NULL)
    return;

  for (gsize i = 0; i < G_N_ELEMENTS (glider); i++)
    start[glider[i]] = end[glider[i] + 2 * (WIDTH + 1)] = 1;
  write_grid (folder, "start.csv", start);
  write_grid (folder, "end.csv", end);
  kiln_test_folder_write (
      folder, "life.cl",
      "#define W 8\n#define H 6\n"
      "kernel void live (global const uchar *src, global uchar *dst)\n"
      "{\n"
      "  int x = get_global_id (0), y = get_global_id (1), n = -src[y * W + x];\n"
      "  for (int i = 0; i < 9; i++)\n"
      "    n += src[(y + i / 3 + H - 1) % H * W + (x + i % 3 + W - 1) % W];\n"
      "  dst[y * W + x] = n == 3 || (n == 2 && src[y * W + x]);\n"
      "}\n");
  kiln_test_folder_write (folder, "life.kiln",
                          HEAD "[Run Life]\nProgram=life.cl\nGlobal=W,H\nBuffer.now=@start.csv\n"
                               "Buffer.next=zeros:W,H\nArg.src=&now\nArg.dst=&next\nRounds=8\n"
                               "Swap=now,next\nExpect.now=@end.csv\n");
  kiln_test_expect (folder, 0, "clkiln run life.kiln", "as expected");
  kiln_test_expect (folder, 1, "clkiln run life.kiln --rounds 7", "was expected");
}

static void
diffuse (double cells[N_CELLS], double rate)
{
  g_autofree double *old = g_memdup2 (cells, sizeof (double[N_CELLS]));

  for (int y = 1; y < HEIGHT - 1; y++)
    for (int i = y * WIDTH + 1; i < (y + 1) * WIDTH - 1; i++)
      cells[i] += rate * (old[i - 1] + old[i + 1] + old[i - WIDTH] + old[i + WIDTH] - 4 * old[i]);
}

static void
test_heat (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("quick");
  double cells[N_CELLS] = { [2 * WIDTH + 3] = 100 };

  if (folder == NULL)
    return;

  write_grid (folder, "start.csv", cells);
  for (int i = 0; i < 15; i++)
    diffuse (cells, 0.2);
  write_grid (folder, "after.csv", cells);
  kiln_test_folder_write (
      folder, "heat.cl",
      "typedef struct { int w, h; float rate; } Params;\n"
      "kernel void diffuse (global const float *src, global float *dst, Params p)\n"
      "{\n"
      "  int i = get_global_id (1) * p.w + get_global_id (0);\n"
      "  dst[i] = src[i] + p.rate * (src[i - 1] + src[i + 1] + src[i - p.w] + src[i + p.w] - 4 * src[i]);\n"
      "}\n");
  kiln_test_folder_write (
      folder, "heat.kiln",
      HEAD "[Run Heat]\nProgram=heat.cl\nBuffer.now=@start.csv\nBuffer.next=zeros:8,6\n"
           "Rounds=15\nSwap=now,next\nExpect.now=@after.csv\nTolerance.now=1e-4\n"
           "[Step Heat 1]\nKernel=diffuse\nGlobal=6,4\nOffset=1,1\nArg.src=&now\n"
           "Arg.dst=&next\nArg.p={w=8, h=6, rate=0.2}\n");
  kiln_test_expect (folder, 0, "clkiln run heat.kiln", "as expected");
  kiln_test_expect (folder, 1, "clkiln run heat.kiln --arg 'p={8, 6, 0.201}'", "was expected");
  kiln_test_expect (folder, 0, "clkiln run heat.kiln --arg 'p={8, 6, 0.201}' --tolerance now=0.05",
                    "as expected");
}

static void
test_reference_and_time_limit (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("quick");
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

  kiln_test_expect (folder, 0, "cp scan.cl same.cl && " SCAN_FLAGS "--reference same.cl",
                    "8 · as expected");
  kiln_test_expect (folder, 1,
                    "sed 's/>=/>/' scan.cl > other.cl && " SCAN_FLAGS "--reference other.cl",
                    "a[1] is 2, but 1 ");
  kiln_test_folder_write (folder, "host.py", "A = '''\n" SUM "'''\nB = '''\n" SCAN "'''\n");
  kiln_test_expect (folder, 0, SCAN_FLAGS "-k scan --reference host.py", "8 · as expected");
  kiln_test_expect (folder, 2, SCAN_FLAGS "--reference absent.cl", "absent.cl");

  kiln_test_expect (folder, 0, SCAN_FLAGS "--time-limit 1000", "· ok ·");
  kiln_test_expect (folder, 2, SCAN_FLAGS "--time-limit soon", "soon");
  kiln_test_expect (folder, 1, SCAN_FLAGS "--time-limit 1e-12 --format junit",
                    "<failure type=\"slow\"");
  run = kiln_test_run (folder, 1, SCAN_FLAGS "--time-limit 1e-12 --format json");
  kiln_test_expect_json (run, "$.runs[*].status", "[\"failed\"]");
  kiln_test_expect_json (run, "$.runs[*].verdict", "[\"slow\"]");
}

static void
test_check_names_the_step (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("oclgrind");

  if (folder == NULL)
    return;

  kiln_test_expect (
      folder, 1,
      "clkiln run scan.cl --check --buffer a=iota:8 --arg 'src=&a' --arg dst=zeros:8 --arg reach=1 "
      "--step scan --global 8 --step scan --global 9",
      "step 2");
}

/* The devices differ only in the last field of the last struct, far beyond the part that is fetched
 * of a buffer that nobody looks at. */
static void
test_devices_compare_all (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("pocl");

  if (folder == NULL || !kiln_test_register (folder, "oclgrind"))
    return;

#define LAST                                                                                       \
  "clkiln run last.cl --buffer all=zeros:140000 --repeat 1 --global 1 --offset 139999 --arg 'bodies=&all' "
  kiln_test_folder_write (
      folder, "last.cl",
      "typedef struct { char id; float mass; } Body;\n" KILN_TEST_IF_POCL
      "#define MASS 2\n#else\n#define MASS 2.5\n#endif\n"
      "kernel void last (global Body *bodies) { bodies[get_global_id (0)].mass = MASS; }\n");
  kiln_test_expect (folder, 1, LAST "-d all", "all[139999].mass is 2 here, but 2.5 on ");
  kiln_test_expect (folder, 0, LAST "-d all --tolerance all=0.3",
                    "all: Body[140000] = {id=0, mass=0}");
  kiln_test_expect (folder, 0, LAST "-d pocl:0 --save all=all.csv && tail -1 all.csv", "0,2\n");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/run-sequences/reduction", test_reduction);
  g_test_add_func ("/run-sequences/scan", test_scan);
  g_test_add_func ("/run-sequences/life", test_life);
  g_test_add_func ("/run-sequences/heat", test_heat);
  g_test_add_func ("/run-sequences/reference-and-time-limit", test_reference_and_time_limit);
  g_test_add_func ("/run-sequences/check-names-the-step", test_check_names_the_step);
  g_test_add_func ("/run-sequences/devices-compare-all", test_devices_compare_all);
  return g_test_run ();
}
