#include "config.h"

#include "workbench/captures/kiln-capture-job.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/kiln-memory.h"
#include "core/kiln-paths.h"
#include "core/kiln-regex.h"
#include "core/kiln-sandbox.h"

#define KEPT_OUTPUT_SIZE ((gsize) 16 * 1024)

/* This matches colour codes, and what a carriage return writes over. */
#define UNSEEN_OUTPUT "\\x1b\\[[0-9;?]*[A-Za-z]|(?<![^\\n])[^\\n]*\\r(?=[^\\n])|\\r"

struct _KilnCaptureJob
{
  GObject parent_instance;

  KilnCaptureForm form;
  char *proposal; /* This folder was last put into the form for the user. */
  KilnCapturer *capturer;
  gboolean is_stopping;
  GString *output;
  KilnCaptureSummary *summary;
  GError *error;
  KilnCaptureField faulty_field;
};

G_DEFINE_FINAL_TYPE (KilnCaptureJob, kiln_capture_job, G_TYPE_OBJECT)

static guint changed_signal;
static guint ended_signal;

static void
propose_folder (KilnCaptureJob *self, const char *parent)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *name = g_date_time_format (now, "capture-%F-%H%M%S");

  kiln_take_string (&self->proposal, g_build_filename (parent, name, NULL));
  kiln_take_string (&self->form.fields[KILN_CAPTURE_FIELD_FOLDER], g_strdup (self->proposal));
}

void
kiln_capture_job_renew_proposal (KilnCaptureJob *self)
{
  g_autofree char *parent = g_path_get_dirname (self->proposal);

  if (g_str_equal (self->form.fields[KILN_CAPTURE_FIELD_FOLDER], self->proposal))
    propose_folder (self, parent);
}

char *
kiln_capture_job_dup_folder (KilnCaptureJob *self, KilnCaptureField field)
{
  g_autofree char *text = g_strstrip (g_strdup (self->form.fields[field]));
  g_autofree char *base =
      field == KILN_CAPTURE_FIELD_FOLDER
          ? kiln_capture_job_dup_folder (self, KILN_CAPTURE_FIELD_WORKING_FOLDER)
          : NULL;

  return kiln_path_resolve (g_str_equal (text, "~") ? g_get_home_dir () : text, base);
}

static GStrv
split_names (const char *text)
{
  g_auto (GStrv) words = g_strsplit_set (text, ",; \t", -1);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (gsize i = 0; words[i] != NULL; i++)
    if (*words[i] != '\0')
      g_strv_builder_add (names, words[i]);
  return g_strv_builder_end (names);
}

static gboolean
read_field (KilnCaptureJob *self, KilnCaptureField field, KilnCaptureRequest *request)
{
  g_autofree char *text = g_strstrip (g_strdup (self->form.fields[field]));

  if (field == KILN_CAPTURE_FIELD_COMMAND)
    return kiln_capture_request_parse_command (request, text, &self->error);
  if (field == KILN_CAPTURE_FIELD_FOLDER && *text == '\0')
    g_set_error_literal (&self->error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                         _ ("Name a new folder for the capture."));
  if (*text == '\0')
    return self->error == NULL;

  if (field == KILN_CAPTURE_FIELD_LAUNCHES)
    return kiln_capture_request_parse_launches (request, text, &self->error);
  if (field == KILN_CAPTURE_FIELD_BUDGET)
    return request->no_data || kiln_capture_request_parse_budget (request, text, &self->error);
  if (field == KILN_CAPTURE_FIELD_KERNELS)
    request->kernels = split_names (text);
  else if (field == KILN_CAPTURE_FIELD_FOLDER)
    request->folder = kiln_capture_job_dup_folder (self, field);
  else
    request->working_folder = kiln_capture_job_dup_folder (self, field);
  return TRUE;
}

