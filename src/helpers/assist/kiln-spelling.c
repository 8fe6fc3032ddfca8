#include "helpers/assist/kiln-spelling.h"

#include "core/kiln-regex.h"

#define MAX_MACRO_SIZE 400

char *
kiln_clang_take_string (CXString string)
{
  const char *text = clang_getCString (string);
  char *copy = g_strdup (text != NULL ? text : "");

  clang_disposeString (string);
  return copy;
}

void
kiln_tidy_types (GString *text)
{
  static const char *const respellings[][2] = {
    { "__private ", "" },
    { "*__private", "*" },
    { " __private", "" },
    { "__generic ", "" },
    { "__global ", "global " },
    { "__local ", "local " },
    { "__constant ", "constant " },
    { "__read_only ", "read_only " },
    { "__write_only ", "write_only " },
    { "__read_write ", "read_write " },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (respellings) && strstr (text->str, "__") != NULL; i++)
    g_string_replace (text, respellings[i][0], respellings[i][1], 0);
}

KilnSymbolKind
kiln_classify (enum CXCursorKind kind)
{
  static const struct
  {
    enum CXCursorKind clang;
    KilnSymbolKind own;
  } kinds[] = {
    { CXCursor_MacroDefinition, KILN_SYMBOL_MACRO },
    { CXCursor_FunctionDecl, KILN_SYMBOL_FUNCTION },
    { CXCursor_VarDecl, KILN_SYMBOL_VARIABLE },
    { CXCursor_ParmDecl, KILN_SYMBOL_VARIABLE },
    { CXCursor_FieldDecl, KILN_SYMBOL_MEMBER },
    { CXCursor_EnumConstantDecl, KILN_SYMBOL_CONSTANT },
    { CXCursor_TypedefDecl, KILN_SYMBOL_TYPE },
    { CXCursor_StructDecl, KILN_SYMBOL_TYPE },
    { CXCursor_UnionDecl, KILN_SYMBOL_TYPE },
    { CXCursor_EnumDecl, KILN_SYMBOL_TYPE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (kinds[i].clang == kind)
      return kinds[i].own;
  return KILN_SYMBOL_KEYWORD;
}

/* libclang does not expose the attribute, and a macro may hide it in the source. */
gboolean
kiln_cursor_is_kernel (CXCursor function)
{
  CXPrintingPolicy policy = clang_getCursorPrintingPolicy (function);
  g_autofree char *printed = NULL;

  clang_PrintingPolicy_setProperty (policy, CXPrintingPolicy_TerseOutput, TRUE);
  printed = kiln_clang_take_string (clang_getCursorPrettyPrinted (function, policy));
  clang_PrintingPolicy_dispose (policy);
  return kiln_regex_matches ("\\b(__)?kernel\\b", printed, 0);
}

static void
append_typed_name (GString *text, CXType type, CXCursor named, const char *fallback)
{
  g_autofree char *spelling = kiln_clang_take_string (clang_getTypeSpelling (type));
  g_autofree char *own = kiln_clang_take_string (clang_getCursorSpelling (named));
  const char *name = *own != '\0' ? own : fallback;
  gsize before_size = strcspn (spelling, "[");

  g_string_append_len (text, spelling, before_size);
  kiln_tidy_types (text);
  if (*name != '\0' && text->len > 0 && strchr ("* ", text->str[text->len - 1]) == NULL)
    g_string_append_c (text, ' ');
  g_string_append (text, name);
  g_string_append (text, spelling + before_size);
}

static void
append_function (GString *text, CXCursor function, const char *const *names)
{
  int n_parameters = clang_Cursor_getNumArguments (function);

  append_typed_name (text, clang_getCursorResultType (function), function, "");
  g_string_append_c (text, '(');
  for (int i = 0; i < n_parameters; i++)
    {
      CXCursor parameter = clang_Cursor_getArgument (function, i);

      g_string_append (text, i > 0 ? ", " : "");
      append_typed_name (text, clang_getCursorType (parameter), parameter,
                         names != NULL ? names[i] : "");
    }
  g_string_append (text, clang_Cursor_isVariadic (function) ? ", ...)" : ")");
}

static guint
get_offset (CXSourceLocation location)
{
  guint offset;

  clang_getFileLocation (location, NULL, NULL, NULL, &offset);
  return offset;
}

/* The text is made from tokens, since the macros of -D have no file. */
static void
append_macro (GString *text, CXCursor macro)
{
  CXTranslationUnit tree = clang_Cursor_getTranslationUnit (macro);
  guint n_tokens, previous_end = 0;
  CXToken *tokens;

  g_string_append (text, "#define");
  clang_tokenize (tree, clang_getCursorExtent (macro), &tokens, &n_tokens);
  for (guint i = 0; i < n_tokens && text->len < MAX_MACRO_SIZE; i++)
    {
      g_autofree char *token = kiln_clang_take_string (clang_getTokenSpelling (tree, tokens[i]));
      CXSourceRange extent = clang_getTokenExtent (tree, tokens[i]);

      if (clang_getTokenKind (tokens[i]) == CXToken_Comment)
        continue;
      if (i == 0 || get_offset (clang_getRangeStart (extent)) != previous_end)
        g_string_append_c (text, ' ');
      g_string_append (text, token);
      previous_end = get_offset (clang_getRangeEnd (extent));
    }
  g_string_replace (text, "\\\n", "", 0);
  if (text->len >= MAX_MACRO_SIZE)
    g_string_append (text, " …");
  clang_disposeTokens (tree, tokens, n_tokens);
}

char *
kiln_cursor_dup_signature (CXCursor cursor)
{
  GString *text = g_string_new (NULL);

  if (cursor.kind == CXCursor_FunctionDecl)
    append_function (text, cursor, NULL);
  else if (cursor.kind == CXCursor_MacroDefinition)
    append_macro (text, cursor);
  else if (cursor.kind == CXCursor_TypedefDecl)
    append_typed_name (g_string_append (text, "typedef "),
                       clang_getTypedefDeclUnderlyingType (cursor), cursor, "");
  else if (kiln_classify (cursor.kind) == KILN_SYMBOL_TYPE)
    append_typed_name (text, clang_getCursorType (cursor), clang_getNullCursor (), "");
  else
    append_typed_name (text, clang_getCursorType (cursor), cursor, "");
  return g_string_free (text, FALSE);
}

char *
kiln_cursor_dup_function_signature (CXCursor function, const char *const *names)
{
  GString *text = g_string_new (NULL);

  append_function (text, function, names);
  return g_string_free (text, FALSE);
}

char *
kiln_cursor_dup_documentation (CXCursor cursor)
{
  g_autofree char *raw = kiln_clang_take_string (clang_Cursor_getRawCommentText (cursor));
  g_auto (GStrv) lines = g_strsplit (raw, "\n", -1);
  GString *text = g_string_new (NULL);
  const char *separator = "";

  for (char **line = lines; *line != NULL; line++)
    {
      char *words = g_strstrip (*line);

      if (g_str_has_suffix (words, "*/"))
        words[strlen (words) - 2] = '\0';
      words += strspn (words, "/*!<");
      g_strstrip (words);

      if (*words == '\0')
        {
          separator = "\n\n";
          continue;
        }
      if (strchr ("@\\-", *words) != NULL && *separator == ' ')
        separator = "\n";
      if (text->len > 0)
        g_string_append (text, separator);
      g_string_append (text, words);
      separator = " ";
    }
  return g_string_free (text, text->len == 0);
}
