/* This file replaces each #include with its header, with nothing, or with an #error for the driver
 * to reach. */

#include "config.h"

#include "core/cook/kiln-pass-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/source/kiln-text.h"

#define MAX_DEPTH 200
#define WITHHELD_REASON                                                                            \
  "was left out, as it lies outside the project; cook again with --allow-outside"

/* Returns a form of @text that is safe in a string literal and in a comment, and is the same
 * wherever the project lies. */
static char *
make_harmless (KilnPass *self, const char *text)
{
  g_autofree char *valid = kiln_text_for_display (text, strlen (text));
  g_autofree char *root = g_strconcat (self->cook->root, "/", NULL);
  GString *harmless = g_string_new (valid);

  g_string_replace (harmless, root, "", 0);
  g_strdelimit (harmless->str, "\"", '\'');
  g_strdelimit (harmless->str, "\\", '/');
  g_strdelimit (harmless->str, "*?\n\r", '_');
  return g_string_free (harmless, FALSE);
}

/* @reason is for the cooked text, so it is not translated. */
static char *
spell_error (KilnPass *self, const char *subject, const char *reason)
{
  g_autofree char *harmless = make_harmless (self, subject);

  return g_strdup_printf ("#error \"" KILN_ERROR_MARK "%s %s\"", harmless, reason);
}

/* Fails the cook if the directive is always reached, and else leaves that to the driver. It takes
 * @failure, which is what Kiln's user is told in either case. */
static void
fail (KilnVisit *visit,
      KilnDirective *directive,
      const char *subject,
      const char *reason,
      KilnIncludeFailure *failure)
{
  KilnPass *self = visit->pass;
  g_autofree char *error = spell_error (self, subject, reason);

  if (kiln_macros_get_reach (self->macros) == KILN_ALWAYS)
    {
      char *folder = NULL;
      g_autofree char *explanation = kiln_include_failure_explain (failure, &folder);

      kiln_pass_refuse (visit, directive, explanation)->header_folder = folder;
    }
  kiln_frame_insert_numbered (&visit->frame, directive, error);

  self->work += 128;
  g_hash_table_insert (
      self->failures,
      kiln_cooked_make_failure_key (visit->frame.file->path, directive->line, strchr (error, '"')),
      failure);
}

/* "#ifndef N, #define N 4" is a default, and "#ifndef cl_khr_fp64" a question to the device. */
static gboolean
is_plain_guard (KilnSource *source)
{
  const KilnToken *body = kiln_directive_get_tokens (source->guard) + 1;
  g_autofree char *name = NULL;

  if (body->kind != KILN_TOKEN_END &&
      !(kiln_token_is (body, "1") && body[1].kind == KILN_TOKEN_END))
    return FALSE;
  if (source->directives->len == 3)
    return FALSE;

  name = g_ascii_strup (source->guard->name, -1);
  return g_str_has_suffix (name, "_H") ||
         !(g_str_has_prefix (name, "CL_") || g_str_has_prefix (name, "__OPENCL_"));
}

static gboolean
is_surely_defined (KilnPass *self, const char *name)
{
  return kiln_logic_and_not (self->logic, kiln_macros_get_reach (self->macros),
                             kiln_macros_is_defined (self->macros, name)) == KILN_NEVER;
}

/* Returns the macro that, by being defined, makes an #include of @file do nothing here. Returns
 * NULL if there is none. */
static const char *
find_reason_to_skip (KilnPass *self, const KilnFile *file)
{
  KilnHistory *history = kiln_pass_get_history (self, file);
  KilnSource *source = file->source;

  kiln_macros_assume_guard (self->macros, history->once_macro);
  if (source->guard != NULL && is_plain_guard (source))
    kiln_macros_assume_guard (self->macros, source->guard->name);

  if (history->may_be_once)
    return is_surely_defined (self, history->once_macro) ? history->once_macro : NULL;
  if (source->guard != NULL && !source->has_once && is_surely_defined (self, source->guard->name))
    return source->guard->name;
  return NULL;
}

static void
note_left_out (KilnPass *self)
{
  kiln_cook_writer_assume (self->output, "no option defines an include guard");
  if (self->cook->options_are_final)
    kiln_cook_writer_assume (
        self->output,
        "the options are those of this cook: to stay small, it leaves out the headers that they do not reach");
}

