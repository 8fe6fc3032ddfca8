#include "config.h"

#include "engine/report/kiln-report-private.h"

#include <glib/gi18n.h>
#include <string.h>
#include <sys/utsname.h>

#include "core/options/kiln-objects.h"
#include "core/project/kiln-project.h"
#include "engine/devices/kiln-device-private.h"
#include "engine/devices/kiln-device-report.h"
#include "engine/report/kiln-repro.h"

static KilnSurvival
judge_survival (const KilnEvidence *evidence)
{
  if (evidence->retry == NULL)
    return KILN_SURVIVAL_UNTOUCHED;
  if (kiln_testimony_get_rank (evidence->retry) == 0)
    return KILN_SURVIVAL_UNKNOWN;
  return kiln_testimony_is_same (evidence->testimonies->pdata[0], evidence->retry)
             ? KILN_SURVIVAL_SURVIVED
             : KILN_SURVIVAL_LOST;
}

const KilnTestimony *
kiln_evidence_get_subject (const KilnEvidence *self)
{
  /* The later log fits the report's source to the column. */
  return judge_survival (self) == KILN_SURVIVAL_SURVIVED ? self->retry
                                                         : self->testimonies->pdata[0];
}

static const char *
describe_survival (KilnSurvival survival, gboolean is_failure)
{
  switch (survival)
    {
    case KILN_SURVIVAL_UNTOUCHED:
      return _ ("The source and the options did not hold that path.");
    case KILN_SURVIVAL_SURVIVED:
      return is_failure ? _ ("The failure survived: the changed text fails in the same way.")
                        : _ ("The changed text still builds.");
    case KILN_SURVIVAL_LOST:
      return is_failure
                 ? _ ("The failure did not survive: the changed text gives another result, and so will repro.c and the project.")
                 : _ ("The changed text no longer builds.");
    case KILN_SURVIVAL_UNKNOWN:
    default:
      return _ ("The changed text could not be built again, so its result is not known.");
    }
}

static void
add_detail (GString *text, const char *name, const char *value)
{
  g_autoptr (GString) line = g_string_new (value);

  g_string_replace (line, "\n", ", ", 0);
  if (line->len > 0)
    g_string_append_printf (text, "%s: %s\n", name, line->str);
}

static char *
make_details (KilnDevice *device, GStrv environment)
{
  GString *text = g_string_new (NULL);
  g_autofree char *system = g_get_os_info (G_OS_INFO_KEY_PRETTY_NAME);
  struct utsname kernel;
  gsize n_facts;
  const KilnFact *facts = kiln_fact_list (&n_facts);

  add_detail (text, "CL_PLATFORM_NAME", kiln_device_get_platform (device));
  add_detail (text, "CL_PLATFORM_VERSION", kiln_device_get_text (device, "platform-version"));
  for (gsize i = 0; i < n_facts; i++)
    {
      g_autofree char *value = kiln_device_describe_fact (device, &facts[i]);

      add_detail (text, facts[i].key, value);
    }

  g_string_append_c (text, '\n');
  add_detail (text, "Library", kiln_device_get_driver (device)->library);
  add_detail (text, "Compiler", kiln_device_get_text (device, "compiler"));
  if (environment != NULL && uname (&kernel) == 0)
    {
      add_detail (text, "System", system);
      g_string_append_printf (text, "Kernel: %s %s %s\n", kernel.sysname, kernel.release,
                              kernel.machine);
      for (char **assignment = environment; *assignment != NULL; assignment++)
        add_detail (text, "Environment", *assignment);
    }
  return g_string_free (text, FALSE);
}

static char *
make_other_logs (const KilnEvidence *evidence)
{
  GString *text = g_string_new (NULL);

  for (guint i = 1; i < evidence->testimonies->len; i++)
    {
      const KilnTestimony *testimony = evidence->testimonies->pdata[i];
      g_autofree char *headline = kiln_testimony_dup_headline (
          testimony, kiln_device_get_family (testimony->build->device));

      g_string_append_printf (text, "== %s\n\n%s%s\n", headline, testimony->build->log,
                              testimony->build->output);
    }
  return g_string_free (text, FALSE);
}

void
kiln_report_list_device (GPtrArray *ids, KilnDevice *device)
{
  /* The ID goes without its host, which means nothing to the reader. */
  g_autofree char *id = kiln_device_dup_local_id (device);

  if (!g_ptr_array_find_with_equal_func (ids, id, g_str_equal, NULL))
    g_ptr_array_add (ids, g_steal_pointer (&id));
}

