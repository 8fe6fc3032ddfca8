/* ocloc is the compiler of Intel's GPU driver. Its binary is an ELF file that describes the
 * kernels, and only the compiler's dumps have assembly with lines. */

#include <elf.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/kiln-regex.h"
#include "helpers/offline/kiln-metadata.h"
#include "helpers/offline/kiln-toolchain.h"
#include "helpers/tools/kiln-tool.h"

#define OCLOC "@compiler@ compile -device @target@ -output_no_suffix "

/* ocloc has the same steps as its driver: SPIR-V for each object, a link, and the back end. */
#define LINK(options)                                                                              \
  "@per-object@ " OCLOC "-spv_only -file input.cl -output @object@ "                               \
  "-options " options "~@option-string@ && "                                                       \
  "@if-linked@ @compiler@ link @objects@-file~@object@.spv -out_format LLVM_BC -out linked && "

#define COMPILE(options)                                                                           \
  OCLOC "--format zebin -file @source@linked~-llvm_input -output " KILN_BINARY_FILE " "            \
        "-options " options "~@option-string@"

#define TELLING "-gline-tables-only~-cl-kernel-arg-info"

#define TRIAL_TARGET "tgllp"

typedef struct
{
  const char *pattern;
  const char *description;
  KilnIntelDesign design;
} Chip;

/* The first row that matches wins. */
static const Chip chips[] = {
  { "bdw", "Gen8, Broadwell" },
  { "skl", "Gen9, Skylake", KILN_INTEL_GEN9 },
  { "kbl", "Gen9, Kaby Lake", KILN_INTEL_GEN9 },
  { "cfl", "Gen9, Coffee Lake", KILN_INTEL_GEN9 },
  { "icllp", "Gen11, Ice Lake", KILN_INTEL_GEN9 },
  { "tgl*", "Xe-LP, Tiger Lake", KILN_INTEL_XE_LP },
  { "rkl", "Xe-LP, Rocket Lake", KILN_INTEL_XE_LP },
  { "adl-*", "Xe-LP, Alder Lake", KILN_INTEL_XE_LP },
  { "dg1", "Xe-LP, Iris Xe MAX", KILN_INTEL_XE_LP },
  { "dg2*", "Xe-HPG, Arc A", KILN_INTEL_XE_HPG },
  { "acm-*", "Xe-HPG, Arc A", KILN_INTEL_XE_HPG },
  { "ats-*", "Xe-HPG, Data Center GPU Flex", KILN_INTEL_XE_HPG },
  { "pvc*", "Xe-HPC, Data Center GPU Max", KILN_INTEL_XE_HPC },
  { "mtl*", "Xe-LPG, Meteor Lake" },
  { "lnl*", "Xe2, Lunar Lake", KILN_INTEL_XE_HPC },
  { "bmg*", "Xe2, Arc B", KILN_INTEL_XE_HPC },
  { "*" },
};

static const Chip *
find_chip (const char *target)
{
  const Chip *chip = chips;

  while (!g_pattern_match_simple (chip->pattern, target))
    chip++;
  return chip;
}

static const char *
describe (const char *target)
{
  return find_chip (target)->description;
}

/* The help names whole families too, for which ocloc makes an archive of binaries. */
static GPtrArray *
list_targets (const char *ocloc)
{
  g_autofree char *help =
      kiln_tool_ask ((const char *[]){ ocloc, "compile", "--help", NULL }, "(?s)(.*)");
  g_autoptr (GRegex) name = kiln_regex_new (
      "(?:<device_type> can be:|\\G(?!^),) *(?:(?:gen\\d|xe|version)[^,\\n]*|([a-z][\\w-]*))", 0);
  GPtrArray *targets = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GMatchInfo) found = NULL;

  for (g_regex_match (name, help, 0, &found); g_match_info_matches (found);
       g_match_info_next (found, NULL))
    {
      g_autofree char *target = g_match_info_fetch (found, 1);

      if (target != NULL && *target != '\0' &&
          !g_ptr_array_find_with_equal_func (targets, target, g_str_equal, NULL))
        g_ptr_array_add (targets, g_steal_pointer (&target));
    }
  return targets;
}

