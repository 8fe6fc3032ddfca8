#include "core/kiln-paths.h"
#include "helpers/assist/kiln-handlers.h"
#include "helpers/assist/kiln-spelling.h"

typedef struct
{
  CXFile file;
  guint start;
  guint end;
} Span;

typedef struct
{
  Span wanted;
  CXCursor found;
} Search;

static Span
get_span (CXCursor cursor)
{
  CXSourceRange extent = clang_getCursorExtent (cursor);
  Span span;

  clang_getExpansionLocation (clang_getRangeStart (extent), &span.file, NULL, NULL, &span.start);
  clang_getExpansionLocation (clang_getRangeEnd (extent), NULL, NULL, NULL, &span.end);
  return span;
}

static enum CXChildVisitResult
find_expression (CXCursor cursor, CXCursor parent, CXClientData data)
{
  Search *search = data;
  Span span = get_span (cursor);

  if (!clang_File_isEqual (span.file, search->wanted.file) || span.start > search->wanted.start ||
      span.end < search->wanted.end)
    return CXChildVisit_Continue;

  /* An unexposed expression is a conversion, which would change the value. */
  if (!clang_isExpression (cursor.kind) || cursor.kind == CXCursor_UnexposedExpr ||
      span.start != search->wanted.start || span.end != search->wanted.end)
    return CXChildVisit_Recurse;
  search->found = cursor;
  return CXChildVisit_Break;
}

/* Asking for a function's extent loads its body from the precompiled headers. */
static enum CXChildVisitResult
find_expression_in_file (CXCursor cursor, CXCursor parent, CXClientData data)
{
  Search *search = data;
  CXFile file;

  clang_getExpansionLocation (clang_getCursorLocation (cursor), &file, NULL, NULL, NULL);
  if (clang_isDeclaration (cursor.kind) && clang_File_isEqual (file, search->wanted.file) &&
      clang_visitChildren (cursor, find_expression, search) != 0)
    return CXChildVisit_Break;
  return CXChildVisit_Continue;
}

static char *
evaluate (CXCursor cursor)
{
  CXEvalResult result = clang_Cursor_Evaluate (cursor);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  char *value = NULL;

  if (result == NULL)
    return NULL;

  if (clang_EvalResult_getKind (result) == CXEval_Float)
    value = g_strdup (
        g_ascii_formatd (digits, sizeof digits, "%.7g", clang_EvalResult_getAsDouble (result)));
  else if (clang_EvalResult_getKind (result) == CXEval_Int)
    value = clang_EvalResult_isUnsignedInt (result)
                ? g_strdup_printf ("%llu", clang_EvalResult_getAsUnsigned (result))
                : g_strdup_printf ("%lld", clang_EvalResult_getAsLongLong (result));
  clang_EvalResult_dispose (result);
  return value;
}

static char *
dup_value (KilnUnit *unit, CXCursor use, CXCursor definition)
{
  if (use.kind == CXCursor_MacroExpansion)
    {
      Search search = { get_span (use), clang_getNullCursor () };

      clang_visitChildren (clang_getTranslationUnitCursor (unit->tree), find_expression_in_file,
                           &search);
      return clang_Cursor_isNull (search.found) ? NULL : evaluate (search.found);
    }
  if (definition.kind == CXCursor_EnumConstantDecl)
    return g_strdup_printf ("%lld", clang_getEnumConstantDeclValue (definition));
  if (definition.kind == CXCursor_VarDecl &&
      clang_isConstQualifiedType (clang_getCursorType (definition)))
    return evaluate (definition);
  return NULL;
}

static void
describe_header (CXFile header, KilnReply *reply)
{
  g_autofree char *name = kiln_clang_take_string (clang_getFileName (header));
  g_autofree char *path = kiln_path_normalize (name, NULL);
  g_autofree char *base = g_path_get_basename (path);

  kiln_reply_add_symbol (reply,
                         &(KilnFacts){ KILN_SYMBOL_FILE, 0, base, (const char *[]){ path, NULL },
                                       .place = kiln_variant_new_place (path, 1, 1) });
}

