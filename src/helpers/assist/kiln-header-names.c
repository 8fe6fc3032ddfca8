/* clang's own completion of includes leaves out .cl files, which kernels include all the time. */

#include "core/kiln-regex.h"
#include "helpers/assist/kiln-handlers.h"

static gboolean
is_includable (const char *name)
{
  static const char *const suffixes[] = { ".h",   ".hh",  ".hpp", ".cl", ".clh",
                                          ".hcl", ".inc", ".inl", ".c",  ".ocl" };
  const char *suffix = strrchr (name, '.');

  for (gsize i = 0; suffix != NULL && i < G_N_ELEMENTS (suffixes); i++)
    if (g_ascii_strcasecmp (suffix, suffixes[i]) == 0)
      return TRUE;
  return FALSE;
}

static void
offer_folder (const char *base,
              const char *typed,
              const char *includer,
              GHashTable *offered,
              KilnReply *reply)
{
  g_autofree char *folder = g_canonicalize_filename (typed, base);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);

      if (name[0] != '.' && (is_folder || is_includable (name)) && !g_str_equal (path, includer) &&
          g_hash_table_add (offered, g_strdup (name)))
        kiln_reply_add_symbol (
            reply, &(KilnFacts){ is_folder ? KILN_SYMBOL_FOLDER : KILN_SYMBOL_FILE, is_folder, name,
                                 .place = kiln_variant_new_place (path, 1, 1) });
    }
}

gboolean
kiln_complete_header_names (KilnUnit *unit, const KilnClangSpot *spot, KilnReply *reply)
{
  g_autofree char *line = g_strndup (spot->line_start, spot->at - spot->line_start);
  g_autoptr (GHashTable) offered = NULL;
  const char *quote = strpbrk (line, "\"<");
  const char *slash;

  if (quote == NULL || !kiln_regex_matches ("^\\s*#\\s*include(_next)?\\s*[\"<][^\">]*$", line, 0))
    return FALSE;

  /* Keep the folders that have been typed. */
  slash = strrchr (quote, '/');
  line[(slash != NULL ? slash : quote) - line + 1] = '\0';

  offered = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  if (*quote == '"')
    {
      g_autofree char *beside = g_path_get_dirname (spot->path);

      offer_folder (beside, quote + 1, spot->path, offered, reply);
    }
  for (char **argument = unit->arguments; *argument != NULL; argument++)
    if (g_str_has_prefix (*argument, "-I/"))
      offer_folder (*argument + strlen ("-I"), quote + 1, spot->path, offered, reply);
  return TRUE;
}
