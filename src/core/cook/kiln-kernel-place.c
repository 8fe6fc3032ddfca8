#include "core/cook/kiln-kernel-place.h"

#include <string.h>

#include "core/cook/kiln-cooked-private.h"
#include "core/source/kiln-lexer.h"
#include "core/source/kiln-text.h"

static gboolean
has_parameters_and_body (const char *p)
{
  p = kiln_lexer_skip_space (p);
  return *p == '(' && *kiln_lexer_skip_attributes (kiln_lexer_skip_parentheses (p)) == '{';
}

static const char *
find_definition (const char *text, const char *name)
{
  gsize length = strlen (name);

  for (const char *p = kiln_lexer_skip_space (text), *end; *p != '\0';
       p = kiln_lexer_skip_space (end))
    {
      end = kiln_lexer_skip_piece (p);
      if ((gsize) (end - p) == length && memcmp (p, name, length) == 0 &&
          has_parameters_and_body (end))
        return p;
    }
  return NULL;
}

static const char *
find_use (const char *text, const char *name)
{
  gsize length = strlen (name);
  const char *declaration = NULL;
  const char *mention = NULL;
  int depth = 0;

  for (const char *p = kiln_lexer_skip_space (text), *end; *p != '\0';
       p = kiln_lexer_skip_space (end))
    {
      end = kiln_lexer_skip_piece (p);
      depth = MAX (depth + (*p == '{') - (*p == '}'), 0);
      if ((gsize) (end - p) != length || memcmp (p, name, length) != 0)
        continue;

      if (*kiln_lexer_skip_space (end) != '(')
        mention = mention != NULL ? mention : p;
      else if (depth > 0)
        return p;
      else if (declaration == NULL)
        declaration = p;
    }
  return declaration != NULL ? declaration : mention;
}

static const char *
get_text (KilnCooked *self)
{
  return g_bytes_get_data (kiln_cooked_get_text (self), NULL);
}

void
kiln_cooked_place_at (KilnCooked *self, const char *found, KilnDiagnostic *diagnostic)
{
  const char *text = get_text (self);
  guint number = found != NULL ? kiln_text_count_lines (text, found - text) + 1 : 0;
  gsize length = 0;
  const char *line = kiln_cooked_get_line (self, number, &length);
  KilnSpan span;

  if (kiln_line_map_look_up (kiln_cooked_get_map (self), number, &span))
    kiln_line_map_place (kiln_cooked_get_map (self), &span, found - line + 1, line, length,
                         diagnostic);
}

void
kiln_cooked_place_at_kernel (KilnCooked *self, const char *name, KilnDiagnostic *diagnostic)
{
  kiln_cooked_place_at (self, find_definition (get_text (self), name), diagnostic);
}

void
kiln_cooked_place_at_use (KilnCooked *self, const char *name, KilnDiagnostic *diagnostic)
{
  kiln_cooked_place_at (self, find_use (get_text (self), name), diagnostic);
}
