/* A pass walks over a program's directives. It only decides what to inline: the conditionals stay
 * in the text, and wherever a decision could be wrong on some device or under some options, a check
 * goes in that makes the driver say so. */

#include "config.h"

#include "core/cook/kiln-pass-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/kiln-paths.h"
#include "core/source/kiln-text.h"

#define MAX_LENGTH ((gsize) 128 << 20)
#define MAX_INCLUSIONS 250000
#define MAX_FAULTS 100
#define MAX_QUOTE_LENGTH 1024

/* Past these limits, and a multiple of the sources' size, staying right for all options costs too
 * much. */
#define PORTABLE_LENGTH ((gsize) 8 << 20)
#define PORTABLE_WORK (MAX_WORK / 4)

/* Work is counted in steps of some tens of nanoseconds. A fuzzer gets a low limit, since it would
 * spend all its time reaching the usual one. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#define MAX_WORK 20000
#else
#define MAX_WORK 40000000
#endif

static void
history_free (gpointer data)
{
  KilnHistory *history = data;

  g_free (history->once_macro);
  g_free (history->once_definition.tokens);
  g_free (history);
}

KilnHistory *
kiln_pass_get_history (KilnPass *self, const KilnFile *file)
{
  KilnHistory *history = g_hash_table_lookup (self->histories, file->source);

  if (history == NULL)
    {
      g_autofree char *name = g_path_get_basename (file->name);

      history = g_new0 (KilnHistory, 1);
      g_strcanon (name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
      history->once_macro =
          g_strdup_printf ("KILN_ONCE_%s_%u", name, g_hash_table_size (self->histories));
      history->once_definition.operand = history->once_macro;
      g_hash_table_insert (self->histories, file->source, history);

      self->source_length += file->source->length;
      self->source_directives += file->source->directives->len;
    }
  return history;
}

static void
add_once (GPtrArray *files, const KilnFile *file)
{
  if (!g_ptr_array_find (files, file, NULL))
    g_ptr_array_add (files, (gpointer) file);
}

/* Tells whether @file must stay out of the text, and takes note if so. */
gboolean
kiln_pass_withhold (KilnPass *self, const KilnFile *file)
{
  if (!self->cook->withholds || file->sharing != KILN_SHARING_PRIVATE)
    return FALSE;

  add_once (self->withheld, file);
  kiln_cook_writer_assume (self->output,
                           "no file is needed that was left out as it may be private");
  return TRUE;
}

static KilnDiagnostic *
add_fault (KilnVisit *visit, const char *position, const char *message)
{
  const KilnSource *source = visit->frame.file->source;
  const char *line_end_before = memrchr (source->text, '\n', position - source->text);
  const char *start = line_end_before != NULL ? line_end_before + 1 : source->text;
  KilnSpan line = kiln_frame_describe_line (&visit->frame, kiln_source_find_line (source, start));
  KilnDiagnostic *fault = kiln_diagnostic_new (KILN_SEVERITY_ERROR, message);
  guint column = position - start + 1;

  kiln_line_map_place (kiln_cook_writer_get_map (visit->pass->output), &line, column, start,
                       MIN (strcspn (start, "\n"), MAX (column, MAX_QUOTE_LENGTH)), fault);
  g_ptr_array_add (visit->pass->faults, fault);
  visit->pass->stopped |= visit->pass->faults->len >= MAX_FAULTS;
  return fault;
}

/* Returns the fault, which belongs to the pass. */
KilnDiagnostic *
kiln_pass_refuse (KilnVisit *visit, const KilnDirective *directive, const char *message)
{
  guint line;

  return add_fault (visit, kiln_directive_find_operand (directive, &line), message);
}

static void
check_limits (KilnVisit *visit, const KilnDirective *directive)
{
  KilnPass *self = visit->pass;
  gsize length = kiln_cook_writer_get_length (self->output);
  const char *excess = NULL;

  if (length > MAX_LENGTH)
    excess = _ ("The cooked source would be larger than 128 MiB");
  else if (self->n_inclusions > MAX_INCLUSIONS)
    excess = _ ("Headers are included more than 250,000 times; does each have an include guard?");
  else if (self->work > MAX_WORK)
    excess = _ ("The includes and macros of this program expand to too much to be cooked");

  if (!self->cook->options_are_final &&
      (excess != NULL || length > PORTABLE_LENGTH + 4 * self->source_length ||
       self->work > PORTABLE_WORK + 256 * self->source_directives))
    self->cook->options_are_final = self->must_rerun = self->stopped = TRUE;
  else if (excess != NULL)
    kiln_pass_refuse (visit, directive, excess);

  self->stopped |= excess != NULL || g_cancellable_is_cancelled (self->cook->cancellable);
}

static gboolean
has_header (gpointer data, const char *header, gboolean next)
{
  KilnVisit *visit = data;

  return kiln_finder_find (visit->pass->cook->finder, header, visit->frame.file, next) != NULL;
}