static KilnCaptureRequest *
read_form (KilnCaptureJob *self)
{
  g_autoptr (KilnCaptureRequest) request = kiln_capture_request_new ();

  request->is_detached = TRUE;
  request->is_outside = self->form.is_outside;
  request->no_data = self->form.no_data;
  request->refuses_binaries = self->form.refuses_binaries;
  for (self->faulty_field = 0; self->faulty_field < KILN_N_CAPTURE_FIELDS; self->faulty_field++)
    if (!read_field (self, self->faulty_field, request))
      return NULL;
  return g_steal_pointer (&request);
}

static void
emit_changed (KilnCaptureJob *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
on_output (KilnCaptureJob *self, const char *text)
{
  GString *output = g_string_append (self->output, text);

  if (output->len > 2 * KEPT_OUTPUT_SIZE)
    g_string_erase (output, 0,
                    g_utf8_find_next_char (output->str + output->len - KEPT_OUTPUT_SIZE, NULL) -
                        output->str);
  emit_changed (self);
}

static KilnCaptureField
blame (const KilnCaptureForm *form, const GError *error)
{
  if (form->is_outside && kiln_sandbox_detect () != KILN_SANDBOX_OPEN)
    return KILN_CAPTURE_FIELD_COMMAND;
  if (g_error_matches (error, G_SPAWN_ERROR, G_SPAWN_ERROR_CHDIR))
    return KILN_CAPTURE_FIELD_WORKING_FOLDER;
  return error->domain == G_SPAWN_ERROR ? KILN_CAPTURE_FIELD_COMMAND : KILN_CAPTURE_FIELD_FOLDER;
}

static void
on_captured (GObject *capturer, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnCaptureJob) self = user_data;

  self->summary = kiln_capturer_run_finish (self->capturer, result, &self->error);
  if (self->error != NULL)
    self->faulty_field = blame (&self->form, self->error);
  g_signal_handlers_disconnect_by_data (capturer, self);
  g_clear_object (&self->capturer);
  self->is_stopping = FALSE;
  emit_changed (self);
  g_signal_emit (self, ended_signal, 0);
}

static void
kiln_capture_job_finalize (GObject *object)
{
  KilnCaptureJob *self = KILN_CAPTURE_JOB (object);

  for (guint i = 0; i < KILN_N_CAPTURE_FIELDS; i++)
    g_free (self->form.fields[i]);
  g_free (self->proposal);
  g_string_free (self->output, TRUE);
  g_clear_pointer (&self->summary, kiln_capture_summary_free);
  g_clear_error (&self->error);

  G_OBJECT_CLASS (kiln_capture_job_parent_class)->finalize (object);
}