static void
skip_file (KilnVisit *visit, KilnDirective *directive, const KilnFile *file, const char *guard)
{
  KilnPass *self = visit->pass;
  KilnHistory *history = kiln_pass_get_history (self, file);
  gboolean is_once = guard == history->once_macro;
  g_autofree char *name = make_harmless (self, file->name);
  g_autofree char *error = NULL;

  /* If the way here has passed an #include of the file, no assumption is needed. */
  if (kiln_macros_is_inside (self->macros, history->included_in) &&
      (is_once ? kiln_source_get_directive (file->source, 0)->kind == KILN_DIRECTIVE_ONCE
               : !kiln_macros_was_undefined (self->macros, guard)))
    {
      kiln_frame_insert (&visit->frame, directive, "/* %s is above. */\n", name);
      return;
    }

  note_left_out (self);
  error = spell_error (self, file->name,
                       "was left out here, as it was inlined above; cook again with these options");
  kiln_frame_insert (&visit->frame, directive, "#ifndef %s\n", guard);
  kiln_frame_insert_numbered (&visit->frame, directive, error);
  kiln_frame_insert (&visit->frame, directive, "#endif\n");
  history->included_in = kiln_macros_get_scope (self->macros);
}

void
kiln_pass_mark_once (KilnVisit *visit, KilnDirective *directive)
{
  KilnHistory *history = kiln_pass_get_history (visit->pass, visit->frame.file);
  g_autofree char *text = g_strconcat ("#define ", history->once_macro, NULL);

  /* Compilers ignore "#pragma once" in the file that they are given. */
  if (visit->frame.file->is_entry)
    return;

  history->may_be_once = TRUE;
  kiln_macros_set (visit->pass->macros, history->once_macro, &history->once_definition);
  kiln_frame_replace (&visit->frame, directive, text);
}

static void
inline_file (KilnVisit *visit, KilnDirective *directive, const KilnFile *file)
{
  KilnPass *self = visit->pass;
  KilnHistory *history = kiln_pass_get_history (self, file);
  gboolean may_be_repeat = history->may_be_once;

  history->included_in = kiln_macros_get_scope (self->macros);
  if (may_be_repeat)
    {
      kiln_frame_insert (&visit->frame, directive, "#ifndef %s\n", history->once_macro);
      kiln_macros_enter (
          self->macros,
          kiln_logic_and_not (self->logic, kiln_macros_get_reach (self->macros),
                              kiln_macros_is_defined (self->macros, history->once_macro)));
    }

  kiln_pass_inline (self, file, visit, directive);

  if (may_be_repeat)
    {
      kiln_macros_leave (self->macros);
      kiln_frame_insert (&visit->frame, directive, "#endif\n");
    }
}

/* A text that was joined from several files looks for a header beside the one that names it. */
static const KilnFile *
find_includer (KilnVisit *visit, const KilnDirective *directive)
{
  KilnExcerpt *excerpt = visit->frame.file->source->excerpt;
  const char *path =
      excerpt != NULL ? kiln_excerpt_locate (excerpt, directive->line, G_MAXINT).path : NULL;

  return path != NULL ? kiln_finder_open (visit->pass->cook->finder, path) : visit->frame.file;
}

static void
include_header (KilnVisit *visit, KilnDirective *directive, const char *header)
{
  KilnPass *self = visit->pass;
  KilnFinder *finder = self->cook->finder;
  gboolean next = directive->kind == KILN_DIRECTIVE_INCLUDE_NEXT;
  gboolean always = kiln_macros_get_reach (self->macros) == KILN_ALWAYS;
  const KilnFile *includer = find_includer (visit, directive);
  const KilnFile *file = kiln_finder_find (finder, header, includer, next);
  g_autofree char *explanation = NULL;
  const char *guard;

  if (file == NULL)
    {
      fail (visit, directive, header, "file not found",
            kiln_finder_describe_failure (finder, header, includer, next));
    }
  else if (kiln_pass_withhold (self, file))
    {
      g_autofree char *error = spell_error (self, header, WITHHELD_REASON);

      self->work += 128;
      kiln_frame_insert_numbered (&visit->frame, directive, error);
    }
  else if (file->source == NULL)
    {
      fail (visit, directive, header, "cannot be read",
            kiln_include_failure_new (file->error->message));
    }
  else if (file->source->flaw != NULL && !always)
    {
      const char *text = file->source->text;

      self->work += (file->source->flaw_position - text) / 64;
      explanation = g_strdup_printf (
          "%s:%u: %s", file->name,
          kiln_source_find_line (file->source, file->source->flaw_position), file->source->flaw);
      fail (visit, directive, header, "is binary, or leaves a comment or an #if open",
            kiln_include_failure_new (explanation));
    }
  else if ((guard = find_reason_to_skip (self, file)) != NULL)
    {
      skip_file (visit, directive, file, guard);
    }
  else if (visit->frame.depth >= MAX_DEPTH)
    {
      explanation = g_strdup_printf (
          _ ("Includes are nested more than %d deep; does %s include itself without an include guard?"),
          MAX_DEPTH, file->name);
      fail (visit, directive, header, "is nested too deeply",
            kiln_include_failure_new (explanation));
      self->stopped |= always;
    }
  else
    {
      inline_file (visit, directive, file);
    }
}

