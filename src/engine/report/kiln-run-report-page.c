/* This file writes the report.md of a report on a run. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/kiln-paths.h"
#include "core/options/kiln-objects.h"
#include "core/run/kiln-arithmetic.h"
#include "engine/devices/kiln-device-private.h"
#include "engine/processes/kiln-crash.h"
#include "engine/report/kiln-markdown.h"
#include "engine/report/kiln-run-report-private.h"

typedef struct
{
  const char *phrase;
  const char *headline; /* In @headline, %s stands for the device. */
} Wording;

static const Wording *
find_wording (const KilnStanding *standing)
{
  static const Wording disagrees = { N_ ("the result differs from that of another device"),
                                     N_ ("On %s, the result differs from that of another device") };
  static const Wording unjudged = { N_ ("the run ends, and nothing is expected of it"),
                                    N_ ("On %s, the run ends, and nothing is expected of it") };
  static const Wording wordings[KILN_RUN_CANCELLED + 1] = {
    [KILN_RUN_OK] = { N_ ("the result is as expected"), N_ ("On %s, the result is as expected") },
    [KILN_RUN_WRONG] = { N_ ("the result is wrong"), N_ ("On %s, the result is wrong") },
    [KILN_RUN_SLOW] = { N_ ("the run is too slow"), N_ ("On %s, the run is too slow") },
    [KILN_RUN_FAULTY] = { N_ ("the kernel has a fault"), N_ ("On %s, the kernel has a fault") },
    [KILN_RUN_CRASHED] = { N_ ("the run crashes"), N_ ("On %s, the run crashes") },
    [KILN_RUN_TIMEOUT] = { N_ ("the run times out"), N_ ("On %s, the run times out") },
    [KILN_RUN_NOT_BUILT] = { N_ ("the build fails") },
    [KILN_RUN_REFUSED] = { N_ ("the launch is refused") },
    [KILN_RUN_UNAVAILABLE] = { N_ ("the device is unavailable") },
    [KILN_RUN_CANCELLED] = { N_ ("the device is unavailable") },
  };

  if (standing->opponent != NULL)
    return &disagrees;
  return standing->status == KILN_RUN_OK && !standing->run->has_expectation
             ? &unjudged
             : &wordings[standing->status];
}

/* The reason why a device is out of reach is about the user's machines, not about the program. */
static GPtrArray *
list_diagnostics (const KilnStanding *standing)
{
  GPtrArray *all = g_ptr_array_new ();
  const KilnBuild *build = standing->run->build;

  if (standing->status == KILN_RUN_UNAVAILABLE)
    return all;
  if (build != NULL && kiln_build_get_first_error (build) != NULL)
    g_ptr_array_add (all, (gpointer) kiln_build_get_first_error (build));
  g_ptr_array_extend (all, standing->run->diagnostics, NULL, NULL);
  g_ptr_array_extend (all, standing->differences, NULL, NULL);
  return all;
}

/* The first sentence or clause of an error says what happened, and the rest gives counts or advice.
 * It is redacted before it is shortened, which could cut the path in two. */
static char *
dup_cause (const KilnRunEvidence *evidence, const KilnStanding *standing)
{
  g_autoptr (GPtrArray) diagnostics = list_diagnostics (standing);
  g_autofree char *last_words = standing->status == KILN_RUN_CRASHED
                                    ? kiln_crash_dup_last_words (standing->run->output)
                                    : NULL;
  g_autofree char *cause = NULL;
  g_auto (GStrv) clauses = NULL;

  if (diagnostics->len == 0)
    return NULL;

  clauses = g_regex_split_simple (
      "; |(?<=\\.) ", ((KilnDiagnostic *) diagnostics->pdata[0])->message, G_REGEX_RAW, 0);
  cause = g_strjoin (" ", clauses[0], last_words, NULL);
  return kiln_redact (evidence->redactor, cause);
}

char *
kiln_run_report_make_headline (const KilnRunEvidence *evidence)
{
  g_autofree char *cause = dup_cause (evidence, evidence->subject);
  g_autoptr (GString) headline = g_string_new (_ (find_wording (evidence->subject)->headline));

  g_string_replace (headline, "%s", kiln_device_get_label (evidence->report->device), 1);
  if (cause != NULL)
    g_string_append_printf (headline, ": %s", cause);
  return g_utf8_make_valid (headline->str, -1);
}

