#include "core/source/kiln-lexer.h"
#include "helpers/assist/kiln-handlers.h"
#include "helpers/assist/kiln-spelling.h"

typedef struct
{
  KilnUnit *unit;
  KilnReply *reply;
  const char *name;
  GHashTable *inclusions; /* @inclusions maps each CXFile to how often it is read. */
} Search;

static gboolean
has_name (Search *self, CXCursor cursor)
{
  CXString spelling = clang_getCursorSpelling (cursor);
  gboolean matches = g_strcmp0 (clang_getCString (spelling), self->name) == 0;

  clang_disposeString (spelling);
  return matches;
}

/* Finds where the name of @cursor is written, which may be in the text of a macro. Before version
 * 19, clang_getSpellingLocation() gives the macro's expansion, but tokens have always come from the
 * right place. A name that is written in no file gets the location of the expansion. */
static gboolean
find_spelling (Search *self, CXCursor cursor, CXSourceLocation *location)
{
  CXTranslationUnit tree = self->unit->tree;
  CXFile file = NULL;
  CXToken *tokens;
  guint n_tokens;

  *location = clang_getCursorLocation (cursor);
  clang_tokenize (tree, clang_getRange (*location, *location), &tokens, &n_tokens);
  if (n_tokens > 0)
    clang_getFileLocation (clang_getTokenLocation (tree, tokens[0]), &file, NULL, NULL, NULL);
  if (file != NULL)
    *location = clang_getTokenLocation (tree, tokens[0]);
  clang_disposeTokens (tree, tokens, n_tokens);
  return file != NULL;
}

static enum CXChildVisitResult
find_tag (CXCursor cursor, CXCursor parent, CXClientData tag)
{
  *(CXCursor *) tag = clang_getCursorReferenced (cursor);
  return clang_isAttribute (cursor.kind) ? CXChildVisit_Continue : CXChildVisit_Break;
}

static CXCursor
find_first_parameter (Search *self, CXCursor parameter)
{
  CXCursor function = clang_getCursorSemanticParent (parameter);

  for (int i = 0; i < clang_Cursor_getNumArguments (function); i++)
    if (clang_equalCursors (clang_Cursor_getArgument (function, i), parameter))
      {
        CXCursor first = clang_Cursor_getArgument (clang_getCanonicalCursor (function), i);

        return has_name (self, first) ? first : parameter;
      }
  return parameter;
}

/* To a reader, a parameter is the same in a prototype and in the definition, and so are the two
 * names in "typedef struct body body". */
static CXCursor
find_first_declaration (Search *self, CXCursor declaration)
{
  CXCursor tag = clang_getNullCursor ();

  if (declaration.kind == CXCursor_ParmDecl)
    return find_first_parameter (self, declaration);
  if (declaration.kind == CXCursor_TypedefDecl)
    clang_visitChildren (declaration, find_tag, &tag);
  if (kiln_classify (tag.kind) == KILN_SYMBOL_TYPE && tag.kind != CXCursor_TypedefDecl &&
      !clang_Cursor_isAnonymous (tag) && has_name (self, tag))
    declaration = tag;
  return clang_getCanonicalCursor (declaration);
}

static CXCursor
find_function_around (CXCursor declaration)
{
  CXCursor outer = clang_getCursorSemanticParent (declaration);

  while (clang_isDeclaration (outer.kind) && outer.kind != CXCursor_FunctionDecl)
    outer = clang_getCursorSemanticParent (outer);
  return outer.kind == CXCursor_FunctionDecl ? outer : clang_getNullCursor ();
}

static void
add_use (Search *self,
         KilnSymbolRole role,
         KilnSymbolKind kind,
         CXSourceLocation location,
         CXSourceLocation declaration,
         CXCursor function)
{
  KilnTexts *texts = self->unit->texts;
  g_autofree char *name = kiln_clang_take_string (clang_getCursorSpelling (function));
  CXSourceRange extent = clang_getCursorExtent (function);
  CXSourceRange comment = clang_Cursor_getCommentRange (function);

  g_variant_builder_add (
      &self->reply->uses, "(uu@*@*@s@*u)", role, kind, kiln_texts_new_place (texts, location),
      kiln_texts_new_place (texts, declaration), kiln_variant_new_text (name),
      kiln_texts_new_place (texts,
                            clang_getRangeStart (clang_Range_isNull (comment) ? extent : comment)),
      kiln_texts_get_line (texts, clang_getRangeEnd (extent)));
}

static void
add_bare_use (Search *self, KilnSymbolRole role, CXSourceLocation location)
{
  add_use (self, role, KILN_SYMBOL_MACRO, location, clang_getNullLocation (),
           clang_getNullCursor ());
}

static void
add_cursor (Search *self, CXCursor cursor, CXCursor declaration, KilnSymbolRole role)
{
  CXCursor described =
      role == KILN_ROLE_PARAMETER ? clang_getCursorSemanticParent (declaration) : declaration;
  KilnSymbolKind kind = kiln_classify (described.kind);
  CXSourceLocation location, first;

  if (kind == KILN_SYMBOL_FUNCTION && role != KILN_ROLE_REFERENCE &&
      kiln_cursor_is_kernel (described))
    kind = KILN_SYMBOL_KERNEL;
  find_spelling (self, find_first_declaration (self, declaration), &first);
  if (!find_spelling (self, cursor, &location))
    role = KILN_ROLE_MADE_UP;
  add_use (self, role, kind, location, first,
           role != KILN_ROLE_REFERENCE ? find_function_around (declaration)
                                       : clang_getNullCursor ());
}

