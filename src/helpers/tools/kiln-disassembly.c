#include "helpers/tools/kiln-disassembly.h"

#include <elf.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <string.h>

#include "core/kiln-regex.h"
#include "helpers/tools/kiln-tool.h"
#include "protocol/kiln-message.h"

#define VERSION_OF_CUDA "release (\\d+\\.\\d+)"
#define MAX_COMPLAINT 400

static GVariant *
new_answer (const char *tool, const char *text)
{
  return g_variant_new ("(s@ay)", tool, kiln_variant_new_bytes (text, strlen (text)));
}

static gboolean
run (const char *const *argv, const char *folder, KilnToolRun *outcome, GError **error)
{
  g_autofree char *name = g_path_get_basename (argv[0]);

  if (kiln_tool_run (argv, folder, outcome))
    return TRUE;

  g_strdelimit (g_strstrip (outcome->err), "\n", ' ');
  if (*outcome->err != '\0')
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "%.*s", MAX_COMPLAINT, outcome->err);
  else if (!g_spawn_check_wait_status (outcome->wait_status, error))
    g_prefix_error (error, "%s: ", name);
  return FALSE;
}

static gboolean
write_file (const char *folder, const char *name, const char *bytes, gsize size, GError **error)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  return g_file_set_contents_full (path, bytes, (gssize) size, G_FILE_SET_CONTENTS_NONE, 0600,
                                   error);
}

static char *
dup_match (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = kiln_regex_new (pattern, G_REGEX_MULTILINE);
  g_autoptr (GMatchInfo) found = NULL;

  return g_regex_match (regex, text, 0, &found) ? g_match_info_fetch (found, 1) : NULL;
}

/* NVIDIA */

static char *
find_cuda_tool (const char *name)
{
  const char *prefixes[] = { g_getenv ("CUDA_PATH"), "/usr/local/cuda", "/opt/cuda" };
  char *path = g_find_program_in_path (name);

  for (gsize i = 0; path == NULL && i < G_N_ELEMENTS (prefixes); i++)
    if (prefixes[i] != NULL)
      {
        g_autofree char *candidate = g_build_filename (prefixes[i], "bin", name, NULL);

        path = g_find_program_in_path (candidate);
      }
  return path;
}

/* The driver passes some options on to its own ptxas. */
static GStrv
make_ptxas_command (const char *ptxas, const char *ptx, const char *options)
{
  const struct
  {
    const char *flag;
    const char *pattern;
    const char *text;
  } settings[] = {
    { "--gpu-name", "^\\.target\\s+(\\w+)", ptx },
    { "--maxrregcount", "(?:^| )-cl-nv-maxrregcount=(\\d+)", options },
    { "--opt-level", "(?:^| )-cl-nv-opt-level=(\\d+)", options },
  };
  g_autoptr (GStrvBuilder) argv = g_strv_builder_new ();

  g_strv_builder_add_many (argv, ptxas, "--verbose", "-lineinfo", "program.ptx", "-o",
                           "program.cubin", NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (settings); i++)
    {
      g_autofree char *value = dup_match (settings[i].pattern, settings[i].text);

      if (value != NULL)
        g_strv_builder_add_many (argv, settings[i].flag, value, NULL);
    }
  return g_strv_builder_end (argv);
}

static GVariant *
make_sass (const char *ptx, const char *options, const char *scratch, GError **error)
{
  g_autofree char *ptxas = find_cuda_tool ("ptxas");
  g_autofree char *nvdisasm = find_cuda_tool ("nvdisasm");
  g_auto (KilnToolRun) assembled = { 0 };
  g_auto (KilnToolRun) listed = { 0 };
  g_auto (GStrv) command = NULL;
  g_autofree char *version = NULL;
  g_autofree char *tool = NULL;
  g_autofree char *text = NULL;

  if (ptxas == NULL || nvdisasm == NULL)
    return new_answer ("", "");

  command = make_ptxas_command (ptxas, ptx, options);
  if (!write_file (scratch, "program.ptx", ptx, strlen (ptx), error) ||
      !run ((const char *const *) command, scratch, &assembled, error) ||
      !run (
          (const char *[]){ nvdisasm, "--print-code", "--print-line-info", "program.cubin", NULL },
          scratch, &listed, error))
    return NULL;

  version = kiln_tool_ask ((const char *[]){ ptxas, "--version", NULL }, VERSION_OF_CUDA);
  tool = g_strjoin (" ", "ptxas", version, NULL);

  /* The report of ptxas has the figures, and tells which instructions are spills. */
  text = g_strconcat (assembled.out, assembled.err, listed.out, NULL);
  return new_answer (tool, text);
}

