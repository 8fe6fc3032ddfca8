#include "config.h"

#include "cli/commands/kiln-trace-choice.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/kiln-paths.h"
#include "core/kiln-regex.h"
#include "core/run/kiln-arithmetic.h"
#include "core/trace/kiln-trace-expression.h"
#include "core/trace/kiln-trace-moves.h"

#define DEFAULT_MAX_STEPS 10000
#define DEFAULT_MAX_LINES 2000

G_GNUC_PRINTF (2, 3)
static gboolean
refuse (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (
      error, g_error_new_valist (G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, format, arguments));
  va_end (arguments);
  return FALSE;
}

/* Returns the file or "", the line, and the condition or "", at the indices 1 to 3. */
static GStrv
split_breakpoint (const char *text, GError **error)
{
  g_autoptr (GRegex) syntax =
      kiln_regex_new ("^(?:|(.+?):)([1-9][0-9]{0,8})(?:\\s+if\\b\\s*(\\S.*))?\\s*()$", 0);
  g_auto (GStrv) parts = g_utf8_validate (text, -1, NULL) ? g_regex_split (syntax, text, 0) : NULL;

  if (parts != NULL && g_strv_length (parts) > 4)
    return g_steal_pointer (&parts);
  refuse (error, _ ("“%s” is not a breakpoint. Write it as 12, blur.h:12 or “12 if i == 3”."),
          text);
  return NULL;
}

gboolean
kiln_trace_request_read (KilnTraceRequest *request, const KilnCliTrace *flags, GError **error)
{
  g_autoptr (KilnOptions) macros = kiln_options_new ();
  guint64 round = 0;

  *request = (KilnTraceRequest){ .launch.step = flags->step,
                                 .cell = (char *) flags->writer,
                                 .runs_earlier_groups = flags->earlier_groups,
                                 .limit = (guint64) flags->limit << 20 };
  if ((flags->item != NULL || flags->step > 0 || flags->round != NULL) + (flags->writer != NULL) +
          (flags->finding > 0) >
      1)
    return refuse (error,
                   _ ("--writer and --finding each choose the launch and the work-item, so "
                      "they go neither with each other nor with --item, --in-step or --in-round."));
  if (request->limit > KILN_MAX_TRACE_LIMIT)
    return refuse (error, _ ("A record can have at most %u MiB."),
                   (guint) (KILN_MAX_TRACE_LIMIT >> 20));
  if (flags->round != NULL &&
      !g_ascii_string_to_unsigned (flags->round, 10, 0, G_MAXUINT, &round, NULL))
    return refuse (error, _ ("“%s” is not a round. Rounds count from 0."), flags->round);
  request->launch.rounds = round;

  for (guint i = 0; i < flags->breakpoints->len; i++)
    {
      g_auto (GStrv) parts = split_breakpoint (flags->breakpoints->pdata[i], error);

      if (parts == NULL)
        return FALSE;
    }

  if (flags->item != NULL && (request->n_coordinates = kiln_arithmetic_read_offsets (
                                  flags->item, macros, request->item, NULL)) == 0)
    return refuse (error,
                   _ ("“%s” is not a work-item. Write its global ID as “5”, “5,2” or “5,2,0”."),
                   flags->item);
  return TRUE;
}

char *
kiln_trace_describe_misuse (const KilnCliArguments *arguments)
{
  g_autoptr (GError) error = NULL;
  KilnTraceRequest request;

  return kiln_trace_request_read (&request, &arguments->trace, &error) ? NULL
                                                                       : g_strdup (error->message);
}

/* A file is named by its path, or else by the end of that. Without a name it is the kernel's. */
static const char *
find_file (const KilnTrace *trace, const KilnTraceStep *first, const char *name, GError **error)
{
  g_autofree char *path = kiln_path_resolve (name, NULL);
  g_autofree char *ending = g_strconcat ("/", name, NULL);
  const char *found = NULL;
  guint count = 0;

  if (*name == '\0')
    return kiln_trace_get_line (trace, first)->place.path;

  for (const char *const *each = kiln_cooked_get_paths (trace->cooked); *each != NULL; each++)
    if (g_str_equal (*each, path))
      return *each;
    else if (g_str_has_suffix (*each, ending) && count++ == 0)
      found = *each;

  if (count != 1)
    refuse (error,
            count == 0 ? _ ("The program has no file “%s”.")
                       : _ ("The program has several files “%s”, so give more of the path."),
            name);
  return count == 1 ? found : NULL;
}

