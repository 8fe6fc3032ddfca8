/* Structs on the command line, with the layouts that the real compilers give. */

#include "kiln-test-run.h"

/* The kernel reports what it finds in fields whose places only its compiler knows. */
static const char nested[] =
    "#define N 3\n"
    "#define PLANAR(name) float name##_x; float name##_y\n"
    "#define PACKED __attribute__ ((packed))\n"
    "typedef float Row[N];\n"
    "typedef enum { SPHERE, BOX } Kind;\n"
    "struct inner { short min; signed char c, d; };\n"
    "typedef struct PACKED { char tag; int n; ushort2 v; } Tight;\n"
    "typedef struct { char c; int __attribute__ ((aligned (16))) n; } __attribute__ ((aligned (64))) Wide;\n"
    "#ifndef __OPENCL_VERSION__\n"
    "typedef struct { int other; } Rich;\n"
    "#else\n"
    "typedef struct {\n"
    "  Row m[2]; /* } */\n"
    "  struct inner in[2], last;\n"
    "#ifdef __cplusplus\n  int method ();\n#endif\n"
    "  Kind kind;\n"
    "  float3 corners[2];\n"
    "  union { float f; int i; };\n"
    "  union { char c[3]; struct { float a, b; } p; } u;\n"
    "  struct { unsigned long big; const volatile unsigned short q; };\n"
    "  PLANAR (speed);\n"
    "} Rich;\n"
    "#endif\n"
    "kernel void k (global Rich *r, global Tight *t, global Wide *w, struct inner v, global int *out)\n"
    "{\n"
    "  int found[] = { r->m[1][2], r->in[1].c, r->kind, r->corners[1].z, r->i, r->u.c[2], r->big,\n"
    "                  r->speed_y, t[1].v.y, w[1].n, v.c };\n"
    "  for (int i = 0; i < 11; i++) out[i] = found[i];\n"
    "}\n"
    "#define big 5\n";

/* On PoCL, the struct has another layout, the padding other bytes, and the mass a little more. */
static const char bodies[] = KILN_TEST_IF_POCL
    "#define POCL 1\n#define ROOM 64\n#else\n#define POCL 0\n#define ROOM 16\n#endif\n"
    "typedef struct { float3 pos; float mass; int id; } __attribute__ ((aligned (ROOM))) Body;\n"
    "kernel void k (global Body *bodies, int odd)\n"
    "{\n"
    "  global Body *b = bodies + get_global_id (0);\n"
    "  ((global float *) b)[3] = 1 + POCL;\n"
    "  b->mass *= 2 + POCL * 2e-6f;\n"
    "  b->id += POCL * odd;\n"
    "}\n";

static void
test_layout (gconstpointer driver)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  if (!kiln_test_register (folder, driver))
    return;

  kiln_test_folder_write (folder, "k.cl", nested);
  kiln_test_expect (folder, 0,
                    "clkiln run k.cl --global 1 --repeat 1 --arg out=zeros:11 --arg 'v={0, 11, 0}' "
                    "--arg 'r={m[1][2]=1, in[1]={0, -2, 0}, kind=1, corners={0, (0, 0, N+1)}, i=5, "
                    "u.c_bytes[2]=6, big=7, speed_y=8}' --arg 't={}, {1, 2, (3, 9)}' "
                    "--arg 'w=fill:2:{1, 10}' --expect out=1,-2,1,4,5,6,7,8,9,10,11",
                    "Tight has 9 bytes: char tag at 0, int n at 1, ushort2 v at 5");
}

static void
test_files (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  if (!kiln_test_register (folder, "quick"))
    return;

#define RUN "clkiln run k.cl --global 2 --arg odd=0 "
  kiln_test_folder_write (folder, "k.cl", bodies);
  kiln_test_folder_write (folder, "in.csv", "id,mass,pos.x,pos.y,pos.z\n7,1,0,0,0\n8,1,1,2,3\n");
  kiln_test_expect (folder, 0,
                    RUN "--arg bodies=@in.csv --save bodies=a.npy --save bodies=a.csv && cat a.csv",
                    "pos.x,pos.y,pos.z,mass,id\n0,0,0,2,7\n1,2,3,2,8\n");
  kiln_test_expect (folder, 0, RUN "--arg bodies=@in.csv --expect bodies=@a.npy", "as expected");
  kiln_test_expect (folder, 1,
                    RUN "--arg bodies=@in.csv --expect 'bodies={0, 2, 7}, {(1, 2, 3), 16, 8}'",
                    "bodies[1].mass is 2, but 16 was expected");
  kiln_test_expect (folder, 0,
                    RUN "--arg bodies=iota:2 --expect 'bodies={0,1,2, 6, 4}, {5,6,7, 16, 9}'",
                    "as expected");
  kiln_test_expect (
      folder, 0, RUN "--arg bodies:float=fill:16:3 --expect bodies=3,3,3,1,6,3,3,3,3,3,3,1,6,3,3,3",
      "as expected");
  kiln_test_expect (folder, 2, RUN "--arg 'bodies=fill:2:{weight=1}'",
                    "Body has no field “weight”; it has: pos, mass, id");
}

static void
test_between_devices (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  if (!kiln_test_register (folder, "pocl") || !kiln_test_register (folder, "quick"))
    return;

  kiln_test_folder_write (folder, "k.cl", bodies);
  kiln_test_expect (folder, 0,
                    "clkiln run k.cl -d all --global 2 --arg bodies=random:2 --arg odd=0",
                    "Body has 64 bytes");
  kiln_test_expect (folder, 1, "clkiln run k.cl -d all --global 2 --arg bodies=iota:2 --arg odd=1",
                    "bodies[0].id is 5 here, but 4 on");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_add_for_each_driver ("/structs/layout", test_layout);
  g_test_add_func ("/structs/files", test_files);
  g_test_add_func ("/structs/between-devices", test_between_devices);
  return g_test_run ();
}
