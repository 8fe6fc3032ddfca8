#include "helpers/assist/kiln-handlers.h"
#include "helpers/assist/kiln-spelling.h"

typedef struct
{
  KilnUnit *unit;
  KilnReply *reply;
  CXFile file;
  int n_inclusions;
} Survey;

static enum CXChildVisitResult
add_function (CXCursor cursor, CXCursor parent, CXClientData data)
{
  Survey *self = data;
  g_autofree char *name = NULL;
  g_autofree char *signature = NULL;
  CXFile file;

  if (cursor.kind != CXCursor_FunctionDecl)
    return CXChildVisit_Continue;
  clang_getFileLocation (clang_getCursorLocation (cursor), &file, NULL, NULL, NULL);
  if (!clang_File_isEqual (file, self->file) || !clang_isCursorDefinition (cursor))
    return CXChildVisit_Continue;

  name = kiln_clang_take_string (clang_getCursorSpelling (cursor));
  signature = kiln_cursor_dup_signature (cursor);
  kiln_reply_add_symbol (
      self->reply,
      &(KilnFacts){
          kiln_cursor_is_kernel (cursor) ? KILN_SYMBOL_KERNEL : KILN_SYMBOL_FUNCTION, 0, name,
          (const char *[]){ signature, NULL },
          .place = kiln_texts_new_place (self->unit->texts, clang_getCursorLocation (cursor)) });
  return CXChildVisit_Continue;
}

static void
count_inclusion (CXFile file, CXSourceLocation *includes, unsigned depth, CXClientData data)
{
  Survey *self = data;

  self->n_inclusions += clang_File_isEqual (file, self->file) != 0;
}

/* A header may be included twice. A line is inactive only if it is skipped each time. */
static void
add_inactive_lines (Survey *self)
{
  CXSourceRangeList *skipped = clang_getSkippedRanges (self->unit->tree, self->file);
  g_autoptr (GArray) steps = g_array_new (FALSE, TRUE, sizeof (int));
  guint first = 0;
  int n_skips = 0;

  for (guint i = 0; i < skipped->count; i++)
    {
      /* The directives at both ends were read. */
      guint start =
          kiln_texts_get_line (self->unit->texts, clang_getRangeStart (skipped->ranges[i])) + 1;
      guint end = kiln_texts_get_line (self->unit->texts, clang_getRangeEnd (skipped->ranges[i]));

      if (start >= end)
        continue;
      g_array_set_size (steps, MAX (steps->len, end + 1));
      g_array_index (steps, int, start)++;
      g_array_index (steps, int, end)--;
    }
  clang_disposeSourceRangeList (skipped);

  for (guint line = 1; line < steps->len; line++)
    {
      n_skips += g_array_index (steps, int, line);
      if (n_skips >= self->n_inclusions && first == 0)
        first = line;
      if (n_skips < self->n_inclusions && first != 0)
        {
          g_variant_builder_add (&self->reply->inactive, "(uu)", first, line - 1);
          first = 0;
        }
    }
}

void
kiln_survey (KilnUnit *unit, const KilnClangSpot *spot, KilnReply *reply)
{
  Survey self = { unit, reply, clang_getFile (unit->tree, spot->path) };

  if (g_str_equal (spot->path, unit->entry))
    self.n_inclusions = 1;
  else
    clang_getInclusions (unit->tree, count_inclusion, &self);
  if (self.n_inclusions == 0)
    return;

  clang_visitChildren (clang_getTranslationUnitCursor (unit->tree), add_function, &self);
  if (!kiln_texts_has_host (unit->texts))
    add_inactive_lines (&self);
}