static char *
make_project (const KilnReport *self, const KilnEvidence *evidence)
{
  g_autoptr (KilnProject) project = kiln_project_new ("/" KILN_REPORT_PROJECT, KILN_REPORT_SOURCE);
  g_autoptr (GPtrArray) devices = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autofree char *data = NULL;

  for (guint i = 0; i < evidence->testimonies->len; i++)
    {
      const KilnTestimony *testimony = evidence->testimonies->pdata[i];

      if (kiln_testimony_get_rank (testimony) > 0)
        kiln_report_list_device (devices, testimony->build->device);
    }
  kiln_project_set_devices (project, (const char *const *) devices->pdata);
  kiln_project_set_options (project, NULL, evidence->options, NULL);

  data = kiln_project_to_data (project);
  return g_strdup_printf ("%s\n[Kiln Report]\nVersion=%d\nStatus=%s\nRedaction=%s\n", data,
                          KILN_BUILD_REPORT_VERSION, kiln_build_status_to_string (self->status),
                          kiln_survival_to_string (self->survival));
}

static char *
make_repro (const KilnEvidence *evidence, const KilnBuild *build)
{
  static const char *const none[] = { NULL };
  g_autofree char *library =
      kiln_redact (evidence->redactor, kiln_device_get_driver (build->device)->library);
  GBytes *source = kiln_cooked_get_text (evidence->source);
  KilnRepro repro = {
    .platform = kiln_device_get_platform (build->device),
    .device = kiln_device_get_text (build->device, "name"),
    .library = library != NULL ? library : "",
    .environment =
        evidence->environment != NULL ? (const char *const *) evidence->environment : none,
    .options = evidence->sent_options,
    .source = g_bytes_get_size (source) > 0 ? g_bytes_get_data (source, NULL) : "",
    .timeout = build->timeout,
  };

  return kiln_repro_to_c (&repro);
}

/* Redacting once more catches the path in what a device tells of itself. */
void
kiln_report_add_text (KilnBundle *bundle,
                      const KilnRedactor *redactor,
                      const char *name,
                      const char *purpose,
                      char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));
  g_autofree char *stem = g_strndup (name, strcspn (name, "."));

  kiln_bundle_add (bundle, stem, name + strlen (stem), purpose,
                   kiln_redact_bytes (redactor, bytes));
}

void
kiln_report_add_driver_files (KilnReport *self,
                              const KilnRedactor *redactor,
                              const char *output,
                              const char *backtrace,
                              GStrv environment)
{
  if (*output != '\0')
    kiln_report_add_text (self->bundle, redactor, KILN_REPORT_OUTPUT, _ ("What the driver printed"),
                          g_strdup (output));
  if (*backtrace != '\0')
    kiln_report_add_text (self->bundle, redactor, KILN_REPORT_BACKTRACE,
                          _ ("Where the driver crashed"), g_strdup (backtrace));
  kiln_report_add_text (self->bundle, redactor, "device.txt", _ ("Device, driver and environment"),
                        make_details (self->device, environment));
}

