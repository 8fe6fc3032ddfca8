#include "core/cook/kiln-frame.h"

#include <string.h>

#include "core/source/kiln-text.h"

typedef struct
{
  const char *name;
  guint offset; /* @offset is added to the file's own line number, modulo 2³². */
  guint mark;   /* The frame's marker macro has this value while the numbering is in force. */
} Numbering;

void
kiln_frame_init (KilnFrame *self,
                 KilnCookWriter *output,
                 const KilnFile *file,
                 KilnFrame *parent,
                 const KilnDirective *include)
{
  KilnLineMap *map = kiln_cook_writer_get_map (output);
  KilnInclusion inclusion = {
    kiln_line_map_intern (map, file->path),
    kiln_line_map_intern (map, file->name),
    parent != NULL ? parent->inclusion : KILN_NO_INCLUSION,
    .excerpt = file->source->excerpt,
  };

  if (parent != NULL)
    {
      kiln_directive_find_operand (include, &inclusion.parent_line);
      parent->in_step = FALSE;
      parent->n_detours++;
    }

  *self = (KilnFrame){
    .output = output,
    .file = file,
    .inclusion = kiln_line_map_add_inclusion (map, &inclusion),
    .depth = parent != NULL ? parent->depth + 1 : 0,
    .position = file->source->text,
    .line = file->source->first_line,
    .sure_name = inclusion.name,
    .numberings = g_array_sized_new (FALSE, FALSE, sizeof (Numbering), 1),
  };
  g_array_append_vals (self->numberings, &(Numbering){ inclusion.name }, 1);
}

void
kiln_frame_clear (KilnFrame *self)
{
  g_array_unref (self->numberings);
  g_free (self->name_macro);
}

static const Numbering *
get_latest_numbering (KilnFrame *self)
{
  return &g_array_index (self->numberings, Numbering, self->numberings->len - 1);
}

KilnSpan
kiln_frame_describe_line (KilnFrame *self, guint line)
{
  const Numbering *numbering = get_latest_numbering (self);

  return (KilnSpan){ KILN_SPAN_COPIED, self->inclusion, line, numbering->name,
                     line + numbering->offset };
}

static void
generate (KilnFrame *self, KilnSpanKind kind, guint line, const char *text)
{
  KilnSpan span = kiln_frame_describe_line (self, line);

  span.kind = kind;
  span.length = strlen (text);
  span.n_lines = kiln_text_count_lines (text, span.length);
  kiln_cook_writer_add (self->output, &span, text);
}

static void
spell_name (const char *name, GString *text)
{
  g_string_append_c (text, '"');
  for (const char *p = name; *p != '\0'; p++)
    if (g_ascii_iscntrl (*p))
      g_string_append_printf (text, "\\%03o", (guchar) *p);
    else if (*p == '"' || *p == '\\' || (*p == '?' && text->str[text->len - 1] == '?'))
      g_string_append_c (g_string_append_c (text, '\\'), *p);
    else
      g_string_append_c (text, *p);
  g_string_append (text, "\"\n");
}

/* Where a #line of the user's may or may not have been reached, the driver picks the number. */
static void
spell_choice_of_number (KilnFrame *self, guint line, GString *text)
{
  g_string_append (text, "#undef KILN_LINE\n");
  for (guint i = self->numberings->len; i-- > 0;)
    {
      const Numbering *numbering = &g_array_index (self->numberings, Numbering, i);

      if (i > 0)
        g_string_append_printf (text, "#%s KILN_NUMBERING_%u == %u\n",
                                i == self->numberings->len - 1 ? "if" : "elif", self->inclusion,
                                numbering->mark);
      g_string_append_printf (text, "%s#define KILN_LINE %u\n", i > 0 ? "" : "#else\n",
                              line + numbering->offset);
    }
  g_string_append (text, "#endif\n");
}

static void
number_next_line (KilnFrame *self, guint line)
{
  g_autoptr (GString) text = g_string_sized_new (64);

  if (self->name_macro != NULL)
    {
      g_string_append_printf (text, "#ifndef %s\n#define %s ", self->name_macro, self->name_macro);
      spell_name (self->sure_name, text);
      g_string_append (text, "#endif\n");
    }

  if (self->numberings->len > 1)
    {
      spell_choice_of_number (self, line, text);
      g_string_append (text, "#line KILN_LINE ");
    }
  else
    {
      g_string_append_printf (text, "#line %u ", line + get_latest_numbering (self)->offset);
    }

  if (self->name_macro != NULL)
    g_string_append_printf (text, "%s\n", self->name_macro);
  else
    spell_name (self->sure_name, text);

  generate (self, KILN_SPAN_NUMBERING, line, text->str);
  self->n_detours++;
}

static void
get_in_step (KilnFrame *self)
{
  if (!self->in_step)
    number_next_line (self, self->line);
  self->in_step = TRUE;
}

static void
copy_unnumbered (KilnFrame *self, const char *end, guint end_line)
{
  KilnSpan span = kiln_frame_describe_line (self, self->line);

  span.length = end - self->position;
  span.n_lines = end_line - self->line;
  kiln_cook_writer_add (self->output, &span, self->position);
  self->position = end;
  self->line = end_line;
}

