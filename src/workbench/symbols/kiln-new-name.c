#include "config.h"

#include "workbench/symbols/kiln-new-name.h"

#include <glib/gi18n.h>

#include "workbench/symbols/kiln-references.h"

#define PROBE_PATH "/kiln-probe.cl"

static const char *const keywords[] = {
  "asm",        "auto",     "bool",     "break",   "case",       "char",    "const",   "constant",
  "continue",   "default",  "defined",  "do",      "double",     "else",    "enum",    "extern",
  "false",      "float",    "for",      "generic", "global",     "goto",    "half",    "if",
  "inline",     "int",      "kernel",   "local",   "long",       "pipe",    "private", "read_only",
  "read_write", "register", "restrict", "return",  "short",      "signed",  "sizeof",  "static",
  "struct",     "switch",   "true",     "typedef", "typeof",     "uniform", "union",   "unsigned",
  "vec_step",   "void",     "volatile", "while",   "write_only", NULL,
};

gboolean
kiln_refuse_rename (GError **error, const char *format, ...)
{
  g_autofree char *cause = NULL;
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  text = g_utf8_make_valid (cause, -1);
  g_set_error_literal (error, KILN_SYMBOL_ERROR, KILN_SYMBOL_ERROR_REFUSED, text);
  return FALSE;
}

gboolean
kiln_new_name_check_spelling (const char *name, GError **error)
{
  if (*name == '\0' || g_ascii_isdigit (*name) ||
      name[strspn (name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")] != '\0')
    return kiln_refuse_rename (
        error,
        _ ("“%s” is not a name. Use ASCII letters, digits and underscores, and start with no digit."),
        name);
  if (g_strv_contains (keywords, name))
    return kiln_refuse_rename (error, _ ("“%s” is a keyword of OpenCL C."), name);
  if (name[0] == '_' && (name[1] == '_' || g_ascii_isupper (name[1])))
    return kiln_refuse_rename (error, _ ("Names such as “%s” are reserved for the compiler."),
                               name);
  return TRUE;
}

/* A name is free exactly if clang calls it undeclared. With no device, clang has every extension.
 */
gboolean
kiln_new_name_check_builtins (const char *name,
                              KilnClangPool *pool,
                              GCancellable *cancellable,
                              GError **error)
{
  g_autofree char *text = g_strdup_printf ("#ifdef %s\n#error\n#endif\n"
                                           "void __kiln_probe (void) { (void) %s; }\n",
                                           name, name);
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (GHashTable) texts = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (KilnOptions) options = kiln_options_new ();
  g_autoptr (GPtrArray) requests =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);
  g_autoptr (GPtrArray) answers = NULL;
  const GPtrArray *diagnostics;
  guint failed;

  g_hash_table_insert (texts, (gpointer) PROBE_PATH, bytes);
  kiln_options_add (options, KILN_OPTION_STANDARD, "CL2.0", NULL);
  g_ptr_array_add (requests, kiln_request_new (KILN_QUESTION_CHECK,
                                               &(KilnSubject){ PROBE_PATH, options, NULL, texts },
                                               (KilnPlace){ PROBE_PATH, 1, 1 }));
  answers = kiln_clang_pool_ask (pool, requests, &failed, cancellable, error);
  if (answers == NULL)
    return FALSE;

  diagnostics = ((KilnAnswer *) answers->pdata[0])->diagnostics;
  if (diagnostics->len > 0 && g_str_has_prefix (((KilnDiagnostic *) diagnostics->pdata[0])->message,
                                                "use of undeclared identifier"))
    return TRUE;
  return kiln_refuse_rename (error, _ ("“%s” is built into OpenCL C."), name);
}