/* Older versions answer in a file that is named after the question. */
static char *
ask_version (const char *path)
{
  static const char question[] = "OCL_DRIVER_VERSION";
  char *version =
      kiln_tool_ask ((const char *[]){ path, "query", question, NULL }, "^(\\d+\\.[\\d.]+)");

  if (version == NULL && g_file_get_contents (question, &version, NULL, NULL))
    version[strspn (version, G_CSET_DIGITS ".")] = '\0';
  (void) g_remove (question);
  return version;
}

static gboolean
find (KilnToolchain *toolchain, const char *own_prefix)
{
  g_autoptr (GPtrArray) compilers = kiln_search_tools (own_prefix, "ocloc", ask_version);

  for (guint i = 0; i < compilers->len; i++)
    {
      const KilnInstalledTool *ocloc = compilers->pdata[i];
      g_autoptr (GPtrArray) targets = list_targets (ocloc->path);
      g_autoptr (KilnProduct) product = NULL;
      guint trial = 0;

      g_ptr_array_find_with_equal_func (targets, TRIAL_TARGET, g_str_equal, &trial);
      if (targets->len > 0 &&
          (product = kiln_toolchain_try (toolchain, ocloc->path, NULL,
                                         g_strconcat ("ocloc ", ocloc->version, NULL),
                                         targets->pdata[trial])) != NULL)
        {
          g_ptr_array_extend_and_steal (toolchain->targets, g_steal_pointer (&targets));
          return TRUE;
        }
    }
  return FALSE;
}

/* The binary */

/* Returns a part of @whole, which is empty if it would reach past the end. */
static GBytes *
dup_part (GBytes *whole, guint64 offset, guint64 size)
{
  gsize length = g_bytes_get_size (whole);

  return offset <= length && size <= length - offset ? g_bytes_new_from_bytes (whole, offset, size)
                                                     : g_bytes_new (NULL, 0);
}

static char *
dup_string_at (GBytes *strings, guint64 offset)
{
  gsize size;
  const char *data = g_bytes_get_data (strings, &size);

  return offset < size ? g_strndup (data + offset, strnlen (data + offset, size - offset))
                       : g_strdup ("");
}

/* Copies the item at @index of the array at @offset, or else zeros. */
static void
read_item (GBytes *bytes, guint64 offset, guint index, void *item, gsize size)
{
  g_autoptr (GBytes) part = dup_part (bytes, offset + (guint64) index * size, size);

  memset (item, 0, size);
  if (g_bytes_get_size (part) > 0)
    memcpy (item, g_bytes_get_data (part, NULL), size);
}

/* Returns the section that is called @name, which is empty if there is none. */
static GBytes *
dup_section (GBytes *binary, const char *name)
{
  g_autoptr (GBytes) names = NULL;
  Elf64_Ehdr header;
  Elf64_Shdr section;

  read_item (binary, 0, 0, &header, sizeof header);
  read_item (binary, header.e_shoff, header.e_shstrndx, &section, sizeof section);
  names = dup_part (binary, section.sh_offset, section.sh_size);

  for (guint i = 0; i < header.e_shnum; i++)
    {
      g_autofree char *its_name = NULL;

      read_item (binary, header.e_shoff, i, &section, sizeof section);
      its_name = dup_string_at (names, section.sh_name);
      if (g_str_equal (its_name, name))
        return dup_part (binary, section.sh_offset, section.sh_size);
    }
  return g_bytes_new (NULL, 0);
}

/* ocloc leaves these to the driver, which refuses the program when it links it. The driver itself
 * defines the names that start with two underscores. */
