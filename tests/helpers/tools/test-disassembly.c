/* NVIDIA's tools may not be handed on, so scripts that tell how they were called stand in. */

#include "helpers/tools/kiln-disassembly.h"
#include "kiln-test-sshd.h"

static const char ptx[] = ".version 9.0\n.target sm_90, texmode_independent\n";

/* The binary ends with a zero byte, as the driver's does. */
static char *
disassemble (KilnTestFolder *folder, KilnAsmSyntax syntax, GError **error)
{
  g_autoptr (GBytes) binary = g_bytes_new_static (ptx, sizeof ptx);
  g_autoptr (GVariant) answer =
      kiln_disassemble (binary, syntax, "-DX=1 -cl-nv-maxrregcount=32", folder->path, error);
  g_autoptr (GVariant) text = answer != NULL ? g_variant_get_child_value (answer, 1) : NULL;
  const char *tool;

  if (answer == NULL)
    return NULL;
  g_variant_get_child (answer, 0, "&s", &tool);
  return g_strdup_printf ("%s|%.*s", tool, (int) g_variant_get_size (text),
                          g_variant_get_size (text) > 0 ? (const char *) g_variant_get_data (text)
                                                        : "");
}

static void
test_nvidia (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autofree char *plain = disassemble (folder, KILN_SYNTAX_PTX, NULL);
  g_autofree char *sass = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (plain + 1, ==, ptx);

  g_setenv ("PATH", folder->path, TRUE);
  kiln_test_folder_write_script (
      folder, "ptxas",
      "[ $1 = --version ] && echo release 13.0, V13 || echo \"$@\" >program.cubin");
  kiln_test_folder_write_script (folder, "nvdisasm",
                                 "read -r words <program.cubin; echo \"$words\"");
  sass = disassemble (folder, KILN_SYNTAX_SASS, NULL);
  g_assert_true (g_str_has_prefix (sass, "ptxas 13.0|"));
  kiln_assert_contains (sass, " --gpu-name sm_90 --maxrregcount 32\n");

  kiln_test_folder_write_script (folder, "ptxas", "echo Unsupported .version >&2; exit 255");
  g_assert_null (disassemble (folder, KILN_SYNTAX_SASS, &error));
  kiln_assert_contains (error->message, "Unsupported .version");
}

static void
test_no_objdump (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autofree char *nothing = NULL;

  g_setenv ("PATH", folder->path, TRUE);
  nothing = disassemble (folder, KILN_SYNTAX_OBJDUMP, NULL);
  g_assert_cmpstr (nothing, ==, "|");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/disassembly/nvidia", test_nvidia);
  g_test_add_func ("/disassembly/no-objdump", test_no_objdump);
  return g_test_run ();
}
