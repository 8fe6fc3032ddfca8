#include "config.h"

#include "engine/report/kiln-report-private.h"

#include <glib/gi18n.h>
#include <string.h>

#include "engine/devices/kiln-device-private.h"
#include "engine/kiln-engine.h"
#include "engine/report/kiln-markdown.h"

#define MAX_INLINE_SOURCE 4000
#define MAX_HINTS 5

static void
add_heading (GString *page, const char *heading)
{
  g_string_append_printf (page, "\n## %s\n\n", heading);
}

static void
add_row (GString *page, const char *name, const char *value)
{
  if (value == NULL || *value == '\0')
    return;

  g_string_append_printf (page, "| %s | ", name);
  kiln_markdown_add_cell (page, value);
  g_string_append (page, " |\n");
}

static void
add_verdict (GString *page, const KilnFinding *finding, void (*add_code) (GString *, const char *))
{
  g_autofree char *cause = kiln_finding_dup_cause (finding);

  g_string_append (page, kiln_finding_get_verdict (finding));
  if (cause != NULL)
    add_code (g_string_append (page, ": "), cause);
}

static void
add_summary (GString *page, const KilnEvidence *evidence, const KilnFinding *subject)
{
  KilnDevice *device = subject->build->device;
  g_autofree char *system = g_get_os_info (G_OS_INFO_KEY_PRETTY_NAME);

  kiln_markdown_add_code (g_string_append (page, "# "), kiln_device_get_family (device));
  add_verdict (g_string_append (page, " — "), subject, kiln_markdown_add_code);

  g_string_append (page, "\n\n| | |\n| --- | --- |\n");
  add_row (page, _ ("Status"), kiln_build_status_to_string (kiln_finding_get_status (subject)));
  add_row (page, _ ("Error code"), subject->build->error);
  add_row (page, _ ("Platform"), kiln_device_get_platform (device));
  add_row (page, _ ("Platform version"), kiln_device_get_text (device, "platform-version"));
  add_row (page, _ ("Device"), kiln_device_get_name (device));
  add_row (page, _ ("OpenCL version"), kiln_device_get_text (device, "version"));
  add_row (page, _ ("Driver version"), kiln_device_get_driver_version (device));
  if (evidence->environment != NULL)
    add_row (page, _ ("System"), system);
}

static void
add_excerpt (GString *page, const char *heading, const char *text, const char *file)
{
  if (text[strspn (text, " \t\r\n")] == '\0')
    return;

  add_heading (page, heading);
  if (!kiln_markdown_add_block (page, "text", text))
    g_string_append_printf (g_string_append_c (page, '\n'),
                            _ ("This is shortened. All of it is in `%s`.\n"), file);
}

static void
add_source (GString *page, GBytes *source)
{
  gsize size;
  const char *text = g_bytes_get_data (source, &size);
  g_autoptr (GString) block = g_string_new (NULL);

  add_heading (page, _ ("Source"));
  if (size > 0 && size <= MAX_INLINE_SOURCE && kiln_markdown_add_block (block, "c", text))
    g_string_append (page, block->str);
  else
    g_string_append_printf (page, _ ("It is in `%s`, which needs no other file.\n"),
                            KILN_REPORT_SOURCE);
}

static void
add_hints (GString *page, GPtrArray *hints)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < MIN (hints->len, MAX_HINTS); i++)
    g_string_append_printf (text, "%s\n", ((const KilnHint *) hints->pdata[i])->text);
  if (text->len > 0)
    {
      add_heading (page, _ ("Hints from Kiln"));
      kiln_markdown_add_block (page, "text", text->str);
    }
}

static void
add_other_devices (GString *page, GPtrArray *findings)
{
  add_heading (page, _ ("Other devices"));
  g_string_append_printf (page, "| %s | %s | %s | %s |\n| --- | --- | --- | --- |\n",
                          _ ("Platform"), _ ("Device"), _ ("Driver version"), _ ("Result"));
  for (guint i = 1; i < findings->len; i++)
    {
      const KilnFinding *finding = findings->pdata[i];
      KilnDevice *device = finding->build->device;

      kiln_markdown_add_cell (g_string_append (page, "| "), kiln_device_get_platform (device));
      kiln_markdown_add_cell (g_string_append (page, " | "), kiln_device_get_name (device));
      kiln_markdown_add_cell (g_string_append (page, " | "),
                              kiln_device_get_driver_version (device));
      add_verdict (g_string_append (page, " | "), finding, kiln_markdown_add_cell);
      g_string_append (page, " |\n");
    }
}

