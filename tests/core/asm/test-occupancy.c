#include <stdlib.h>

#include "core/asm/kiln-occupancy.h"
#include "kiln-test-folder.h"

#define N_KERNELS 24

static void
assert_occupancy (const char *chip, KilnDemand demand, guint waves, KilnScarcity limit)
{
  KilnOccupancy occupancy;

  g_assert_true (kiln_occupancy_on_amd (chip, &demand, &occupancy));
  g_assert_cmpuint (occupancy.waves, ==, waves);
  g_assert_cmpint (occupancy.limit, ==, limit);
}

static void
test_limits (void)
{
  assert_occupancy ("gfx900", (KilnDemand){ 24, 80, 0, 256, 64 }, 10, KILN_SCARCITY_NONE);
  assert_occupancy ("gfx900", (KilnDemand){ 25, 80, 0, 256, 64 }, 9, KILN_SCARCITY_REGISTERS);
  assert_occupancy ("gfx900", (KilnDemand){ 8, 90, 0, 256, 64 }, 8, KILN_SCARCITY_SCALAR_REGISTERS);
  assert_occupancy ("gfx900", (KilnDemand){ 8, 8, 32768, 256, 64 }, 2, KILN_SCARCITY_LOCAL_MEMORY);
  assert_occupancy ("gfx900", (KilnDemand){ 8, 8, 0, 1024, 64 }, 8, KILN_SCARCITY_GROUP_SIZE);
  assert_occupancy ("gfx1030", (KilnDemand){ 256, 106, 0, 256, 32 }, 4, KILN_SCARCITY_REGISTERS);
  g_assert_false (
      kiln_occupancy_on_amd ("gfx1300", &(KilnDemand){ 8, 8, 0, 64, 32 }, &(KilnOccupancy){ 0 }));
}

static void
test_intel (void)
{
  static const struct
  {
    KilnIntelDesign design;
    KilnDemand demand;
    KilnOccupancy expected;
  } cases[] = {
    { KILN_INTEL_XE_LP, { 128, 0, 0, 0, 8 }, { 7, 7 } },
    { KILN_INTEL_XE_LP, { 128, 0, 4096, 0, 16 }, { 7, 7 } },
    { KILN_INTEL_XE_LP, { 128, 0, 16385, 0, 16 }, { 2, 7, KILN_SCARCITY_LOCAL_MEMORY } },
    { KILN_INTEL_GEN9, { 128, 0, 4, 256, 8 }, { 4, 7, KILN_SCARCITY_GROUP_SIZE } },
    { KILN_INTEL_XE_HPC, { 256, 0, 4096, 256, 16 }, { 4, 8, KILN_SCARCITY_REGISTERS } },
    { KILN_INTEL_XE_HPC, { 128, 0, 16385, 256, 32 }, { 5, 8, KILN_SCARCITY_LOCAL_MEMORY } },
  };
  KilnOccupancy found;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_assert_true (kiln_occupancy_on_intel (cases[i].design, &cases[i].demand, FALSE, &found));
      g_assert_cmpmem (&found, sizeof found, &cases[i].expected, sizeof found);
    }
  g_assert_false (kiln_occupancy_on_intel (KILN_INTEL_UNKNOWN, &cases[0].demand, FALSE, &found));
}

/* These are the answers of the CUDA toolkit's cuda_occupancy.h. */
static void
test_nvidia (void)
{
  static const struct
  {
    guint architecture;
    KilnDemand demand;
    KilnOccupancy expected;
  } cases[] = {
    { 90, { 32, 0, 0, 0, 32 }, { 64, 64 } },
    { 90, { 33, 0, 0, 0, 32 }, { 48, 64, KILN_SCARCITY_REGISTERS } },
    { 90, { 32, 0, 0, 32, 32 }, { 32, 64, KILN_SCARCITY_GROUP_SIZE } },
    { 86, { 32, 0, 16000, 256, 32 }, { 48, 48 } },
    { 86, { 32, 0, 16384, 256, 32 }, { 40, 48, KILN_SCARCITY_LOCAL_MEMORY } },
    { 75, { 32, 0, 16384, 256, 32 }, { 32, 32 } },
  };
  KilnOccupancy found;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_assert_true (kiln_occupancy_on_nvidia (cases[i].architecture, &cases[i].demand, &found));
      g_assert_cmpmem (&found, sizeof found, &cases[i].expected, sizeof found);
    }
  g_assert_false (kiln_occupancy_on_nvidia (20, &cases[0].demand, &found));
}