GPtrArray *
kiln_pass_expand (KilnVisit *visit,
                  const KilnDirective *directive,
                  const KilnToken *tokens,
                  KilnExpandMode mode)
{
  KilnSite site = {
    visit->pass->macros, visit->frame.file->path, 0, &visit->pass->work, has_header, visit
  };

  if (mode == KILN_EXPAND_VALUE || (directive->n_lines == 1 && !visit->has_line_directive))
    site.line = kiln_frame_describe_line (&visit->frame, directive->line).named_line;
  return kiln_expand (&site, tokens, mode);
}

static void
change_macro (KilnVisit *visit, KilnDirective *directive)
{
  KilnPass *self = visit->pass;
  guint serial = 0;

  if (directive->name == NULL || kiln_pass_is_off (visit))
    return;

  if (directive->kind == KILN_DIRECTIVE_PUSH_MACRO)
    kiln_macros_push (self->macros, directive->name);
  else if (directive->kind == KILN_DIRECTIVE_POP_MACRO)
    kiln_macros_pop (self->macros, directive->name);
  else
    serial = kiln_macros_set (self->macros, directive->name,
                              directive->kind == KILN_DIRECTIVE_DEFINE ? directive : NULL);

  self->a_macro_has_include |= directive->mentions_has_include;
  kiln_pass_mark_macro (visit, directive, serial);
}

static void
follow_line_directive (KilnVisit *visit, KilnDirective *directive)
{
  KilnPass *self = visit->pass;
  KilnCondition reach = kiln_macros_get_reach (self->macros);
  gboolean may_be_rewritten = visit->frame.file->source->needs_rewriting ||
                              self->a_macro_has_include ||
                              g_hash_table_size (self->cook->marked_macros) > 0;
  g_autoptr (GPtrArray) expansions = NULL;
  g_autofree char *name = NULL;
  const KilnExpansion *expansion;
  const KilnToken *tokens;
  guint number;

  if (reach == KILN_NEVER)
    return;

  visit->has_line_directive = TRUE;

  expansions =
      kiln_pass_expand (visit, directive, kiln_directive_get_tokens (directive), KILN_EXPAND_VALUE);
  expansion = g_ptr_array_index (expansions, 0);
  tokens = expansion->tokens;
  for (guint i = 0; may_be_rewritten && i < expansion->choices->len; i++)
    if (expansions->len > 1 || g_array_index (expansion->choices, KilnChoice, i).assumed)
      kiln_cook_writer_assume (
          self->output, "the macros in #line directives are as this cook's options left them");

  /* The driver will report a malformed #line. */
  if (tokens == NULL || !kiln_tokens_read_position (tokens, &number, &name))
    return;

  /* __FILE__ expands to a path, which must stay out of the text. */
  if (g_strcmp0 (name, visit->frame.file->path) == 0 &&
      !g_str_equal (kiln_directive_get_tokens (directive)[1].text, tokens[1].text))
    g_clear_pointer (&name, g_free);

  kiln_frame_renumber (&visit->frame, directive, number, name,
                       may_be_rewritten && reach != visit->reach);
}

static void
follow_directive (KilnVisit *visit, KilnDirective *directive)
{
  switch (directive->kind)
    {
    case KILN_DIRECTIVE_IF:
      kiln_pass_open_group (visit, directive);
      break;

    case KILN_DIRECTIVE_ELIF:
    case KILN_DIRECTIVE_ELSE:
      kiln_pass_continue_group (visit, directive);
      break;

    case KILN_DIRECTIVE_ENDIF:
      kiln_pass_close_group (visit, directive);
      break;

    case KILN_DIRECTIVE_INCLUDE:
    case KILN_DIRECTIVE_INCLUDE_NEXT:
    case KILN_DIRECTIVE_IMPORT:
      kiln_pass_include (visit, directive);
      break;

    case KILN_DIRECTIVE_LINE:
      follow_line_directive (visit, directive);
      break;

    case KILN_DIRECTIVE_ONCE:
      kiln_pass_mark_once (visit, directive);
      break;

    default:
      change_macro (visit, directive);
    }
}

static void
walk (KilnVisit *visit)
{
  KilnPass *self = visit->pass;
  KilnSource *source = visit->frame.file->source;

  if (source->uses_include_level)
    kiln_cook_writer_assume (self->output,
                             "nothing depends on __INCLUDE_LEVEL__, which is 0 throughout");
  if (source->hides_once_in_macro)
    kiln_cook_writer_assume (self->output,
                             "no header depends on a _Pragma (\"once\") that comes out of a macro");

  for (guint i = 0; i < source->directives->len && !self->stopped; i++)
    {
      KilnDirective *directive = kiln_source_get_directive (source, i);

      self->work += 2;
      if (directive->inert_length > 0 && !self->a_macro_has_include)
        {
          i += directive->inert_length;
          continue;
        }

      follow_directive (visit, directive);
      if (!self->stopped)
        check_limits (visit, directive);
    }

  kiln_frame_copy_rest (&visit->frame);
  for (guint i = 0; i < visit->groups->len; i++)
    kiln_macros_leave (self->macros);
}

