#include "core/log/kiln-code-text.h"

#include <string.h>

#include "core/kiln-memory.h"
#include "core/source/kiln-host-language.h"

static void
blank (KilnCodeText *self, const char *start, const char *end)
{
  memset (self->code + (start - self->source->text), ' ', end - start);
}

static void
blank_comments (KilnCodeText *self)
{
  for (const char *p = self->source->text; *(p += strcspn (p, "/\"'")) != '\0';)
    {
      const char *end = *p == '/' ? kiln_lexer_skip_comment (p) : kiln_lexer_skip_literal (p);

      if (end == NULL)
        return;
      if (*p == '/')
        blank (self, p, end);
      p = MAX (end, p + 1);
    }
}

static void
blank_dead_groups (KilnCodeText *self)
{
  const char *start = NULL;
  guint depth = 0;

  for (guint i = 0; i < self->source->directives->len; i++)
    {
      KilnDirective *directive = kiln_source_get_directive (self->source, i);

      if (start == NULL)
        start = kiln_directive_tests_zero (directive) ? directive->end : NULL;
      else if (directive->kind == KILN_DIRECTIVE_IF)
        depth++;
      else if (directive->kind == KILN_DIRECTIVE_ENDIF && depth > 0)
        depth--;
      else if (directive->kind <= KILN_DIRECTIVE_ENDIF && depth == 0)
        blank (self, g_steal_pointer (&start), directive->start);
    }
}

static void
cut_lines (KilnCodeText *self)
{
  KilnCodeLine line = { self, self->source->first_line };

  for (line.text = self->source->text; *line.text != '\0'; line.number++)
    {
      gboolean stands_apart;

      line.code = self->code + (line.text - self->source->text);
      line.length = strcspn (line.text, "\n");
      stands_apart = kiln_code_line_is_blank (&line) || line.code[strspn (line.code, " \t")] == '#';

      line.paragraph += stands_apart;
      g_array_append_val (self->lines, line);
      line.paragraph += stands_apart || line.code[line.length - 1] == '\\';
      line.text += line.length + (line.text[line.length] == '\n');
    }
}

KilnCodeText *
kiln_code_text_new (const char *path, KilnSource *source)
{
  KilnCodeText *self = g_new (KilnCodeText, 1);

  *self = (KilnCodeText){ g_strdup (path), source, g_strdup (source->text),
                          g_array_new (FALSE, FALSE, sizeof (KilnCodeLine)) };
  blank_comments (self);
  blank_dead_groups (self);
  cut_lines (self);
  return self;
}

void
kiln_code_text_free (KilnCodeText *self)
{
  g_free (self->path);
  kiln_source_free (self->source);
  g_free (self->code);
  g_array_unref (self->lines);
  g_free (self);
}

void
kiln_code_texts_add_file (GPtrArray *texts, const char *path, GBytes *contents)
{
  g_autoptr (KilnSource) source = kiln_source_new_unwrapped (g_bytes_ref (contents));
  GPtrArray *literals = kiln_path_is_host (path) ? kiln_source_get_literals (source, path) : NULL;

  if (literals == NULL || literals->len == 0)
    {
      g_ptr_array_add (texts, kiln_code_text_new (path, g_steal_pointer (&source)));
      return;
    }

  for (guint i = 0; i < literals->len; i++)
    {
      const KilnLiteral *literal = literals->pdata[i];

      g_ptr_array_add (texts, kiln_code_text_new (path, kiln_source_new_for_excerpt (
                                                            literal->excerpt, &literal->flaw)));
    }
}

const KilnCodeLine *
kiln_code_text_get_line (const KilnCodeText *self, guint number)
{
  guint first = self->source->first_line;

  if (number < first || number - first >= self->lines->len)
    return NULL;
  return &g_array_index (self->lines, KilnCodeLine, number - first);
}

gboolean
kiln_code_line_is_blank (const KilnCodeLine *self)
{
  for (guint i = 0; i < self->length; i++)
    if (!g_ascii_isspace (self->code[i]))
      return FALSE;
  return TRUE;
}

void
kiln_code_line_place (const KilnCodeLine *self, guint column, KilnDiagnostic *diagnostic)
{
  KilnExcerpt *excerpt = self->owner->source->excerpt;
  KilnSpot spot = excerpt != NULL ? kiln_excerpt_locate (excerpt, self->number, MAX (column, 1))
                                  : (KilnSpot){ self->text, self->number, column };

  kiln_take_string (&diagnostic->file, g_strdup (self->owner->path));
  diagnostic->line = spot.line;
  diagnostic->column = column > 0 ? spot.column : 0;
  kiln_place_clear (&diagnostic->place);
  diagnostic->place = (KilnPlace){ g_strdup (self->owner->path), spot.line };
  kiln_diagnostic_set_source_line (diagnostic, spot.line_start, strcspn (spot.line_start, "\n"));
}