static void
kiln_capture_job_class_init (KilnCaptureJobClass *klass)
{
  GType type = G_TYPE_FROM_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_capture_job_finalize;

  changed_signal =
      g_signal_new ("changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  ended_signal =
      g_signal_new ("ended", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_capture_job_init (KilnCaptureJob *self)
{
  g_autofree char *current = g_get_current_dir ();

  self->output = g_string_new (NULL);
  self->form = (KilnCaptureForm){ {
      [KILN_CAPTURE_FIELD_COMMAND] = g_strdup (""),
      [KILN_CAPTURE_FIELD_WORKING_FOLDER] = g_filename_display_name (current),
      [KILN_CAPTURE_FIELD_KERNELS] = g_strdup (""),
      [KILN_CAPTURE_FIELD_LAUNCHES] = g_strdup (""),
      [KILN_CAPTURE_FIELD_BUDGET] =
          g_strdup_printf ("%u MB", (guint) (KILN_DEFAULT_CAPTURE_BUDGET / 1000000)),
  } };
  self->form.is_outside = kiln_sandbox_detect () == KILN_SANDBOX_OPEN;
  propose_folder (self, "~");
}

KilnCaptureJob *
kiln_capture_job_new (void)
{
  return g_object_new (KILN_TYPE_CAPTURE_JOB, NULL);
}

KilnCaptureForm *
kiln_capture_job_get_form (KilnCaptureJob *self)
{
  return &self->form;
}

void
kiln_capture_job_start (KilnCaptureJob *self)
{
  g_autoptr (KilnCaptureRequest) request = NULL;

  g_return_if_fail (self->capturer == NULL && self->summary == NULL);

  g_clear_error (&self->error);
  g_string_truncate (self->output, 0);
  request = read_form (self);
  if (request != NULL)
    {
      self->capturer = kiln_capturer_new (request);
      g_signal_connect_swapped (self->capturer, "progress", G_CALLBACK (emit_changed), self);
      g_signal_connect_swapped (self->capturer, "output", G_CALLBACK (on_output), self);
      kiln_capturer_run_async (self->capturer, NULL, on_captured, g_object_ref (self));
    }
  emit_changed (self);
}

void
kiln_capture_job_stop (KilnCaptureJob *self)
{
  if (self->capturer == NULL)
    return;

  self->is_stopping = TRUE;
  kiln_capturer_stop (self->capturer);
  emit_changed (self);
}

gboolean
kiln_capture_job_is_stopping (KilnCaptureJob *self)
{
  return self->is_stopping;
}

KilnCapturer *
kiln_capture_job_get_capturer (KilnCaptureJob *self)
{
  return self->capturer;
}

char *
kiln_capture_job_dup_output (KilnCaptureJob *self)
{
  g_autoptr (GRegex) unseen = kiln_regex_new (UNSEEN_OUTPUT, 0);

  return g_strchomp (g_regex_replace_literal (unseen, self->output->str, -1, 0, "", 0, NULL));
}

const char *
kiln_capture_job_get_error (KilnCaptureJob *self, KilnCaptureField *field)
{
  *field = self->faulty_field;
  return self->error != NULL ? self->error->message : NULL;
}

const KilnCaptureSummary *
kiln_capture_job_get_summary (KilnCaptureJob *self)
{
  return self->summary;
}

/* Some advice names flags in its first line, where the form has fields. */
static char *
word_note (const KilnCaptureNote *note)
{
  static const struct
  {
    const char *id;
    const char *line;
  } lines[] = {
    { "cached-binaries",
      N_ ("The application loaded binaries from its cache, and these have no source. Capture it "
          "again with “Refuse Cached Binaries”, which makes most applications build from source, "
          "or turn its cache off:") },
    { "filter", N_ ("No launch passed the filters. A capture without data and filters lists all "
                    "launches with their kernels and numbers.") },
    { "budget", N_ ("To keep the data of other launches, choose them under “Limits”, or allow "
                    "more data there.") },
    { "limit", N_ ("To keep later launches, choose them under “Limits”.") },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++)
    if (g_str_equal (note->id, lines[i].id))
      return g_strconcat (_ (lines[i].line), strchr (note->text, '\n'), NULL);
  return g_strdup (note->text);
}

/* Adds a @paragraph, which it takes, unless that is NULL. */
static void
add_paragraph (GString *text, char *paragraph)
{
  if (paragraph != NULL)
    g_string_append_printf (text, "\n\n%s", paragraph);
  g_free (paragraph);
}

char *
kiln_capture_job_dup_report (KilnCaptureJob *self)
{
  const KilnCaptureSummary *summary = self->summary;
  GString *text = g_string_new (summary->ending);

  for (guint i = 0; i < summary->advice->len; i++)
    add_paragraph (text, word_note (summary->advice->pdata[i]));
  if (summary->project != NULL)
    {
      g_autofree char *folder = g_path_get_dirname (summary->project);

      add_paragraph (text, kiln_capture_summary_dup_contents (summary));
      add_paragraph (text, kiln_sandbox_explain_output (folder));
    }
  for (guint i = 0; i < summary->left_out->len; i++)
    add_paragraph (text, word_note (summary->left_out->pdata[i]));
  return g_string_free (text, FALSE);
}

void
kiln_capture_job_reset (KilnCaptureJob *self)
{
  g_autofree char *parent = g_path_get_dirname (self->form.fields[KILN_CAPTURE_FIELD_FOLDER]);

  if (self->summary != NULL && self->summary->project != NULL)
    propose_folder (self, parent);
  g_clear_pointer (&self->summary, kiln_capture_summary_free);
  g_clear_error (&self->error);
  emit_changed (self);
}