static void
fill_bundle (KilnReport *self, const KilnEvidence *evidence, char *note)
{
  const KilnTestimony *subject = kiln_evidence_get_subject (evidence);
  const KilnBuild *build = subject->build;
  const KilnRedactor *redactor = evidence->redactor;
  KilnBundle *bundle = self->bundle = kiln_bundle_new ();

  bundle->headline = kiln_testimony_dup_headline (subject, kiln_device_get_label (self->device));
  bundle->note = note;
  bundle->note_is_warning = self->survival > KILN_SURVIVAL_SURVIVED;
  kiln_bundle_list_paths (bundle->outside, kiln_cooked_get_outside_paths (evidence->cooked));
  kiln_bundle_list_paths (bundle->withheld, kiln_cooked_get_withheld_paths (evidence->cooked));

  kiln_report_add_text (bundle, redactor, KILN_REPORT_PAGE, _ ("To paste into a bug tracker"),
                        kiln_report_make_page (self, evidence));
  if (kiln_device_can (self->device, KILN_CAN_RUN))
    kiln_report_add_text (bundle, redactor, "repro.c", _ ("Repeats the build without Kiln"),
                          make_repro (evidence, build));
  else
    kiln_report_add_text (
        bundle, redactor, "repro.sh", _ ("Repeats the build without Kiln"),
        kiln_repro_to_script (self->device, evidence->sent_options, KILN_REPORT_SOURCE));
  kiln_bundle_add (bundle, "cooked", ".cl", _ ("The source, with its headers"),
                   g_bytes_ref (kiln_cooked_get_text (evidence->source)));
  kiln_report_add_text (bundle, redactor, KILN_REPORT_OPTIONS, _ ("The exact build options"),
                        kiln_spelt_options_describe (evidence->sent_options));
  kiln_report_add_text (bundle, redactor, KILN_REPORT_LOG, _ ("The build log"),
                        g_strdup (build->log));
  kiln_report_add_driver_files (self, redactor, build->output, build->backtrace,
                                evidence->environment);
  if (evidence->testimonies->len > 1)
    kiln_report_add_text (bundle, redactor, "other-devices.txt", _ ("The other devices’ logs"),
                          make_other_logs (evidence));
  kiln_report_add_text (bundle, redactor, KILN_REPORT_PROJECT, _ ("Reopens the build in Kiln"),
                        make_project (self, evidence));
}

gboolean
kiln_report_has_stand_in (const KilnBundle *bundle)
{
  gboolean is_anywhere = FALSE;

  for (guint i = 0; i < bundle->files->len; i++)
    {
      const KilnBundleFile *file = &g_array_index (bundle->files, KilnBundleFile, i);
      gsize size;
      const char *text = g_bytes_get_data (file->contents, &size);

      /* repro.c always knows the stand-in, and has no path that device.txt lacks. */
      if (size == 0 || file->is_data || g_str_equal (file->name, "repro.c") ||
          memmem (text, size, KILN_REDACTED_HOME, strlen (KILN_REDACTED_HOME)) == NULL)
        continue;

      /* An untouched program had the stand-in before, as that of an earlier report does. */
      if (g_str_has_suffix (file->name, ".cl") || g_str_equal (file->name, KILN_REPORT_OPTIONS))
        return FALSE;
      is_anywhere = TRUE;
    }
  return is_anywhere;
}

KilnReport *
kiln_report_new_empty (KilnDevice *device)
{
  KilnReport *self = g_new0 (KilnReport, 1);

  self->device = g_object_ref (device);
  return self;
}

KilnReport *
kiln_report_new (const KilnEvidence *evidence)
{
  const KilnTestimony *subject = kiln_evidence_get_subject (evidence);
  KilnReport *self = kiln_report_new_empty (subject->build->device);

  self->stage = subject->kernel_error != NULL ? KILN_STAGE_KERNELS : KILN_STAGE_BUILD;
  self->status = kiln_testimony_get_status (subject);
  self->survival = judge_survival (evidence);
  fill_bundle (self, evidence, NULL);
  if (self->survival == KILN_SURVIVAL_UNTOUCHED && !kiln_report_has_stand_in (self->bundle))
    return self;

  /* Only the files show whether there is something to note, and the page must then say it. */
  kiln_bundle_unref (self->bundle);
  fill_bundle (self, evidence,
               kiln_redaction_dup_note (
                   describe_survival (self->survival, kiln_testimony_is_failure (subject))));
  return self;
}

void
kiln_report_free (KilnReport *self)
{
  g_object_unref (self->device);
  g_clear_pointer (&self->bundle, kiln_bundle_unref);
  g_free (self);
}

const char *
kiln_survival_to_string (KilnSurvival survival)
{
  static const char *const names[] = {
    [KILN_SURVIVAL_UNTOUCHED] = "untouched",
    [KILN_SURVIVAL_SURVIVED] = "survived",
    [KILN_SURVIVAL_LOST] = "lost",
    [KILN_SURVIVAL_UNKNOWN] = "unknown",
  };

  g_return_val_if_fail (survival < G_N_ELEMENTS (names), NULL);

  return names[survival];
}

const char *
kiln_stage_to_string (KilnFailedStage stage)
{
  static const char *const names[] = {
    [KILN_STAGE_BUILD] = "build",
    [KILN_STAGE_KERNELS] = "kernels",
    [KILN_STAGE_LAUNCH] = "launch",
  };

  g_return_val_if_fail (stage < G_N_ELEMENTS (names), NULL);

  return names[stage];
}