static void
find_undefined (KilnProduct *product, GBytes *binary)
{
  g_autoptr (GBytes) symbols = dup_section (binary, ".symtab");
  g_autoptr (GBytes) names = dup_section (binary, ".strtab");

  for (guint i = 0; i < g_bytes_get_size (symbols) / sizeof (Elf64_Sym); i++)
    {
      g_autofree char *name = NULL;
      Elf64_Sym symbol;

      read_item (symbols, 0, i, &symbol, sizeof symbol);
      name = dup_string_at (names, symbol.st_name);
      if (symbol.st_shndx == SHN_UNDEF && *name != '\0' && !g_str_has_prefix (name, "__") &&
          !g_str_has_prefix (name, "INTEL_"))
        kiln_product_add_undefined (product, g_steal_pointer (&name));
    }
}

/* The dumps */

/* The compiler dumps every attempt at a kernel, each with its machine code in a .dat file. */
static gboolean
is_in_binary (const char *path, GBytes *code)
{
  g_autofree char *dat_path = g_strdup_printf ("%.*sdat", (int) strlen (path) - 3, path);
  g_autofree char *dumped = NULL;
  gsize size;

  return g_file_get_contents (dat_path, &dumped, &size, NULL) && size > 0 &&
         size <= g_bytes_get_size (code) &&
         memcmp (dumped, g_bytes_get_data (code, NULL), size) == 0;
}

/* Returns the assembly of each kernel by its name. An attempt that is not surely the one in the
 * @binary counts only if there is no other. */
static GHashTable *
load_dumps (GBytes *binary)
{
  GHashTable *dumps = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GDir) folder = g_dir_open (".", 0, NULL);
  const char *path;

  while (folder != NULL && (path = g_dir_read_name (folder)) != NULL)
    {
      g_autofree char *text = NULL;
      g_autofree char *name = NULL;
      g_autofree char *section = NULL;
      g_autoptr (GBytes) code = NULL;

      if (!g_str_has_suffix (path, ".asm") || !g_file_get_contents (path, &text, NULL, NULL) ||
          !g_str_has_prefix (text, "//.kernel "))
        continue;

      name = g_strndup (text + strlen ("//.kernel "), strcspn (text, "\n") - strlen ("//.kernel "));
      section = g_strconcat (".text.", name, NULL);
      code = dup_section (binary, section);
      if (!g_hash_table_contains (dumps, name) || is_in_binary (path, code))
        g_hash_table_insert (dumps, g_steal_pointer (&name), g_steal_pointer (&text));
    }
  return dumps;
}

/* The kernels */

static const KilnMetadata *
find_arguments (const KilnMetadata *metadata, const char *name)
{
  const KilnMetadata *kernels = kiln_metadata_find (metadata, "kernels_misc_info");

  for (guint i = 0; i < kiln_metadata_count (kernels); i++)
    if (g_str_equal (kiln_metadata_get_text (kernels->children->pdata[i], "name"), name))
      return kiln_metadata_find (kernels->children->pdata[i], "args_info");
  return kiln_metadata_find (kernels, "args_info");
}

static GVariant *
list_arguments (const KilnMetadata *arguments)
{
  GVariantBuilder list;

  g_variant_builder_init (&list, G_VARIANT_TYPE ("aa{sv}"));
  for (guint i = 0; i < kiln_metadata_count (arguments); i++)
    {
      const KilnMetadata *argument = arguments->children->pdata[i];
      const char *type_and_size = kiln_metadata_get_text (argument, "type_name");
      g_autofree char *type = g_strndup (type_and_size, strcspn (type_and_size, ";"));

      kiln_product_add_argument (&list, kiln_metadata_get_text (argument, "name"), type,
                                 kiln_metadata_get_text (argument, "address_qualifier"));
    }
  return g_variant_builder_end (&list);
}

/* The size is written as "[ 16, 4, 1 ]". Returns 0 if the kernel takes any. */
static guint
read_required_size (const KilnMetadata *needs)
{
  g_auto (GStrv) sizes =
      g_strsplit (kiln_metadata_get_text (needs, "required_work_group_size"), ",", -1);
  guint product = *sizes != NULL;

  for (char **size = sizes; *size != NULL; size++)
    product *= strtoul (*size + strspn (*size, "["), NULL, 10);
  return product;
}

