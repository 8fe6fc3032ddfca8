#include "helpers/assist/kiln-builtins.h"

#include "helpers/assist/kiln-overloads.h"
#include "helpers/assist/kiln-parameter-names.h"
#include "helpers/assist/kiln-reply.h"
#include "helpers/assist/kiln-spelling.h"

/* On clang's scale, this rank comes after the user's functions and before macros. */
#define BUILTIN_RANK 55

struct _KilnBuiltins
{
  GThread *reader;
  GHashTable *symbols;
};

typedef struct
{
  CXCursor first;
  GPtrArray *signatures;

  /* These fields describe the last overload, which the next one mostly resembles. */
  int n_parameters;
  const char *const *parameter_names;
} Family;

static void
family_free (Family *family)
{
  g_ptr_array_unref (family->signatures);
  g_free (family);
}

static enum CXChildVisitResult
collect (CXCursor cursor, CXCursor parent, CXClientData families)
{
  g_autofree char *name = kiln_clang_take_string (clang_getCursorSpelling (cursor));
  Family *family = g_hash_table_lookup (families, name);

  if (cursor.kind != CXCursor_FunctionDecl)
    return CXChildVisit_Continue;

  if (family == NULL)
    {
      family = g_new (Family, 1);
      *family = (Family){ cursor, g_ptr_array_new_with_free_func (g_free), -1 };
      g_hash_table_insert (families, g_strdup (name), family);
    }
  if (family->n_parameters != clang_Cursor_getNumArguments (cursor))
    {
      family->n_parameters = clang_Cursor_getNumArguments (cursor);
      family->parameter_names = kiln_parameter_names_find (name, family->n_parameters);
    }
  g_ptr_array_add (family->signatures,
                   kiln_cursor_dup_function_signature (cursor, family->parameter_names));
  return CXChildVisit_Continue;
}

static KilnFacts *
summarize (const char *name, const Family *family)
{
  KilnFacts *facts = g_new (KilnFacts, 1);
  g_autofree char *header = NULL;
  guint line, column;
  CXFile file;

  clang_getFileLocation (clang_getCursorLocation (family->first), &file, &line, &column, NULL);
  header = kiln_clang_take_string (clang_getFileName (file));
  *facts = (KilnFacts){ KILN_SYMBOL_BUILTIN,
                        BUILTIN_RANK,
                        g_strdup (name),
                        (const char *const *) kiln_overloads_fold (family->signatures),
                        NULL,
                        kiln_cursor_dup_documentation (family->first),
                        g_variant_ref_sink (kiln_variant_new_place (header, line, column)) };
  return facts;
}

static void
summary_free (KilnFacts *facts)
{
  g_free ((char *) facts->name);
  g_strfreev ((char **) facts->signatures);
  g_free ((char *) facts->documentation);
  g_variant_unref (facts->place);
  g_free (facts);
}

static gpointer
read_header (gpointer data)
{
  static const char source[] = "#include <opencl-c.h>\n";
  struct CXUnsavedFile file = { "builtins.cl", source, sizeof source - 1 };
  g_auto (GStrv) arguments = data;
  g_autoptr (GHashTable) families =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) family_free);
  GHashTable *symbols =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) summary_free);
  CXIndex index = clang_createIndex (FALSE, FALSE);
  CXTranslationUnit tree =
      clang_parseTranslationUnit (index, file.Filename, (const char *const *) arguments,
                                  g_strv_length (arguments), &file, 1, CXTranslationUnit_KeepGoing);
  GHashTableIter iter;
  gpointer name, family;

  if (tree != NULL)
    clang_visitChildren (clang_getTranslationUnitCursor (tree), collect, families);

  g_hash_table_iter_init (&iter, families);
  while (g_hash_table_iter_next (&iter, &name, &family))
    g_hash_table_insert (symbols, g_strdup (name), summarize (name, family));

  g_clear_pointer (&tree, clang_disposeTranslationUnit);
  clang_disposeIndex (index);
  return symbols;
}

KilnBuiltins *
kiln_builtins_new (const char *const *language)
{
  KilnBuiltins *self = g_new0 (KilnBuiltins, 1);
  g_autoptr (GStrvBuilder) arguments = g_strv_builder_new ();

  g_strv_builder_addv (arguments, (const char **) language);
  g_strv_builder_add_many (arguments, "-cl-no-stdinc", "-fretain-comments-from-system-headers",
                           NULL);
  self->reader = g_thread_new ("kiln-builtins", read_header, g_strv_builder_end (arguments));
  return self;
}

void
kiln_builtins_free (KilnBuiltins *self)
{
  g_hash_table_unref (kiln_builtins_get (self));
  g_free (self);
}

GHashTable *
kiln_builtins_get (KilnBuiltins *self)
{
  if (self->reader != NULL)
    self->symbols = g_thread_join (g_steal_pointer (&self->reader));
  return self->symbols;
}