static void
add_verdict (GString *page,
             const KilnRunEvidence *evidence,
             const KilnStanding *standing,
             void (*add_code) (GString *, const char *))
{
  g_autofree char *cause = dup_cause (evidence, standing);

  g_string_append (page, _ (find_wording (standing)->phrase));
  if (cause != NULL)
    add_code (g_string_append (page, ": "), cause);
}

static void
add_block (GString *page,
           const KilnRunEvidence *evidence,
           const char *heading,
           const char *text,
           const char *file)
{
  g_autofree char *redacted = kiln_redact (evidence->redactor, text);

  kiln_report_add_excerpt (page, heading, redacted, file);
}

static void
add_findings (GString *page, const KilnRunEvidence *evidence)
{
  g_autoptr (GPtrArray) diagnostics = list_diagnostics (evidence->subject);
  g_autoptr (GString) lines = g_string_new (NULL);
  g_autofree char *redacted = NULL;

  for (guint i = 0; i < diagnostics->len; i++)
    {
      const KilnDiagnostic *diagnostic = diagnostics->pdata[i];

      if (diagnostic->file != NULL && diagnostic->line > 0)
        {
          const char *inside = kiln_path_below (diagnostic->file, evidence->export->run->root);

          g_string_append_printf (lines, "%s:%u: ", inside != NULL ? inside : diagnostic->file,
                                  diagnostic->line);
        }
      g_string_append_printf (lines, "%s\n", diagnostic->message);
    }
  if (lines->len == 0)
    return;

  redacted = kiln_redact (evidence->redactor, lines->str);
  kiln_markdown_add_heading (page, _ ("What went wrong"));
  kiln_markdown_add_block (page, "text", redacted);
}

static void
add_sizes (GString *line, const char *name, const guint64 sizes[3], guint n_dimensions)
{
  g_autofree char *list = kiln_sizes_to_string (sizes, n_dimensions, ",");

  if ((sizes[0] | sizes[1] | sizes[2]) != 0)
    g_string_append_printf (line, " %s=%s", name, list);
}

static void
add_launches (GString *page, const KilnRunEvidence *evidence)
{
  const KilnRun *run = evidence->subject->run;
  g_autoptr (GString) lines = g_string_new (NULL);

  for (guint i = 0; i < run->steps->len; i++)
    {
      const KilnRunStep *step = run->steps->pdata[i];

      g_string_append (lines, step->signature->name);
      add_sizes (lines, "global", step->global, step->n_dimensions);
      add_sizes (lines, "local", step->local, step->n_dimensions);
      add_sizes (lines, "offset", step->offset, step->n_dimensions);
      if (step->is_looped && run->n_rounds > 1)
        g_string_append_printf (lines, " rounds=%u", run->n_rounds);
      g_string_append_c (lines, '\n');
    }
  kiln_report_add_excerpt (page, _ ("Launches"), lines->str, KILN_REPORT_PROJECT);
}

static void
add_sources (GString *page, const KilnRunEvidence *evidence)
{
  const KilnExport *export = evidence->export;
  const KilnHostSource *sources = &g_array_index (export->sources, KilnHostSource, 0);
  g_autofree char *options = kiln_spelt_options_describe (sources[0].options);

  kiln_report_add_excerpt (page, _ ("Build options"), options, "main.c");
  if (export->sources->len == 1)
    {
      kiln_report_add_source (
          page, kiln_cooked_get_text (kiln_shared_run_get_source (export->redacted, 0)->cooked),
          sources[0].file);
      return;
    }

  kiln_markdown_add_heading (page, _ ("Source"));
  for (guint i = 0; i < export->sources->len; i++)
    g_string_append_printf (page, "- `%s`\n", sources[i].file);
}

