/* AMD's driver compiles with clang and the ROCm device libraries, and so does this. */

#include <stdlib.h>
#include <string.h>

#include "core/kiln-regex.h"
#include "helpers/offline/kiln-metadata.h"
#include "helpers/offline/kiln-toolchain.h"
#include "helpers/tools/kiln-tool.h"

/* The macros and the dropping of unused functions are what the driver adds. */
#define CLANG                                                                                      \
  "@compiler@ -x cl -target amdgcn-amd-amdhsa -mcpu=@target@ --rocm-device-lib-path=@companion@ "  \
  "-D__OPENCL_VERSION__=200 -D__IMAGE_SUPPORT__=1 -fno-crash-diagnostics -cl-kernel-arg-info "     \
  "@level@"
#define DROP_UNUSED "-mllvm -amdgpu-internalize-symbols"

#define TRIAL_TARGET "gfx900"

static const char *const library_folders[] = {
  "amdgcn/bitcode",
  "lib*/amdgcn/bitcode",
  "lib/*/amdgcn/bitcode",
  "lib*/clang/*/amdgcn/bitcode",
  "lib*/clang/*/lib/amdgcn/bitcode",
  "lib/llvm*/lib/clang/*/amdgcn/bitcode",
  "lib/llvm*/lib/clang/*/lib/amdgcn/bitcode",
  NULL,
};

/* The first row that matches wins. */
static const char *const chips[][2] = {
  { "gfx803", "GCN 4, Radeon RX 580" },
  { "gfx8??", "GCN 3" },
  { "gfx900", "Vega, Radeon RX Vega 64" },
  { "gfx906", "Vega, Radeon VII" },
  { "gfx908", "CDNA, Instinct MI100" },
  { "gfx90a", "CDNA 2, Instinct MI200" },
  { "gfx90?", "Vega" },
  { "gfx942", "CDNA 3, Instinct MI300" },
  { "gfx94?", "CDNA 3" },
  { "gfx95?", "CDNA 4" },
  { "gfx1010", "RDNA, Radeon RX 5700" },
  { "gfx101?", "RDNA" },
  { "gfx1030", "RDNA 2, Radeon RX 6800" },
  { "gfx1031", "RDNA 2, Radeon RX 6700" },
  { "gfx1032", "RDNA 2, Radeon RX 6600" },
  { "gfx103?", "RDNA 2" },
  { "gfx1100", "RDNA 3, Radeon RX 7900" },
  { "gfx1101", "RDNA 3, Radeon RX 7800" },
  { "gfx1102", "RDNA 3, Radeon RX 7600" },
  { "gfx110?", "RDNA 3" },
  { "gfx115?", "RDNA 3.5" },
  { "gfx1201", "RDNA 4, Radeon RX 9070" },
  { "gfx120?", "RDNA 4" },
};

static const char *
describe (const char *target)
{
  for (gsize i = 0; i < G_N_ELEMENTS (chips); i++)
    if (g_pattern_match_simple (chips[i][0], target))
      return chips[i][1];
  return NULL;
}

/* The last two characters of a chip's name are no part of its generation. */
static int
compare_chips (gconstpointer a, gconstpointer b)
{
  const char *first = *(const char *const *) a, *second = *(const char *const *) b;

  return strlen (first) != strlen (second) ? (int) (strlen (first) - strlen (second))
                                           : strcmp (first, second);
}

/* A target needs both the compiler and a library. AMD's present driver has none before gfx8. */
static void
list_targets (KilnToolchain *toolchain)
{
  g_autofree char *known =
      kiln_tool_ask ((const char *[]){ toolchain->compiler, "-target", "amdgcn-amd-amdhsa",
                                       "-nogpulib", "-print-supported-cpus", NULL },
                     "(?s)(.*)");
  g_auto (GStrv) words = g_strsplit_set (known, " \t\n", -1);
  g_autoptr (GDir) folder = g_dir_open (toolchain->companion, 0, NULL);
  const char *name;

  for (char **word = words; *word != NULL; word++)
    {
      g_autofree char *library = NULL;

      if (!g_str_has_prefix (*word, "gfx") || !kiln_regex_matches ("^gfx[891]\\w+$", *word, 0))
        continue;
      library = g_strdup_printf ("%s/oclc_isa_version_%s.bc", toolchain->companion,
                                 *word + strlen ("gfx"));
      if (g_file_test (library, G_FILE_TEST_EXISTS))
        g_ptr_array_add (toolchain->targets, g_strdup (*word));
    }
  g_ptr_array_sort (toolchain->targets, compare_chips);

  while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
    g_ptr_array_add (toolchain->files, g_build_filename (toolchain->companion, name, NULL));
}

static gboolean
find (KilnToolchain *toolchain, const char *own_prefix)
{
  g_autoptr (GPtrArray) folders = kiln_search_paths (own_prefix, library_folders);
  g_autoptr (GPtrArray) clangs = folders->len > 0 ? kiln_search_clangs (own_prefix) : NULL;

  for (guint i = 0; clangs != NULL && i < clangs->len; i++)
    for (guint j = 0; j < folders->len; j++)
      {
        const KilnInstalledTool *clang = clangs->pdata[i];
        g_autoptr (KilnProduct) product =
            g_utf8_validate (folders->pdata[j], -1, NULL)
                ? kiln_toolchain_try (toolchain, clang->path, folders->pdata[j],
                                      g_strconcat ("clang ", clang->version, NULL), TRIAL_TARGET)
                : NULL;

        /* A clang that is too new for the libraries calls their functions in place of inlining
         * them, and its figures are then far from any driver's. */
        if (product != NULL && strstr (product->listing->str, "s_swappc") == NULL)
          {
            list_targets (toolchain);
            return TRUE;
          }
      }
  return FALSE;
}