/* Older versions had other rules for local memory. */
static char *
find_recent_clang (void)
{
  for (guint version = 22; version >= 20; version--)
    {
      g_autofree char *name = g_strdup_printf ("clang-%u", version);
      char *path = g_find_program_in_path (name);

      if (path != NULL)
        return path;
    }
  return NULL;
}

static guint
read_next (const char **text, const char *mark)
{
  *text = strstr (*text, mark);
  g_assert_nonnull (*text);
  *text += strlen (mark);
  return strtoul (*text, NULL, 10);
}

/* Each kernel claims registers and local memory, and does nothing with them. */
static void
test_against_llvm (gconstpointer chip)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (GRand) random = g_rand_new_with_seed (g_str_hash (chip));
  g_autoptr (GString) source = g_string_new (NULL);
  g_autofree char *clang = find_recent_clang ();
  g_autofree char *cpu = g_strconcat ("-mcpu=", chip, NULL);
  g_autofree char *listing = NULL;
  KilnDemand demands[N_KERNELS];
  const char *rest;

  if (clang == NULL)
    {
      g_test_skip ("There is no clang 20 to 22");
      return;
    }

  for (guint i = 0; i < N_KERNELS; i++)
    {
      KilnDemand *demand = &demands[i];

      *demand = (KilnDemand){ .local_memory = 512 * g_rand_int_range (random, 1, i % 3 ? 4 : 128),
                              .group_size = 64 * g_rand_int_range (random, 1, i % 2 ? 5 : 17) };
      g_string_append_printf (
          source,
          "kernel __attribute__ ((reqd_work_group_size (%u, 1, 1))) void k%u (int n) {\n"
          "  local volatile char a[%u]; a[n] = 1; __asm volatile (\"\" ::: \"v%d\", \"s%d\");\n}\n",
          demand->group_size, i, demand->local_memory,
          g_rand_int_range (random, 4, i % 2 ? 200 : 40), g_rand_int_range (random, 20, 96));
    }

  g_assert_true (g_spawn_sync (
      NULL,
      (char **) (const char *[]){ clang, "-target", "amdgcn-amd-amdhsa", cpu, "-nogpulib", "-w",
                                  "-O1", "-mllvm", "-amdgpu-internalize-symbols", "-S", "-o-",
                                  kiln_test_folder_write (folder, "k.cl", source->str), NULL },
      NULL, G_SPAWN_DEFAULT, NULL, NULL, &listing, NULL, NULL, NULL));

  rest = listing;
  for (KilnDemand *demand = demands; demand < demands + N_KERNELS; demand++)
    {
      KilnOccupancy occupancy;

      demand->wave_size = strlen (chip) > strlen ("gfx900") ? 32 : 64;
      read_next (&rest, "; Kernel info:");
      demand->scalar_registers = read_next (&rest, "NumSgprs: ");
      demand->registers = read_next (&rest, "; NumVgprs: ");
      g_assert_true (kiln_occupancy_on_amd (chip, demand, &occupancy));
      g_test_message ("%u and %u registers, %u bytes, %u work-items", demand->registers,
                      demand->scalar_registers, demand->local_memory, demand->group_size);
      g_assert_cmpuint (occupancy.waves, ==, read_next (&rest, "; Occupancy: "));
    }
}

int
main (int argc, char **argv)
{
  static const char *const chips[] = { "gfx803",  "gfx906",  "gfx90a",  "gfx942",
                                       "gfx1010", "gfx1030", "gfx1100", "gfx1102",
                                       "gfx1150", "gfx1151", "gfx1201" };

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/occupancy/limits", test_limits);
  g_test_add_func ("/occupancy/intel", test_intel);
  g_test_add_func ("/occupancy/nvidia", test_nvidia);
  for (gsize i = 0; i < G_N_ELEMENTS (chips); i++)
    {
      g_autofree char *path = g_strconcat ("/occupancy/against-llvm/", chips[i], NULL);

      g_test_add_data_func (path, chips[i], test_against_llvm);
    }
  return g_test_run ();
}
