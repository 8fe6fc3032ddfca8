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

#define OCLOC                                                                                      \
  "@compiler@ compile -file " KILN_COMMANDS_INPUT " -device @target@ --format zebin "              \
  "-output_no_suffix -output " KILN_BINARY_FILE " -options "

#define TRIAL_TARGET "tgllp"
#define USUAL_REGISTERS 128

typedef struct
{
  const char *pattern;
  const char *description;
  guint n_threads; /* An execution unit holds so many with the usual registers, if that is known. */
} Chip;

/* The first row that matches wins. */
static const Chip chips[] = {
  { "bdw", "Gen8, Broadwell", 7 },
  { "skl", "Gen9, Skylake", 7 },
  { "kbl", "Gen9, Kaby Lake", 7 },
  { "cfl", "Gen9, Coffee Lake", 7 },
  { "icllp", "Gen11, Ice Lake", 7 },
  { "tgl*", "Xe-LP, Tiger Lake", 7 },
  { "rkl", "Xe-LP, Rocket Lake", 7 },
  { "adl-*", "Xe-LP, Alder Lake", 7 },
  { "dg1", "Xe-LP, Iris Xe MAX", 7 },
  { "dg2*", "Xe-HPG, Arc A", 8 },
  { "acm-*", "Xe-HPG, Arc A", 8 },
  { "ats-*", "Xe-HPG, Data Center GPU Flex", 8 },
  { "pvc*", "Xe-HPC, Data Center GPU Max", 8 },
  { "mtl*", "Xe-LPG, Meteor Lake" },
  { "lnl*", "Xe2, Lunar Lake" },
  { "bmg*", "Xe2, Arc B" },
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

/* How many work-groups share local memory and barriers is the driver's choice at each launch, so a
 * kernel that uses either gets no figure. */
static void
set_occupancy (GVariantDict *kernel, const Chip *chip, const KilnMetadata *needs)
{
  guint registers = kiln_metadata_get_number (needs, "grf_count");
  KilnOccupancy occupancy = { chip->n_threads, chip->n_threads };

  if (registers > USUAL_REGISTERS)
    occupancy = (KilnOccupancy){ chip->n_threads * USUAL_REGISTERS / registers, chip->n_threads,
                                 KILN_SCARCITY_REGISTERS };
  if (chip->n_threads > 0 && kiln_metadata_get_number (needs, "slm_size") == 0 &&
      kiln_metadata_get_number (needs, "barrier_count") == 0)
    kiln_product_set_occupancy (kernel, &occupancy);
}

static GVariantDict *
read_kernel (KilnProduct *product, const KilnMetadata *metadata, const KilnMetadata *facts)
{
  const char *name = kiln_metadata_get_text (facts, "name");
  const KilnMetadata *needs = kiln_metadata_find (facts, "execution_env");
  GVariantDict *kernel = kiln_product_add_kernel (product, name);

  kiln_product_set_figure (kernel, "work-group-multiple",
                           kiln_metadata_get_number (needs, "simd_size"));
  kiln_product_set_figure (kernel, "local-memory", kiln_metadata_get_number (needs, "slm_size"));
  kiln_product_set_figure (kernel, "registers", kiln_metadata_get_number (needs, "grf_count"));
  g_variant_dict_insert_value (kernel, "arguments",
                               list_arguments (find_arguments (metadata, name)));
  set_occupancy (kernel, find_chip (product->target), needs);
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
  .commands = "env IGC_ShaderDumpEnable=1 IGC_DumpToCustomDir=. " OCLOC
              "-gline-tables-only~-cl-kernel-arg-info~" KILN_COMMANDS_OPTION_STRING,
  .binary_commands = OCLOC "~" KILN_COMMANDS_OPTION_STRING,
  .find = find,
  .describe = describe,
  .read = read_product,
};
