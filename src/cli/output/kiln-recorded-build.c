#include "config.h"

#include "cli/output/kiln-recorded-build.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-console.h"
#include "cli/output/kiln-replay-printer.h"
#include "engine/processes/kiln-cl-error.h"

static const KilnRecordedBuild *
find (const KilnInput *input)
{
  KilnProject *project = kiln_program_get_project (input->program);
  const KilnCapture *capture = project != NULL ? kiln_project_get_capture (project) : NULL;

  for (guint i = 0; capture != NULL && i < capture->builds->len; i++)
    {
      const KilnRecordedBuild *build = capture->builds->pdata[i];

      if (g_strcmp0 (build->program, input->item->name) == 0)
        return build;
    }
  return NULL;
}

static char *
dup_log_path (const KilnRecordedBuild *self, const KilnInput *input)
{
  g_autofree char *path = NULL;

  if (self->log == NULL)
    return NULL;
  path = g_build_filename (kiln_project_get_folder (kiln_program_get_project (input->program)),
                           self->log, NULL);
  return g_strdup (kiln_input_spell_path (path));
}

static char *
dup_error (const KilnRecordedBuild *self)
{
  return self->call.status == KILN_RECORDED_FAILED ? kiln_cl_error_to_string (self->call.error)
                                                   : NULL;
}

void
kiln_recorded_build_print (FILE *stream, const KilnInput *input)
{
  const KilnRecordedBuild *self = find (input);
  g_autofree char *error = NULL;
  g_autofree char *log = NULL;

  if (self == NULL || self->call.status == KILN_RECORDED_OK)
    return;

  if ((error = dup_error (self)) != NULL)
    /* Translators: an error such as CL_BUILD_PROGRAM_FAILURE */
    kiln_print_styled (stream, KILN_STYLE_WARNING,
                       _ ("In the application, this build failed with %s."), error);
  else
    kiln_print_styled (stream, KILN_STYLE_WARNING, "%s",
                       _ ("In the application, this build never ended."));
  kiln_print (stream, "\n");

  if (self->call.device != NULL)
    kiln_recorded_device_print (stream, self->call.device);
  if (self->options != NULL)
    kiln_print (stream, _ ("  The application spelt the options as: %s\n"), self->options);
  if ((log = dup_log_path (self, input)) != NULL)
    kiln_print (stream, _ ("  That driver’s log is in %s.\n"), log);
}

void
kiln_recorded_build_add_to_json (const KilnInput *input, JsonBuilder *json)
{
  const KilnRecordedBuild *self = find (input);
  g_autofree char *error = self != NULL ? dup_error (self) : NULL;
  g_autofree char *log = self != NULL ? dup_log_path (self, input) : NULL;

  if (self == NULL)
    return;

  kiln_json_begin_object (json, "recorded");
  kiln_json_add_boolean (json, "ok", self->call.status == KILN_RECORDED_OK);
  kiln_json_add_string (json, "error", error);
  kiln_json_add_string (json, "device", self->call.device != NULL ? self->call.device->name : NULL);
  kiln_json_add_string (json, "options", self->options);
  kiln_json_add_string (json, "log_file", log);
  json_builder_end_object (json);
}
