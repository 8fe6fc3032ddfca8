/* SPIR-V is made by clang and Khronos's translator, as Mesa's and Intel's drivers make it. */

#include <string.h>

#include "core/kiln-regex.h"
#include "helpers/offline/kiln-toolchain.h"
#include "helpers/tools/kiln-tool.h"

/* The translator rejects some of what the optimizer makes of valid programs, so that is left to the
 * driver that takes the module. */
#define CLANG                                                                                      \
  "@compiler@ -x cl -target spir64 -D__OPENCL_VERSION__=300 -fno-crash-diagnostics -O0 "           \
  "-Xclang -disable-O0-optnone"

#define TRANSLATE "-emit-llvm -c -o bitcode && @companion@ bitcode -o "
#define DISASSEMBLE "module && spirv-dis module -o " KILN_LISTING_FILE
#define VALIDATE KILN_BINARY_FILE " && spirv-val " KILN_BINARY_FILE

#define TARGET "spirv"

static const char *
describe (const char *target)
{
  return "SPIR-V";
}

static char *
ask_version (const char *path)
{
  return kiln_tool_ask ((const char *[]){ path, "--version", NULL }, "LLVM version (\\d[\\d.]*)");
}

static gboolean
find (KilnToolchain *toolchain, const char *own_prefix)
{
  g_autoptr (GPtrArray) translators = kiln_search_tools (own_prefix, "llvm-spirv", ask_version);
  g_autoptr (GPtrArray) clangs = translators->len > 0 ? kiln_search_clangs (own_prefix) : NULL;

  for (guint i = 0; clangs != NULL && i < clangs->len; i++)
    for (guint j = 0; j < translators->len; j++)
      {
        const KilnInstalledTool *clang = clangs->pdata[i], *translator = translators->pdata[j];
        g_autoptr (KilnProduct) product = NULL;

        /* Both must be of one major version of LLVM. */
        if (strncmp (clang->version, translator->version, strcspn (clang->version, ".") + 1) == 0)
          product = kiln_toolchain_try (
              toolchain, clang->path, translator->path,
              g_strdup_printf ("clang %s, llvm-spirv %s", clang->version, translator->version),
              TARGET);
        if (product != NULL)
          {
            g_ptr_array_add (toolchain->targets, g_strdup (TARGET));
            return TRUE;
          }
      }
  return FALSE;
}

/* A module may import anything, but a driver has only the built-in functions to give it. */
static void
find_undefined (KilnProduct *product)
{
  g_autoptr (GRegex) import =
      kiln_regex_new ("LinkageAttributes \"(?!__|_Z|llvm\\.)([^\"]+)\" Import", 0);
  g_autoptr (GMatchInfo) found = NULL;

  for (g_regex_match (import, product->listing->str, 0, &found); g_match_info_matches (found);
       g_match_info_next (found, NULL))
    kiln_product_add_undefined (product, g_match_info_fetch (found, 1));
}

static GVariant *
list_arguments (const KilnAsmFunction *function)
{
  GVariantBuilder list;

  g_variant_builder_init (&list, G_VARIANT_TYPE ("aa{sv}"));
  for (guint i = 0; i < function->lines->len; i++)
    if (strstr (g_array_index (function->lines, KilnAsmLine, i).text, "OpFunctionParameter") !=
        NULL)
      g_variant_builder_add (&list, "a{sv}", NULL);
  return g_variant_builder_end (&list);
}

static gboolean
read_product (KilnProduct *product, GError **error)
{
  const GPtrArray *functions;

  if (!kiln_product_load_listing (product, KILN_LISTING_FILE, error))
    return FALSE;

  functions = kiln_product_get_assembly (product)->functions;
  for (guint i = 0; i < functions->len; i++)
    {
      const KilnAsmFunction *function = functions->pdata[i];

      if (function->is_kernel)
        g_variant_dict_insert_value (kiln_product_add_kernel (product, function->name), "arguments",
                                     list_arguments (function));
    }
  find_undefined (product);
  return TRUE;
}

const KilnTargetKind kiln_spirv_targets = {
  .id = "spirv",
  .label = "SPIR-V",
  .platform = "Khronos SPIR-V",
  .syntax = KILN_SYNTAX_SPIRV,
  .commands = KILN_CLANG_COMMANDS (CLANG KILN_CLANG_LINES, TRANSLATE DISASSEMBLE),

  /* The validator rejects line tables, so only the binary can be put to it. */
  .binary_commands = KILN_CLANG_COMMANDS (CLANG, TRANSLATE VALIDATE),
  .find = find,
  .describe = describe,
  .read = read_product,
};