/* Says what the host program takes for right, and what it cannot show. */
static const char *
describe_program (const KilnRunEvidence *evidence)
{
  const KilnStanding *subject = evidence->subject;

  if (subject->opponent != NULL)
    return subject->is_disputed
               ? _ ("The program expects the results of another device, and exits with 1 if they differ. No majority of devices says which results are right.")
               : _ ("The program expects the results that most devices give, and exits with 1 if they differ.");
  if (subject->status == KILN_RUN_FAULTY || subject->status == KILN_RUN_SLOW)
    return _ ("The program repeats the run, but only Kiln watches the accesses and the time.");
  if (subject->status == KILN_RUN_TIMEOUT)
    return _ ("The program has no time limit, so you may have to interrupt it.");
  if (subject->status == KILN_RUN_CRASHED)
    return _ ("If the driver crashes, the program dies of the same signal.");
  return subject->run->has_expectation
             ? _ ("The program exits with 1 if a result is not as expected.")
             : _ ("The program repeats the run, and checks nothing.");
}

static void
add_steps (GString *page, const KilnRunEvidence *evidence)
{
  const KilnSharedRun *run = evidence->export->redacted;
  gboolean needs_trust = FALSE;

  for (guint i = 0; i < run->sources->len; i++)
    {
      g_autofree char *untrusted =
          kiln_options_dup_untrusted (kiln_shared_run_get_source (run, i)->options);

      needs_trust |= untrusted != NULL;
    }

  kiln_markdown_add_heading (page, _ ("To reproduce"));
  g_string_append_printf (page, "```sh\n%s\n```\n\n%s\n", evidence->export->language->command,
                          describe_program (evidence));
  kiln_report_add_kiln_command (page, "run", run->timeout, needs_trust);
  if (evidence->environment != NULL)
    {
      g_autofree char *assignments = g_strjoinv ("\n", evidence->environment);

      add_block (page, evidence, _ ("The driver’s environment"), assignments, "device.txt");
    }
}

static void
add_other_devices (GString *page, const KilnRunEvidence *evidence)
{
  const KilnConsensus *consensus = evidence->consensus;

  kiln_report_begin_other_devices (page);
  for (const KilnStanding *other = consensus->standings;
       other < consensus->standings + consensus->runs->len; other++)
    if (other != evidence->subject)
      {
        kiln_report_begin_other_device (page, other->run->device);
        add_verdict (page, evidence, other, kiln_markdown_add_cell);
        g_string_append (page, " |\n");
      }
}

static void
add_notes (GString *page, const KilnRunEvidence *evidence)
{
  GPtrArray *notices = evidence->subject->run->notices;

  if (evidence->report->bundle->note != NULL)
    g_string_append_printf (page, "\n%s\n", evidence->report->bundle->note);
  for (guint i = 0; i < notices->len; i++)
    g_string_append_printf (page, "\n%s\n", (const char *) notices->pdata[i]);
}

char *
kiln_run_report_make_page (const KilnRunEvidence *evidence)
{
  const KilnRun *run = evidence->subject->run;
  GString *page = g_string_new ("# ");

  kiln_markdown_add_code (page, kiln_device_get_family (run->device));
  add_verdict (g_string_append (page, " — "), evidence, evidence->subject, kiln_markdown_add_code);
  g_string_append (page, "\n\n| | |\n| --- | --- |\n");
  kiln_markdown_add_row (page, _ ("Status"),
                         evidence->subject->is_disputed && evidence->subject->opponent != NULL
                             ? "disputed"
                             : kiln_run_status_to_string (evidence->subject->status));
  kiln_report_add_device_rows (page, run->device);
  add_notes (page, evidence);

  add_findings (page, evidence);
  add_block (page, evidence, _ ("What the driver printed"), run->output, KILN_REPORT_OUTPUT);
  add_block (page, evidence, _ ("Backtrace"), run->backtrace, KILN_REPORT_BACKTRACE);
  add_launches (page, evidence);
  add_block (page, evidence, _ ("Build log"), run->build->log, KILN_REPORT_LOG);
  add_sources (page, evidence);
  add_steps (page, evidence);
  if (evidence->consensus->runs->len > 1)
    add_other_devices (page, evidence);
  kiln_report_add_footer (page, KILN_RUN_REPORT_VERSION);
  return g_string_free (page, FALSE);
}