/* Inlines each header that the macros can name, under a check that they do. */
static void
include_computed (KilnVisit *visit, KilnDirective *directive)
{
  KilnPass *self = visit->pass;
  g_autoptr (GPtrArray) expansions =
      kiln_pass_expand (visit, directive, kiln_directive_get_tokens (directive), KILN_EXPAND_VALUE);
  g_autofree char *operand = kiln_tokens_spell (kiln_directive_get_tokens (directive));
  g_autofree char *explanation = g_strdup_printf (
      _ ("“#include %s” does not give \"FILE\" or <FILE>; is a -D option missing?"), operand);
  g_autofree char *error = NULL;
  guint n_branches = 0;

  for (guint i = 0; i < expansions->len && !self->stopped; i++)
    {
      const KilnExpansion *expansion = g_ptr_array_index (expansions, i);
      g_autofree char *header = kiln_tokens_dup_header (expansion->tokens);
      g_autofree char *check = NULL;

      if (header == NULL || expansion->when == KILN_NEVER)
        continue;

      check = kiln_pass_spell_check (self, expansion);
      if (check == NULL)
        {
          include_header (visit, directive, header);
          return;
        }

      kiln_frame_insert (&visit->frame, directive, "#%s %s\n", n_branches++ == 0 ? "if" : "elif",
                         check);
      kiln_macros_enter (self->macros, expansion->when);
      include_header (visit, directive, header);
      kiln_macros_leave (self->macros);
    }

  if (n_branches == 0)
    {
      kiln_cook_writer_assume (
          self->output,
          "no #include is reached whose macros name no header under this cook's options");
      fail (visit, directive, operand,
            "named no header when this was cooked; cook again with these options",
            kiln_include_failure_new (explanation));
      return;
    }

  error = spell_error (self, operand,
                       "is not what it was when this was cooked; cook again with these options");
  kiln_frame_insert (&visit->frame, directive, "#else\n");
  kiln_frame_insert_numbered (&visit->frame, directive, error);
  kiln_frame_insert (&visit->frame, directive, "#endif\n");
}

static void
leave_out (KilnVisit *visit, KilnDirective *directive)
{
  g_autofree char *operand = kiln_tokens_spell (kiln_directive_get_tokens (directive));
  g_autofree char *harmless = NULL;
  g_autofree char *text = NULL;

  if (kiln_pass_is_off (visit))
    {
      text = g_strdup_printf ("/* %s is not needed. */",
                              harmless = make_harmless (visit->pass, operand));
    }
  else
    {
      note_left_out (visit->pass);
      text = spell_error (
          visit->pass, operand,
          "was left out here, as it seemed out of reach; cook again with these options");
    }
  kiln_frame_replace (&visit->frame, directive, text);
}

void
kiln_pass_include (KilnVisit *visit, KilnDirective *directive)
{
  g_autofree char *header = NULL;

  if (kiln_macros_get_reach (visit->pass->macros) == KILN_NEVER)
    {
      leave_out (visit, directive);
      return;
    }

  kiln_frame_drop (&visit->frame, directive);
  header = kiln_tokens_dup_header (kiln_directive_get_tokens (directive));
  if (directive->kind == KILN_DIRECTIVE_IMPORT)
    fail (visit, directive, "#import", "cannot be cooked",
          kiln_include_failure_new (_ ("#import is Objective-C; use #include and “#pragma once”")));
  else if (header != NULL)
    include_header (visit, directive, header);
  else
    include_computed (visit, directive);
}

void
kiln_pass_include_first (KilnPass *self, const char *name)
{
  g_autofree char *header = g_strconcat ("\"", name, "\"", NULL);
  const KilnFile *file = kiln_finder_find (self->cook->finder, header, NULL, FALSE);
  g_autoptr (KilnIncludeFailure) failure = NULL;
  g_autofree char *explanation = NULL;
  g_autofree char *message = NULL;

  if (file != NULL && kiln_pass_withhold (self, file))
    {
      message = spell_error (self, file->name, WITHHELD_REASON);
      kiln_cook_writer_prepend (self->output, message);
      return;
    }

  if (file != NULL && file->source != NULL)
    {
      KilnHistory *history = kiln_pass_get_history (self, file);

      /* A guard is in the text, and works by itself; "#pragma once" is not. */
      if (find_reason_to_skip (self, file) != history->once_macro)
        {
          history->included_in = kiln_macros_get_scope (self->macros);
          kiln_pass_inline (self, file, NULL, NULL);
        }
      return;
    }

  failure = file != NULL ? kiln_include_failure_new (file->error->message)
                         : kiln_finder_describe_failure (self->cook->finder, header, NULL, FALSE);
  explanation = kiln_include_failure_explain (failure, NULL);
  message = g_strconcat ("-include: ", explanation, NULL);
  g_ptr_array_add (self->faults, kiln_diagnostic_new (KILN_SEVERITY_ERROR, message));
}