static void
add_environment (GString *page, const KilnEvidence *evidence, const KilnDriver *driver)
{
  g_autofree char *assignments = NULL;

  if (driver->library != NULL)
    {
      g_autofree char *library = kiln_redact (evidence->redactor, driver->library);

      g_string_append_printf (
          page, "\n%s\n\n",
          _ ("Unless `OCL_ICD_VENDORS` is set, `repro.c` loads this driver, or else looks for the platform among the registered ones:"));
      kiln_markdown_add_block (page, "text", library);
    }

  if (evidence->environment == NULL)
    g_string_append_printf (page, "\n%s\n",
                            _ ("The device is on another system, whose environment is not known."));
  else if (evidence->environment[0] != NULL)
    {
      assignments = g_strjoinv ("\n", evidence->environment);
      g_string_append_printf (
          page, "\n%s\n\n",
          _ ("The driver had this environment. `repro.c` sets it, but for any `LD_` variables; for Kiln, set it yourself:"));
      kiln_markdown_add_block (page, "text", assignments);
    }
}

static void
add_steps (GString *page, const KilnEvidence *evidence, const KilnBuild *build)
{
  g_autofree char *untrusted = kiln_options_dup_untrusted (evidence->options);
  char seconds[G_ASCII_DTOSTR_BUF_SIZE];

  add_heading (page, _ ("To reproduce"));
  g_string_append_printf (page, "```sh\ncc repro.c -lOpenCL -o repro && ./repro\n```\n\n%s\n\n",
                          _ ("Or with Kiln:"));
  g_string_append (page, "```sh\nclkiln build " KILN_REPORT_PROJECT);
  if (build->timeout != KILN_DEFAULT_TIMEOUT)
    g_string_append_printf (page, " --timeout %s",
                            g_ascii_formatd (seconds, sizeof seconds, "%g", build->timeout));
  g_string_append_printf (page, "%s\n```\n", untrusted != NULL ? " --trust" : "");
  add_environment (page, evidence, kiln_device_get_driver (build->device));
}

char *
kiln_report_make_page (const KilnReport *self, const KilnEvidence *evidence)
{
  const KilnFinding *subject = kiln_evidence_get_subject (evidence);
  const KilnBuild *build = subject->build;
  GString *page = g_string_new (NULL);

  add_summary (page, evidence, subject);
  if (self->survival_note != NULL)
    g_string_append_printf (page, "\n%s\n", self->survival_note);
  if (self->survival == KILN_SURVIVAL_LOST)
    {
      g_string_append_printf (page, "\n%s ",
                              /* Translators: a phrase such as “the build fails” follows */
                              _ ("The log below is from before the change. The result after it:"));
      add_verdict (page, evidence->retry, kiln_markdown_add_code);
      g_string_append_c (page, '\n');
    }

  add_excerpt (page, _ ("Build options"), evidence->sent_options, KILN_REPORT_OPTIONS);
  add_excerpt (page, _ ("Build log"), build->log, KILN_REPORT_LOG);
  add_excerpt (page, _ ("What the driver printed"), build->output, KILN_REPORT_OUTPUT);
  add_excerpt (page, _ ("Backtrace"), build->backtrace, KILN_REPORT_BACKTRACE);
  add_source (page, kiln_cooked_get_text (evidence->source));
  add_steps (page, evidence, build);
  if (evidence->findings->len > 1)
    add_other_devices (page, evidence->findings);
  add_hints (page, build->hints);

  g_string_append_printf (g_string_append_c (page, '\n'),
                          _ ("Written by Kiln %s, in report format %d.\n"), KILN_VERSION,
                          KILN_REPORT_VERSION);
  return g_string_free (page, FALSE);
}