static gboolean
is_reference (enum CXCursorKind kind)
{
  return kind == CXCursor_DeclRefExpr || kind == CXCursor_MemberRefExpr ||
         kind == CXCursor_MemberRef || kind == CXCursor_TypeRef || kind == CXCursor_LabelRef;
}

static KilnSymbolRole
find_declaration_role (CXCursor cursor)
{
  if (cursor.kind == CXCursor_ParmDecl)
    return KILN_ROLE_PARAMETER;
  if (cursor.kind == CXCursor_VarDecl && clang_Cursor_hasVarDeclGlobalStorage (cursor) == 1 &&
      clang_getCanonicalType (clang_getCursorType (cursor)).kind == CXType_OCLSampler)
    return KILN_ROLE_SAMPLER;
  return KILN_ROLE_DECLARATION;
}

static enum CXChildVisitResult
visit (CXCursor cursor, CXCursor parent, CXClientData data)
{
  Search *self = data;

  if (is_reference (cursor.kind))
    {
      CXCursor declaration = clang_getCursorReferenced (cursor);

      if (has_name (self, declaration))
        add_cursor (self, cursor, declaration, KILN_ROLE_REFERENCE);
    }
  else if (cursor.kind == CXCursor_MacroDefinition)
    {
      if (has_name (self, cursor))
        add_bare_use (self, KILN_ROLE_MACRO, clang_getCursorLocation (cursor));
    }
  else if ((clang_isDeclaration (cursor.kind) || cursor.kind == CXCursor_LabelStmt) &&
           has_name (self, cursor))
    add_cursor (self, cursor, cursor, find_declaration_role (cursor));
  return CXChildVisit_Recurse;
}

static void
count_inclusion (CXFile file, CXSourceLocation *includes, unsigned depth, CXClientData data)
{
  Search *self = data;
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (self->inclusions, file));

  g_hash_table_insert (self->inclusions, file, GUINT_TO_POINTER (count + 1));
}

/* Returns, for each byte of @file, by how much the number of times that it was skipped differs from
 * that of the byte before. */
static int *
list_skips (CXSourceRangeList *skipped, CXFile file, gsize size)
{
  int *steps = g_new0 (int, size + 1);

  for (guint i = 0; i < skipped->count; i++)
    {
      guint start, end;
      CXFile own;

      clang_getFileLocation (clang_getRangeStart (skipped->ranges[i]), &own, NULL, NULL, &start);
      clang_getFileLocation (clang_getRangeEnd (skipped->ranges[i]), NULL, NULL, NULL, &end);
      if (clang_File_isEqual (own, file))
        {
          steps[MIN (start, size)]++;
          steps[MIN (end, size)]--;
        }
    }
  return steps;
}

/* A header may be included twice. A place is inactive only if it is skipped each time. */
static void
add_read_places (Search *self, CXSourceRangeList *skipped, CXFile file, int n_inclusions)
{
  gsize size = 0, length = strlen (self->name);
  const char *text = clang_getFileContents (self->unit->tree, file, &size);
  g_autofree int *steps = NULL;
  int n_skips = 0;

  if (text == NULL || memmem (text, size, self->name, length) == NULL)
    return;

  steps = list_skips (skipped, file, size);
  for (gsize at = 0; at + length <= size; at++)
    {
      n_skips += steps[at];
      if (n_skips < n_inclusions && memcmp (text + at, self->name, length) == 0 &&
          (at == 0 || !kiln_is_word_byte (text[at - 1])) &&
          (at + length == size || !kiln_is_word_byte (text[at + length])))
        add_bare_use (self, KILN_ROLE_READ,
                      clang_getLocationForOffset (self->unit->tree, file, at));
    }
}

void
kiln_find_uses (KilnUnit *unit, const KilnClangSpot *spot, KilnReply *reply)
{
  g_autoptr (GHashTable) inclusions = g_hash_table_new (NULL, NULL);
  CXSourceRangeList *skipped = clang_getAllSkippedRanges (unit->tree);
  g_autofree char *name = NULL;
  Search self = { unit, reply, NULL, inclusions };
  const char *end = spot->at;
  GHashTableIter files;
  gpointer file, count;

  while (kiln_lexer_is_word_char (*end))
    end++;
  self.name = name = g_strndup (spot->at, end - spot->at);

  if (*name != '\0')
    {
      clang_visitChildren (clang_getTranslationUnitCursor (unit->tree), visit, &self);
      clang_getInclusions (unit->tree, count_inclusion, &self);
    }
  g_hash_table_iter_init (&files, inclusions);
  while (g_hash_table_iter_next (&files, &file, &count))
    add_read_places (&self, skipped, file, GPOINTER_TO_INT (count));
  clang_disposeSourceRangeList (skipped);

  kiln_diagnose (unit, spot, reply);
}
