#include "config.h"

#include "engine/report/kiln-report-private.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/options/kiln-objects.h"
#include "engine/devices/kiln-device-private.h"
#include "engine/kiln-engine.h"
#include "engine/report/kiln-markdown.h"

#define MAX_INLINE_SOURCE 4000
#define MAX_HINTS 5

static void
add_verdict (GString *page,
             const KilnTestimony *testimony,
             void (*add_code) (GString *, const char *))
{
  g_autofree char *cause = kiln_testimony_dup_cause (testimony);

  g_string_append (page, kiln_testimony_get_verdict (testimony));
  if (cause != NULL)
    add_code (g_string_append (page, ": "), cause);
}

void
kiln_report_add_device_rows (GString *page, KilnDevice *device)
{
  g_autofree char *system = g_get_os_info (G_OS_INFO_KEY_PRETTY_NAME);

  kiln_markdown_add_row (page, _ ("Platform"), kiln_device_get_platform (device));
  kiln_markdown_add_row (page, _ ("Platform version"),
                         kiln_device_get_text (device, "platform-version"));
  kiln_markdown_add_row (page, _ ("Device"), kiln_device_get_name (device));
  kiln_markdown_add_row (page, _ ("OpenCL version"), kiln_device_get_text (device, "version"));
  kiln_markdown_add_row (page, _ ("Driver version"), kiln_device_get_driver_version (device));
  if (kiln_device_get_host (device) == NULL)
    kiln_markdown_add_row (page, _ ("System"), system);
}

static void
add_summary (GString *page, const KilnTestimony *subject)
{
  KilnDevice *device = subject->build->device;

  kiln_markdown_add_code (g_string_append (page, "# "), kiln_device_get_family (device));
  add_verdict (g_string_append (page, " — "), subject, kiln_markdown_add_code);

  g_string_append (page, "\n\n| | |\n| --- | --- |\n");
  kiln_markdown_add_row (page, _ ("Status"),
                         kiln_build_status_to_string (kiln_testimony_get_status (subject)));
  kiln_markdown_add_row (page, _ ("Error code"), subject->build->error);
  kiln_report_add_device_rows (page, device);
}

void
kiln_report_add_excerpt (GString *page, const char *heading, const char *text, const char *file)
{
  if (text[strspn (text, " \t\r\n")] == '\0')
    return;

  kiln_markdown_add_heading (page, heading);
  if (!kiln_markdown_add_block (page, "text", text))
    g_string_append_printf (g_string_append_c (page, '\n'),
                            _ ("This is shortened. All of it is in `%s`.\n"), file);
}

void
kiln_report_add_source (GString *page, GBytes *source, const char *file)
{
  gsize size;
  const char *text = g_bytes_get_data (source, &size);
  g_autoptr (GString) block = g_string_new (NULL);

  kiln_markdown_add_heading (page, _ ("Source"));
  if (size > 0 && size <= MAX_INLINE_SOURCE && kiln_markdown_add_block (block, "c", text))
    g_string_append (page, block->str);
  else
    g_string_append_printf (page, _ ("It is in `%s`, which needs no other file.\n"), file);
}

static void
add_hints (GString *page, GPtrArray *hints)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < MIN (hints->len, MAX_HINTS); i++)
    g_string_append_printf (text, "%s\n", ((const KilnHint *) hints->pdata[i])->text);
  if (text->len > 0)
    {
      kiln_markdown_add_heading (page, _ ("Hints from Kiln"));
      kiln_markdown_add_block (page, "text", text->str);
    }
}

void
kiln_report_begin_other_devices (GString *page)
{
  kiln_markdown_add_heading (page, _ ("Other devices"));
  g_string_append_printf (page, "| %s | %s | %s | %s |\n| --- | --- | --- | --- |\n",
                          _ ("Platform"), _ ("Device"), _ ("Driver version"), _ ("Result"));
}