/* PoCL */

/* PoCL's binary is an archive, in which each file follows its path and its size. Returns the next
 * library and sets these two, or returns NULL. */
static const char *
find_library (const char *p, const char *end, char **name, guint32 *size)
{
  static const char suffix[] = ".so";

  for (const char *start = p; (p = memmem (p, end - p, suffix, strlen (suffix))) != NULL; p++)
    {
      const char *path_end = p + strlen (suffix);
      const char *slash = memrchr (start, '/', p - start);

      if (slash == NULL || (gsize) (end - path_end) < sizeof *size + SELFMAG ||
          memcmp (path_end + sizeof *size, ELFMAG, SELFMAG) != 0)
        continue;

      memcpy (size, path_end, sizeof *size);
      *size = MIN (GUINT32_FROM_LE (*size), end - path_end - sizeof *size);
      *name = g_strndup (slash + 1, path_end - slash - 1);
      return path_end + sizeof *size;
    }
  return NULL;
}

/* Writes each library into @folder, and adds its name to @names. */
static gboolean
unpack (const char *p, const char *end, const char *folder, GPtrArray *names, GError **error)
{
  char *name;
  guint32 size;

  for (; (p = find_library (p, end, &name, &size)) != NULL; p += size)
    {
      g_ptr_array_add (names, name);
      if (!write_file (folder, name, p, size, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
run_objdump (const char *objdump,
             const GPtrArray *names,
             const char *folder,
             KilnToolRun *outcome,
             GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) argv = NULL;

  g_strv_builder_add_many (builder, objdump, "--disassemble", "--line-numbers",
                           "--no-show-raw-insn", "--section=.text", NULL);
#if defined(__x86_64__) || defined(__i386__)
  g_strv_builder_add (builder, "--disassembler-options=intel");
#endif
  g_strv_builder_addv (builder, (const char **) names->pdata);
  argv = g_strv_builder_end (builder);
  return run ((const char *const *) argv, folder, outcome, error);
}

static GVariant *
make_machine_code (const char *bytes, gsize length, const char *scratch, GError **error)
{
  g_autofree char *objdump = g_find_program_in_path ("objdump");
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_auto (KilnToolRun) outcome = { 0 };
  gboolean succeeded;

  if (objdump == NULL && (objdump = g_find_program_in_path ("llvm-objdump")) == NULL)
    return new_answer ("", "");

  succeeded = unpack (bytes, bytes + length, scratch, names, error) &&
              (names->len == 0 || run_objdump (objdump, names, scratch, &outcome, error));
  for (guint i = 0; i < names->len; i++)
    {
      g_autofree char *path = g_build_filename (scratch, names->pdata[i], NULL);

      (void) g_remove (path);
    }

  /* An empty text would mean that objdump is not installed. */
  return succeeded ? new_answer ("", names->len > 0 ? outcome.out : "\n") : NULL;
}

GVariant *
kiln_disassemble (GBytes *binary,
                  KilnAsmSyntax syntax,
                  const char *options,
                  const char *scratch,
                  GError **error)
{
  gsize size;
  const char *bytes = g_bytes_get_data (binary, &size);
  g_autofree char *ptx = NULL;

  if (size == 0)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, "the driver gives no binary");
      return NULL;
    }
  if (syntax == KILN_SYNTAX_OBJDUMP)
    return make_machine_code (bytes, size, scratch, error);

  /* NVIDIA's binary is PTX, with a zero byte at its end. */
  ptx = g_strndup (bytes, size);
  return syntax == KILN_SYNTAX_SASS ? make_sass (ptx, options, scratch, error)
                                    : new_answer ("", ptx);
}