static void
note_sharing (KilnPass *self, const KilnFile *file)
{
  if (file->sharing != KILN_SHARING_INSIDE)
    add_once (self->outside, file);
  self->cook->has_private |= file->sharing == KILN_SHARING_PRIVATE;
}

void
kiln_pass_inline (KilnPass *self, const KilnFile *file, KilnVisit *parent, KilnDirective *include)
{
  g_autoptr (GArray) groups = g_array_new (FALSE, FALSE, sizeof (KilnGroup));
  KilnVisit visit = { self, .groups = groups, .reach = kiln_macros_get_reach (self->macros) };
  const KilnSource *source = file->source;

  note_sharing (self, file);
  self->n_inclusions++;
  self->work += 64;
  kiln_pass_get_history (self, file);
  kiln_frame_init (&visit.frame, self->output, file, parent != NULL ? &parent->frame : NULL,
                   include);

  if (source->is_refused || (source->flaw != NULL && !file->is_entry))
    add_fault (&visit, source->flaw_position, source->flaw);
  else
    walk (&visit);
  kiln_frame_clear (&visit.frame);
}

static void
inline_program (KilnPass *self)
{
  const KilnOptions *options = self->cook->options;
  const KilnEntries *entries = self->cook->entries;

  for (guint i = 0; i < entries->files->len; i++)
    if (!kiln_pass_withhold (self, entries->files->pdata[i]))
      note_sharing (self, entries->files->pdata[i]);
  if (self->withheld->len > 0)
    {
      g_ptr_array_add (
          self->faults,
          kiln_diagnostic_new (
              KILN_SEVERITY_ERROR,
              _ ("The entry file lies outside the project and may be private, so nothing is left to share")));
      return;
    }

  for (guint i = 0; i < kiln_options_get_length (options); i++)
    {
      const KilnOption *option = kiln_options_get (options, i);

      if (option->kind == KILN_OPTION_DEFINE && strstr (option->value, "__has_include") != NULL)
        kiln_cook_writer_assume (self->output,
                                 "no -D option asks __has_include about a header that is inlined");
      if (option->kind == KILN_OPTION_INCLUDE_FILE)
        kiln_pass_include_first (self, option->value);
    }

  for (guint i = 0; i < entries->parts->len && (i == 0 || !self->stopped); i++)
    kiln_pass_inline (self, &g_array_index (entries->parts, KilnFile, i), NULL, NULL);
}

/* The user is shown where a symlink leads, since that is the file whose text is at stake. */
static GStrv
list_targets (GPtrArray *files)
{
  GPtrArray *targets = g_ptr_array_new ();

  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *target = kiln_path_follow (((const KilnFile *) files->pdata[i])->path);

      if (!g_ptr_array_find_with_equal_func (targets, target, g_str_equal, NULL))
        g_ptr_array_add (targets, g_steal_pointer (&target));
    }
  g_ptr_array_add (targets, NULL);
  return (GStrv) g_ptr_array_free (targets, FALSE);
}

KilnCooked *
kiln_pass_run (KilnCook *cook)
{
  KilnPass self = { cook };
  g_autoptr (KilnLogic) logic = kiln_logic_new (&self.work);
  g_autoptr (KilnMacros) macros = kiln_macros_new (logic, cook->options, cook->options_are_final);
  g_autoptr (KilnCookWriter) output = kiln_cook_writer_new ();
  g_autoptr (GPtrArray) faults = kiln_diagnostic_array_new ();
  g_autoptr (GHashTable) failures = g_hash_table_new_full (
      g_str_hash, g_str_equal, g_free, (GDestroyNotify) kiln_include_failure_free);
  g_autoptr (GHashTable) histories = g_hash_table_new_full (NULL, NULL, NULL, history_free);
  g_autoptr (GPtrArray) outside = g_ptr_array_new ();
  g_autoptr (GPtrArray) withheld = g_ptr_array_new ();
  KilnCooked *cooked;
  KilnLineMap *map;
  GBytes *text;

  self = (KilnPass){ cook, logic, macros, output, faults, failures, histories, outside, withheld };
  cook->has_private = FALSE;
  inline_program (&self);
  if ((self.must_rerun && (faults->len == 0 || !self.stopped)) ||
      g_cancellable_is_cancelled (cook->cancellable))
    return NULL;

  /* What a refused cook got through is of no use, and can be huge. */
  if (self.stopped)
    {
      kiln_cook_writer_free (output);
      output = kiln_cook_writer_new ();
    }

  text = kiln_cook_writer_finish (output, &map);
  cooked = kiln_cooked_new (text, map, kiln_finder_dup_paths (cook->finder),
                            g_steal_pointer (&faults), g_steal_pointer (&failures));
  kiln_cooked_take_outside_paths (cooked, list_targets (outside), list_targets (withheld));
  return cooked;
}