static void
describe_definition (KilnUnit *unit, CXCursor use, CXCursor definition, KilnReply *reply)
{
  g_autofree char *name = kiln_clang_take_string (clang_getCursorSpelling (definition));
  g_autofree char *signature = kiln_cursor_dup_signature (definition);
  g_autofree char *documentation = kiln_cursor_dup_documentation (definition);
  g_autofree char *value = dup_value (unit, use, definition);
  KilnSymbolKind kind = kiln_classify (definition.kind);

  if (kind == KILN_SYMBOL_FUNCTION && kiln_cursor_is_kernel (definition))
    kind = KILN_SYMBOL_KERNEL;
  kiln_reply_add_symbol (
      reply,
      &(KilnFacts){ kind, 0, name, (const char *[]){ signature, NULL }, value, documentation,
                    kiln_texts_new_place (unit->texts, clang_getCursorLocation (definition)) });
}

static gboolean
is_named (CXCursor cursor, const char *word)
{
  g_autofree char *name = kiln_clang_take_string (clang_getCursorSpelling (cursor));

  return kiln_classify (cursor.kind) != KILN_SYMBOL_KEYWORD && g_str_equal (name, word);
}

static gboolean
is_identifier (KilnUnit *unit, CXSourceLocation location)
{
  gboolean found;
  CXToken *tokens;
  guint n_tokens;

  clang_tokenize (unit->tree, clang_getRange (location, location), &tokens, &n_tokens);
  found = n_tokens > 0 && clang_getTokenKind (tokens[0]) == CXToken_Identifier;
  clang_disposeTokens (unit->tree, tokens, n_tokens);
  return found;
}

typedef struct
{
  const char *name;
  CXCursor found;
} SamplerSearch;

/* clang puts a constant sampler's value where it is used, and keeps no reference to it. */
static enum CXChildVisitResult
find_sampler (CXCursor cursor, CXCursor parent, CXClientData data)
{
  SamplerSearch *search = data;

  if (cursor.kind != CXCursor_VarDecl || !is_named (cursor, search->name) ||
      clang_getCanonicalType (clang_getCursorType (cursor)).kind != CXType_OCLSampler)
    return CXChildVisit_Continue;
  search->found = cursor;
  return CXChildVisit_Break;
}

static void
describe_sampler (KilnUnit *unit, const char *name, KilnReply *reply)
{
  SamplerSearch search = { name };

  if (clang_visitChildren (clang_getTranslationUnitCursor (unit->tree), find_sampler, &search) != 0)
    describe_definition (unit, search.found, search.found, reply);
}

/* The whole line counts, since the header's name may be made of macros. */
static CXFile
find_included_file (KilnUnit *unit, const KilnClangSpot *spot)
{
  const char *first = spot->line_start + strspn (spot->line_start, " \t");
  CXSourceLocation location = clang_getLocation (unit->tree, clang_getFile (unit->tree, spot->path),
                                                 spot->line, spot->column + (first - spot->at));

  return *first == '#' ? clang_getIncludedFile (clang_getCursor (unit->tree, location)) : NULL;
}

void
kiln_describe (KilnUnit *unit, const KilnClangSpot *spot, KilnReply *reply)
{
  KilnClangSpot start = kiln_clang_spot_get_word_start (spot);
  CXSourceLocation location = clang_getLocation (unit->tree, clang_getFile (unit->tree, spot->path),
                                                 start.line, start.column);
  CXCursor use = clang_getCursor (unit->tree, location);
  CXCursor declaration = clang_getCursorReferenced (use);
  CXCursor definition = clang_getCursorDefinition (declaration);
  CXFile header = find_included_file (unit, spot);
  g_autofree char *word = NULL;
  const char *end = spot->at;
  const KilnFacts *builtin = NULL;

  if (header != NULL)
    {
      describe_header (header, reply);
      return;
    }

  while (kiln_is_word_byte (*end))
    end++;
  word = g_strndup (start.at, end - start.at);

  /* clang gives whatever encloses the place, and a call that fits no overload refers to nothing. */
  if (is_named (definition, word))
    describe_definition (unit, use, definition, reply);
  else if (end[strspn (end, " \t")] == '(' && is_identifier (unit, location) &&
           (builtin = g_hash_table_lookup (kiln_builtins_get (unit->builtins), word)) != NULL)
    kiln_reply_add_symbol (reply, builtin);
  else if (is_named (declaration, word))
    describe_definition (unit, use, declaration, reply);
  else if (is_identifier (unit, location))
    describe_sampler (unit, word, reply);
}