/* The listing has not been linked, which is where the driver would find these. */
static void
find_undefined (KilnProduct *product)
{
  g_autoptr (GRegex) use = kiln_regex_new (", ([^\\s@]+)@(?:gotpc)?rel32@lo", 0);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GMatchInfo) found = NULL;
  const GString *listing = product->listing;

  for (g_regex_match_full (use, listing->str, (gssize) listing->len, 0, 0, &found, NULL);
       g_match_info_matches (found); g_match_info_next (found, NULL))
    {
      g_autofree char *name = g_match_info_fetch (found, 1);
      g_autofree char *definition = g_strdup_printf ("\t.type\t%s,", name);

      if (g_hash_table_add (seen, g_strdup (name)) && strstr (listing->str, definition) == NULL)
        kiln_product_add_undefined (product, g_steal_pointer (&name));
    }
}

static GVariant *
list_arguments (const KilnMetadata *arguments)
{
  GVariantBuilder list;

  g_variant_builder_init (&list, G_VARIANT_TYPE ("aa{sv}"));
  for (guint i = 0; i < kiln_metadata_count (arguments); i++)
    {
      const KilnMetadata *argument = arguments->children->pdata[i];

      if (!g_str_has_prefix (kiln_metadata_get_text (argument, ".value_kind"), "hidden_"))
        kiln_product_add_argument (&list, kiln_metadata_get_text (argument, ".name"),
                                   kiln_metadata_get_text (argument, ".type_name"),
                                   kiln_metadata_get_text (argument, ".address_space"));
    }
  return g_variant_builder_end (&list);
}

static void
read_kernel (KilnProduct *product, const KilnMetadata *facts)
{
  const char *name = kiln_metadata_get_text (facts, ".name");
  GVariantDict *kernel = kiln_product_add_kernel (product, name);
  guint n_spills = kiln_metadata_get_number (facts, ".vgpr_spill_count");
  const KilnDemand demand = {
    .registers = kiln_metadata_get_number (facts, ".vgpr_count"),
    .scalar_registers = kiln_metadata_get_number (facts, ".sgpr_count"),
    .local_memory = kiln_metadata_get_number (facts, ".group_segment_fixed_size"),
    .group_size = kiln_metadata_get_number (facts, ".max_flat_workgroup_size"),
    .wave_size = kiln_metadata_get_number (facts, ".wavefront_size"),
  };
  KilnOccupancy occupancy;

  kiln_product_set_figure (kernel, "work-group-size", demand.group_size);
  kiln_product_set_figure (kernel, "work-group-multiple", demand.wave_size);
  kiln_product_set_figure (kernel, "local-memory", demand.local_memory);
  kiln_product_set_figure (kernel, "private-memory",
                           kiln_metadata_get_number (facts, ".private_segment_fixed_size"));
  kiln_product_set_figure (kernel, "registers", demand.registers);
  kiln_product_set_figure (kernel, "scalar-registers", demand.scalar_registers);
  kiln_product_set_figure (kernel, "spills", (guint64) n_spills * sizeof (guint32));
  g_variant_dict_insert_value (kernel, "arguments",
                               list_arguments (kiln_metadata_find (facts, ".args")));

  if (kiln_occupancy_on_amd (product->target, &demand, &occupancy))
    kiln_product_set_occupancy (kernel, &occupancy);
  if (n_spills > 0)
    kiln_product_find_spills (product, kernel, name);
}

static gboolean
read_product (KilnProduct *product, GError **error)
{
  g_autoptr (KilnMetadata) metadata = NULL;
  const KilnMetadata *kernels;
  const char *text;

  if (!kiln_product_load_listing (product, KILN_LISTING_FILE, error))
    return FALSE;

  text = g_strrstr (product->listing->str, "\n\t.amdgpu_metadata\n");
  metadata = kiln_metadata_read (text != NULL ? text : "");
  kernels = kiln_metadata_find (metadata, "amdhsa.kernels");
  for (guint i = 0; i < kiln_metadata_count (kernels); i++)
    read_kernel (product, kernels->children->pdata[i]);
  if (strstr (product->listing->str, "rel32@lo") != NULL)
    find_undefined (product);
  return TRUE;
}

const KilnTargetKind kiln_amd_targets = {
  .id = "amd",
  .label = "AMD",
  .platform = "AMD ROCm",
  .syntax = KILN_SYNTAX_AMD,
  .commands = KILN_CLANG_COMMANDS (CLANG KILN_CLANG_LINES, DROP_UNUSED " -S -o " KILN_LISTING_FILE),
  .binary_commands = KILN_CLANG_COMMANDS (CLANG, DROP_UNUSED " -o " KILN_BINARY_FILE),
  .find = find,
  .describe = describe,
  .read = read_product,
};
