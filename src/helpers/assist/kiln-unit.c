#include "config.h"

#include "helpers/assist/kiln-unit.h"

#include <errno.h>
#include <gio/gio.h>

#define PARSE_FLAGS                                                                                \
  (CXTranslationUnit_DetailedPreprocessingRecord | CXTranslationUnit_PrecompiledPreamble |         \
   CXTranslationUnit_CreatePreambleOnFirstParse | CXTranslationUnit_CacheCompletionResults |       \
   CXTranslationUnit_IncludeBriefCommentsInCodeCompletion | CXTranslationUnit_KeepGoing)

#define PARSE_ONCE_FLAGS                                                                           \
  (CXTranslationUnit_DetailedPreprocessingRecord | CXTranslationUnit_KeepGoing)

KilnUnit *
kiln_unit_new (void)
{
  KilnUnit *self = g_new0 (KilnUnit, 1);

  self->index = clang_createIndex (FALSE, FALSE);
  return self;
}

void
kiln_unit_free (KilnUnit *self)
{
  g_clear_pointer (&self->tree, clang_disposeTranslationUnit);
  g_clear_pointer (&self->texts, kiln_texts_free);
  g_clear_pointer (&self->builtins, kiln_builtins_free);
  g_clear_pointer (&self->parsed, g_bytes_unref);
  g_strfreev (self->language);
  g_strfreev (self->arguments);
  g_free (self->entry);
  clang_disposeIndex (self->index);
  g_free (self);
}

/* Takes ownership of @value, and returns whether it differs from the old one. */
static gboolean
replace_strv (GStrv *slot, GStrv value)
{
  g_auto (GStrv) old = *slot;

  *slot = value;
  return old == NULL || !g_strv_equal ((const char *const *) old, (const char *const *) value);
}

/* This takes ownership of @language. clang's OpenCL headers lie beside this program. */
static GStrv
add_header_folder (GStrv language)
{
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder =
      program != NULL ? g_path_get_dirname (program) : g_strdup (KILN_PKGLIBEXECDIR);

  g_strv_builder_addv (all, (const char **) language);
  g_strv_builder_add_many (all, "-nostdinc", "-isystem", folder, NULL);
  g_strfreev (language);
  return g_strv_builder_end (all);
}

static gboolean
load (KilnUnit *self, GVariant *program, GError **error)
{
  g_autofree char *old_entry = g_steal_pointer (&self->entry);
  g_autoptr (GVariant) unsaved = NULL;
  GStrv language, arguments;
  gboolean new_language, new_arguments;

  g_variant_get (program, "(^ay^aay^aay@*)", &self->entry, &language, &arguments, &unsaved);
  new_language = replace_strv (&self->language, add_header_folder (language));
  new_arguments = replace_strv (&self->arguments, arguments);

  if (new_language)
    g_clear_pointer (&self->builtins, kiln_builtins_free);
  if (self->builtins == NULL && !self->is_for_once)
    self->builtins = kiln_builtins_new ((const char *const *) self->language);
  if (new_language || new_arguments || g_strcmp0 (old_entry, self->entry) != 0)
    g_clear_pointer (&self->tree, clang_disposeTranslationUnit);

  g_clear_pointer (&self->texts, kiln_texts_free);
  self->texts = kiln_texts_new (self->entry, (const char *const *) self->arguments, unsaved, error);
  return self->texts != NULL;
}

static int
parse (KilnUnit *self)
{
  static const char *own[] = { "-fspell-checking", "-fparse-all-comments", "-ferror-limit=0",
                               "-fretain-comments-from-system-headers", NULL };
  GArray *unsaved = kiln_texts_get_unsaved (self->texts);
  struct CXUnsavedFile *files = &g_array_index (unsaved, struct CXUnsavedFile, 0);
  g_autoptr (GStrvBuilder) builder = NULL;
  g_auto (GStrv) all = NULL;

  if (self->tree != NULL)
    return clang_reparseTranslationUnit (self->tree, unsaved->len, files, CXReparse_None);

  builder = g_strv_builder_new ();
  g_strv_builder_addv (builder, (const char **) self->language);
  g_strv_builder_addv (builder, own);
  g_strv_builder_addv (builder, (const char **) self->arguments);
  all = g_strv_builder_end (builder);
  return clang_parseTranslationUnit2 (
      self->index, self->entry, (const char *const *) all, g_strv_length (all), files, unsaved->len,
      self->is_for_once ? PARSE_ONCE_FLAGS : PARSE_FLAGS, &self->tree);
}

gboolean
kiln_unit_update (KilnUnit *self, GVariant *program, KilnFreshness freshness, GError **error)
{
  g_autoptr (GBytes) bytes = g_variant_get_data_as_bytes (program);

  if (self->is_for_once || freshness == KILN_FRESHNESS_ONCE)
    g_clear_pointer (&self->tree, clang_disposeTranslationUnit);
  self->is_for_once = freshness == KILN_FRESHNESS_ONCE;

  if (!load (self, program, error))
    return FALSE;
  if (self->tree != NULL &&
      (freshness == KILN_FRESHNESS_ANY ||
       (freshness == KILN_FRESHNESS_TEXT && g_bytes_equal (bytes, self->parsed))))
    return TRUE;

  if (parse (self) != CXError_Success)
    {
      g_clear_pointer (&self->tree, clang_disposeTranslationUnit);
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, g_strerror (EINVAL));
      return FALSE;
    }
  g_clear_pointer (&self->parsed, g_bytes_unref);
  self->parsed = g_steal_pointer (&bytes);
  return TRUE;
}

CXCodeCompleteResults *
kiln_unit_complete (KilnUnit *self, const KilnClangSpot *spot, unsigned flags)
{
  GArray *unsaved = kiln_texts_get_unsaved (self->texts);
  g_autofree struct CXUnsavedFile *files = g_new (struct CXUnsavedFile, unsaved->len + 1);
  guint n_files = 0;

  for (guint i = 0; i < unsaved->len; i++)
    if (!g_str_equal (g_array_index (unsaved, struct CXUnsavedFile, i).Filename, spot->path))
      files[n_files++] = g_array_index (unsaved, struct CXUnsavedFile, i);
  files[n_files++] = (struct CXUnsavedFile){ spot->path, spot->text, strlen (spot->text) };

  return clang_codeCompleteAt (self->tree, spot->path, spot->line, spot->at - spot->line_start + 1,
                               files, n_files, flags);
}