static void
copy (KilnFrame *self, const char *end, guint end_line)
{
  if (end <= self->position)
    return;
  get_in_step (self);
  copy_unnumbered (self, end, end_line);
}

static void
copy_up_to (KilnFrame *self, const KilnDirective *directive)
{
  copy (self, directive->start, directive->line);
}

void
kiln_frame_copy_through (KilnFrame *self, const KilnDirective *directive)
{
  copy (self, directive->end, directive->line + directive->n_lines);
}

void
kiln_frame_copy_rest (KilnFrame *self)
{
  const KilnSource *source = self->file->source;

  copy (self, source->text + source->length, source->first_line + source->n_lines);
}

void
kiln_frame_copy_after_detour (KilnFrame *self, const KilnDirective *directive)
{
  copy_up_to (self, directive);
  copy_unnumbered (self, directive->end, directive->line + directive->n_lines);
  self->in_step = FALSE;
}

static void
move_past (KilnFrame *self, const KilnDirective *directive)
{
  self->position = directive->end;
  self->line = directive->line + directive->n_lines;
}

static void
keep_comments (KilnFrame *self, const KilnDirective *directive, const char *from)
{
  const char *start = from + strspn (from, " \t");
  const char *end = kiln_lexer_skip_blanks (start);

  if (end > start && kiln_lexer_skip_comment (start) > start)
    kiln_frame_insert (self, directive, "%.*s\n", (int) (end - start), start);
}

void
kiln_frame_drop (KilnFrame *self, const KilnDirective *directive)
{
  guint line;
  const char *operand = kiln_directive_find_operand (directive, &line);

  copy_up_to (self, directive);
  keep_comments (self, directive, directive->start);
  if (*operand == '"')
    keep_comments (self, directive, kiln_lexer_skip_literal (operand));
  else if (*operand == '<' && operand[strcspn (operand, ">\n")] == '>')
    keep_comments (self, directive, strchr (operand, '>') + 1);

  move_past (self, directive);
  self->in_step = FALSE;
  self->n_detours++;
}

void
kiln_frame_replace (KilnFrame *self, const KilnDirective *directive, const char *text)
{
  g_autoptr (GString) lines = g_string_new (text);

  copy_up_to (self, directive);
  if (directive->n_lines == 0)
    {
      kiln_frame_insert (self, directive, "%s\n", text);
      return;
    }

  for (guint i = 0; i < directive->n_lines; i++)
    g_string_append_c (lines, '\n');
  get_in_step (self);
  generate (self, KILN_SPAN_GENERATED, directive->line, lines->str);
  move_past (self, directive);
}

void
kiln_frame_insert (KilnFrame *self, const KilnDirective *directive, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  copy_up_to (self, directive);
  generate (self, KILN_SPAN_GENERATED, directive->line, text);
  self->in_step = FALSE;
  self->n_detours++;
}

void
kiln_frame_insert_numbered (KilnFrame *self, const KilnDirective *directive, const char *text)
{
  copy_up_to (self, directive);
  number_next_line (self, directive->line);
  kiln_frame_insert (self, directive, "%s\n", text);
}

/* Leaves a trace for the driver that a conditional #line was reached. Returns its mark. */
static guint
mark_numbering (KilnFrame *self, const KilnDirective *directive, const char *name)
{
  g_autoptr (GString) literal = g_string_new (NULL);
  guint mark = ++self->n_marked_numberings;

  kiln_frame_insert (self, directive, "#undef KILN_NUMBERING_%u\n#define KILN_NUMBERING_%u %u\n",
                     self->inclusion, self->inclusion, mark);
  if (name == NULL)
    return mark;

  if (self->name_macro == NULL)
    self->name_macro = g_strdup_printf ("KILN_FILE_%u_%u", self->inclusion, mark);
  spell_name (name, literal);
  kiln_frame_insert (self, directive, "#undef %s\n#define %s %s", self->name_macro,
                     self->name_macro, literal->str);
  return mark;
}

void
kiln_frame_renumber (KilnFrame *self,
                     KilnDirective *directive,
                     guint number,
                     const char *name,
                     gboolean is_conditional)
{
  guint next_line = directive->line + directive->n_lines;
  Numbering numbering = { get_latest_numbering (self)->name, number - next_line };

  if (name != NULL)
    numbering.name = kiln_line_map_intern (kiln_cook_writer_get_map (self->output), name);
  if (is_conditional)
    numbering.mark = mark_numbering (self, directive, name);

  /* A #line that gives both number and name needs none before it, so cooking a cooked source
   * changes nothing. */
  if (name != NULL && !is_conditional && self->position == directive->start &&
      kiln_directive_get_tokens (directive)->kind == KILN_TOKEN_NUMBER)
    self->in_step = TRUE;
  kiln_frame_copy_through (self, directive);

  if (!is_conditional && name != NULL)
    {
      self->sure_name = numbering.name;
      g_clear_pointer (&self->name_macro, g_free);
    }
  if (!is_conditional)
    g_array_set_size (self->numberings, 0);
  g_array_append_val (self->numberings, numbering);
}