static GVariantDict *
read_kernel (KilnProduct *product, const KilnMetadata *metadata, const KilnMetadata *facts)
{
  const char *name = kiln_metadata_get_text (facts, "name");
  const KilnMetadata *needs = kiln_metadata_find (facts, "execution_env");
  GVariantDict *kernel = kiln_product_add_kernel (product, name);
  const KilnDemand demand = {
    .registers = kiln_metadata_get_number (needs, "grf_count"),
    .local_memory = kiln_metadata_get_number (needs, "slm_size"),
    .group_size = read_required_size (needs),
    .wave_size = kiln_metadata_get_number (needs, "simd_size"),
  };
  KilnOccupancy occupancy;

  kiln_product_set_figure (kernel, "work-group-multiple", demand.wave_size);
  kiln_product_set_figure (kernel, "local-memory", demand.local_memory);
  kiln_product_set_figure (kernel, "registers", demand.registers);
  g_variant_dict_insert_value (kernel, "arguments",
                               list_arguments (find_arguments (metadata, name)));

  if (kiln_occupancy_on_intel (find_chip (product->target)->design, &demand,
                               kiln_metadata_get_number (needs, "barrier_count") > 0, &occupancy))
    kiln_product_set_occupancy (kernel, &occupancy);
  return kernel;
}

static void
read_spills (KilnProduct *product, GVariantDict *kernel, const char *name, const char *dump)
{
  static const char mark[] = "\n//.spill size ";
  const char *size = strstr (dump, mark);

  kiln_product_set_figure (kernel, "spills",
                           size != NULL ? strtoul (size + strlen (mark), NULL, 10) : 0);
  if (size != NULL)
    kiln_product_find_spills (product, kernel, name);
}

static const char *
get_name (const KilnMetadata *kernels, guint index)
{
  return kiln_metadata_get_text (kernels->children->pdata[index], "name");
}

static void
read_kernels (KilnProduct *product, const KilnMetadata *metadata, GHashTable *dumps)
{
  const KilnMetadata *kernels = kiln_metadata_find (metadata, "kernels");
  const char *dump;

  /* The listing must be whole before its spills are looked for. */
  for (guint i = 0; i < kiln_metadata_count (kernels); i++)
    if ((dump = g_hash_table_lookup (dumps, get_name (kernels, i))) != NULL)
      g_string_append_c (g_string_append (product->listing, dump), '\n');

  for (guint i = 0; i < kiln_metadata_count (kernels); i++)
    if (!g_str_has_prefix (get_name (kernels, i), "Intel_Symbol_Table_"))
      {
        GVariantDict *kernel = read_kernel (product, metadata, kernels->children->pdata[i]);

        if ((dump = g_hash_table_lookup (dumps, get_name (kernels, i))) != NULL)
          read_spills (product, kernel, get_name (kernels, i), dump);
      }
}

static gboolean
read_product (KilnProduct *product, GError **error)
{
  g_autoptr (GBytes) binary = kiln_toolchain_load_binary (error);
  g_autoptr (KilnMetadata) metadata = NULL;
  g_autoptr (GHashTable) dumps = NULL;
  g_autoptr (GBytes) section = NULL;
  g_autofree char *text = NULL;

  if (binary == NULL)
    return FALSE;

  section = dup_section (binary, ".ze_info");
  text = dup_string_at (section, 0);
  metadata = kiln_metadata_read (text);
  dumps = load_dumps (binary);
  read_kernels (product, metadata, dumps);
  find_undefined (product, binary);
  return TRUE;
}

const KilnTargetKind kiln_intel_targets = {
  .id = "intel",
  .label = "Intel",
  .platform = "Intel(R) OpenCL Graphics",
  .syntax = KILN_SYNTAX_INTEL,
  .commands = LINK (TELLING) "env IGC_ShaderDumpEnable=1 IGC_DumpToCustomDir=. " COMPILE (TELLING),
  .binary_commands = LINK ("") COMPILE (""),
  .find = find,
  .describe = describe,
  .read = read_product,
};