void
kiln_report_begin_other_device (GString *page, KilnDevice *device)
{
  kiln_markdown_add_cell (g_string_append (page, "| "), kiln_device_get_platform (device));
  kiln_markdown_add_cell (g_string_append (page, " | "), kiln_device_get_name (device));
  kiln_markdown_add_cell (g_string_append (page, " | "), kiln_device_get_driver_version (device));
  g_string_append (page, " | ");
}

static void
add_other_devices (GString *page, GPtrArray *testimonies)
{
  kiln_report_begin_other_devices (page);
  for (guint i = 1; i < testimonies->len; i++)
    {
      const KilnTestimony *testimony = testimonies->pdata[i];

      kiln_report_begin_other_device (page, testimony->build->device);
      add_verdict (page, testimony, kiln_markdown_add_cell);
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

void
kiln_report_add_kiln_command (GString *page,
                              const char *command,
                              double timeout,
                              gboolean needs_trust)
{
  char seconds[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (page, "\n%s\n\n```sh\nclkiln %s " KILN_REPORT_PROJECT,
                          _ ("Or with Kiln:"), command);
  if (timeout != KILN_DEFAULT_TIMEOUT)
    g_string_append_printf (page, " --timeout %s",
                            g_ascii_formatd (seconds, sizeof seconds, "%g", timeout));
  g_string_append_printf (page, "%s\n```\n", needs_trust ? " --trust" : "");
}

static void
add_steps (GString *page, const KilnEvidence *evidence, const KilnBuild *build)
{
  g_autofree char *untrusted = kiln_options_dup_untrusted (evidence->options);
  gboolean is_driver = kiln_device_can (build->device, KILN_CAN_RUN);

  kiln_markdown_add_heading (page, _ ("To reproduce"));
  g_string_append_printf (page, "```sh\n%s\n```\n",
                          is_driver ? "cc repro.c -lOpenCL -o repro && ./repro" : "sh repro.sh");
  kiln_report_add_kiln_command (page, "build", build->timeout, untrusted != NULL);
  if (is_driver)
    add_environment (page, evidence, kiln_device_get_driver (build->device));
}

void
kiln_report_add_footer (GString *page, int version)
{
  g_string_append_printf (g_string_append_c (page, '\n'),
                          _ ("Written by Kiln %s, in report format %d.\n"), KILN_VERSION, version);
}

char *
kiln_report_make_page (const KilnReport *self, const KilnEvidence *evidence)
{
  const KilnTestimony *subject = kiln_evidence_get_subject (evidence);
  const KilnBuild *build = subject->build;
  g_autofree char *options = kiln_spelt_options_describe (evidence->sent_options);
  GString *page = g_string_new (NULL);

  add_summary (page, subject);
  if (self->bundle->note != NULL)
    g_string_append_printf (page, "\n%s\n", self->bundle->note);
  if (self->survival == KILN_SURVIVAL_LOST)
    {
      g_string_append_printf (page, "\n%s ",
                              /* Translators: a phrase such as “the build fails” follows */
                              _ ("The log below is from before the change. The result after it:"));
      add_verdict (page, evidence->retry, kiln_markdown_add_code);
      g_string_append_c (page, '\n');
    }

  kiln_report_add_excerpt (page, _ ("Build options"), options, KILN_REPORT_OPTIONS);
  kiln_report_add_excerpt (page, _ ("Build log"), build->log, KILN_REPORT_LOG);
  kiln_report_add_excerpt (page, _ ("What the driver printed"), build->output, KILN_REPORT_OUTPUT);
  kiln_report_add_excerpt (page, _ ("Backtrace"), build->backtrace, KILN_REPORT_BACKTRACE);
  kiln_report_add_source (page, kiln_cooked_get_text (evidence->source), KILN_REPORT_SOURCE);
  add_steps (page, evidence, build);
  if (evidence->testimonies->len > 1)
    add_other_devices (page, evidence->testimonies);
  add_hints (page, build->hints);
  kiln_report_add_footer (page, KILN_BUILD_REPORT_VERSION);
  return g_string_free (page, FALSE);
}