static gboolean
add_hits (KilnTraceReport *report, const GPtrArray *texts, GPtrArray *notes, GError **error)
{
  const KilnTrace *trace = report->tracing->trace;
  const KilnTraceItem *item = &trace->items[report->tracing->item];
  g_autoptr (GPtrArray) words = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  g_autofree KilnBreakpoint *breakpoints = g_new (KilnBreakpoint, texts->len);
  g_autoptr (GError) cause = NULL;

  for (guint i = 0; i < texts->len && cause == NULL; i++)
    {
      GStrv parts = split_breakpoint (texts->pdata[i], NULL);
      KilnBreakpoint *breakpoint = &breakpoints[i];

      g_ptr_array_add (words, parts);
      *breakpoint = (KilnBreakpoint){ find_file (trace, item->steps, parts[1], &cause),
                                      g_ascii_strtoull (parts[2], NULL, 10),
                                      *parts[3] != '\0' ? parts[3] : NULL };
      if (cause == NULL && !kiln_trace_hits (trace, item->steps, breakpoint, 1, &cause) &&
          kiln_trace_continue (trace, item->steps, KILN_FORWARDS, breakpoint, 1, &cause) == NULL)
        g_ptr_array_add (notes,
                         g_strdup_printf (_ ("The work-item never hits the breakpoint “%s”."),
                                          (const char *) texts->pdata[i]));
    }

  for (guint i = 0; i < item->n_steps && cause == NULL; i++)
    if (kiln_trace_hits (trace, &item->steps[i], breakpoints, texts->len, &cause))
      g_ptr_array_add (report->steps, &item->steps[i]);
  return cause == NULL || refuse (error, "--break: %s", cause->message);
}

/* The start and the end tell most, above all of a loop that never ends. */
static void
shorten (KilnTraceReport *report, guint most)
{
  if (report->steps->len <= most)
    return;
  report->n_left_out = report->steps->len - most;
  report->gap = most / 2;
  g_ptr_array_remove_range (report->steps, report->gap, report->n_left_out);
}

static gboolean
check_expressions (const KilnTraceReport *report, const KilnTraceStep *step, GError **error)
{
  const KilnTrace *trace = report->tracing->trace;
  g_autoptr (GError) cause = NULL;
  KilnTraceValue value;

  for (guint i = 0; i < report->expressions->len; i++)
    if (!kiln_trace_evaluate (trace, step, step->time, report->expressions->pdata[i], &value,
                              &cause))
      return refuse (error, "--print: %s", cause->message);
  for (guint i = 0; i < report->across->len && cause == NULL; i++)
    g_free (kiln_trace_evaluate_across (trace, step, report->across->pdata[i], &cause));
  return cause == NULL || refuse (error, "--across: %s", cause->message);
}

gboolean
kiln_trace_report_choose (KilnTraceReport *report,
                          const KilnCliArguments *arguments,
                          GPtrArray *notes,
                          GError **error)
{
  const KilnCliTrace *flags = &arguments->trace;
  const KilnTraceItem *item = &report->tracing->trace->items[report->tracing->item];
  gboolean is_text = arguments->format == KILN_FORMAT_TEXT;
  gboolean has_focus = flags->writer != NULL || flags->finding > 0;

  report->expressions = flags->expressions;
  report->across = flags->across;
  report->tells_barriers = flags->barriers;
  report->are_stops =
      flags->breakpoints->len + flags->across->len > 0 || has_focus || flags->barriers;
  if (item->n_steps == 0)
    return TRUE;

  if (flags->breakpoints->len > 0 && !add_hits (report, flags->breakpoints, notes, error))
    return FALSE;
  if (flags->breakpoints->len == 0 && report->are_stops)
    g_ptr_array_add (report->steps, (gpointer) (has_focus ? report->tracing->focus
                                                          : &item->steps[item->n_steps - 1]));
  for (guint i = 0; i < item->n_steps && !report->are_stops; i++)
    if (is_text || !item->steps[i].is_resumed)
      g_ptr_array_add (report->steps, &item->steps[i]);
  shorten (report, flags->max_steps > 0 ? flags->max_steps
                   : is_text            ? DEFAULT_MAX_LINES
                                        : DEFAULT_MAX_STEPS);

  for (guint i = 0; i < report->steps->len; i++)
    if (!check_expressions (report, report->steps->pdata[i], error))
      return FALSE;
  return TRUE;
}
