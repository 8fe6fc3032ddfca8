#include "config.h"

#include "workbench/captures/kiln-recorded-log.h"

#include <glib/gi18n.h>

#include "core/kiln-paths.h"
#include "engine/processes/kiln-task.h"
#include "workbench/captures/kiln-open-capture.h"
#include "workbench/logs/kiln-log-reading.h"

#define KEY "recorded-log"

/* A log fits only the text as it was before any edit, so each program keeps its first reading. */
typedef struct
{
  KilnUnsavedTexts *texts;
  guint64 revision;
  KilnCooked *cooked;
  char *log_path;
  char *source_path; /* This is NULL unless one file on the disk has the recorded text. */
  GBytes *log;
  GBytes *source;
  KilnExplanation *explanation;
} Reading;

struct _KilnRecordedLog
{
  GObject parent_instance;

  KilnScheduler *scheduler;
  KilnProblemList *problems;
};

G_DEFINE_FINAL_TYPE (KilnRecordedLog, kiln_recorded_log, G_TYPE_OBJECT)

static guint shown_signal;

static void
reading_free (Reading *self)
{
  kiln_edit_log_release (kiln_unsaved_texts_get_edit_log (self->texts), self->revision);
  g_object_unref (self->texts);
  g_object_unref (self->cooked);
  g_free (self->log_path);
  g_free (self->source_path);
  g_clear_pointer (&self->log, g_bytes_unref);
  g_clear_pointer (&self->source, g_bytes_unref);
  g_clear_pointer (&self->explanation, kiln_explanation_free);
  g_free (self);
}

static Reading *
get_reading (gpointer program)
{
  return program != NULL ? g_object_get_data (program, KEY) : NULL;
}

static const KilnRecordedBuild *
find_build (KilnProgram *program)
{
  const KilnCapture *capture = kiln_program_get_capture (program);

  for (guint i = 0; capture != NULL && i < capture->builds->len; i++)
    {
      const KilnRecordedBuild *build = capture->builds->pdata[i];

      if (g_str_equal (build->program, kiln_program_get_name (program)))
        return build;
    }
  return NULL;
}

/* A stranger's capture may name any file as its log. */
char *
kiln_program_dup_recorded_log_path (KilnProgram *program)
{
  const KilnRecordedBuild *build = find_build (program);
  g_autofree char *path = build != NULL && build->log != NULL
                              ? kiln_path_normalize (build->log, kiln_program_get_root (program))
                              : NULL;

  return path != NULL && kiln_path_below (path, kiln_program_get_root (program)) != NULL
             ? g_steal_pointer (&path)
             : NULL;
}

static void
show (KilnRecordedLog *self)
{
  KilnProgram *program = kiln_scheduler_get_program (self->scheduler);
  const Reading *reading = get_reading (program);
  const KilnRecordedDevice *device;
  g_autofree char *label = NULL;

  if (reading == NULL || reading->explanation == NULL)
    {
      kiln_problem_list_set_findings (self->problems, KEY, NULL, NULL, 0);
      return;
    }

  device = find_build (program)->call.device;
  label = device != NULL && device->name != NULL
              /* Translators: %s is a device. This names the source of an error message. */
              ? g_strdup_printf (_ ("recorded on %s"), device->name)
              : g_strdup (_ ("recorded log"));
  kiln_problem_list_set_findings (self->problems, KEY, label, reading->explanation->diagnostics,
                                  reading->revision);
  g_signal_emit (self, shown_signal, 0);
}

static void
on_explained (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) loading = user_data;
  KilnRecordedLog *self = g_task_get_source_object (loading);
  KilnProgram *program = g_task_get_task_data (loading);

  get_reading (program)->explanation = kiln_log_read_finish (result);
  if (program == kiln_scheduler_get_program (self->scheduler))
    show (self);
}

static void
load_in_thread (GTask *task, gpointer source, gpointer program, GCancellable *cancellable)
{
  Reading *reading = get_reading (program);

  reading->log = kiln_disk_read (reading->log_path, NULL);
  if (reading->source_path != NULL)
    reading->source = kiln_disk_read (reading->source_path, NULL);
  g_task_return_boolean (task, TRUE);
}

static void
on_loaded (GObject *source, GAsyncResult *result, gpointer user_data)
{
  const Reading *reading = get_reading (g_task_get_task_data (G_TASK (result)));

  if (reading->log != NULL)
    kiln_log_read_async (&(KilnLogCase){ .log = reading->log,
                                         .source = reading->source,
                                         .source_path = reading->source_path,
                                         .cooked = reading->cooked },
                         reading->texts, NULL, on_explained, g_object_ref (result));
}

static char *
dup_recorded_source (KilnProgram *program, KilnUnsavedTexts *texts)
{
  g_autoptr (GHashTable) unsaved = kiln_unsaved_texts_dup_snapshot (texts);
  const char *const *sources = kiln_program_get_sources (program);

  return sources[1] == NULL && g_hash_table_lookup (unsaved, sources[0]) == NULL
             ? g_strdup (sources[0])
             : NULL;
}

static void
on_cooked (KilnRecordedLog *self)
{
  KilnProgram *program = kiln_scheduler_get_program (self->scheduler);
  KilnCooked *cooked = kiln_scheduler_get_cooked (self->scheduler);
  KilnUnsavedTexts *texts = kiln_scheduler_get_texts (self->scheduler);
  char *path = cooked != NULL && get_reading (program) == NULL
                   ? kiln_program_dup_recorded_log_path (program)
                   : NULL;
  g_autoptr (GTask) task = NULL;
  Reading *reading;

  if (path == NULL)
    return;

  reading = g_new (Reading, 1);
  *reading = (Reading){ g_object_ref (texts), kiln_scheduler_get_revision (self->scheduler),
                        g_object_ref (cooked), path, dup_recorded_source (program, texts) };
  kiln_edit_log_hold (kiln_unsaved_texts_get_edit_log (texts), reading->revision);
  g_object_set_data_full (G_OBJECT (program), KEY, reading, (GDestroyNotify) reading_free);

  task = g_task_new (self, NULL, on_loaded, NULL);
  g_task_set_task_data (task, g_object_ref (program), g_object_unref);
  kiln_task_run_for_main_loop (task, load_in_thread);
}

static void
kiln_recorded_log_finalize (GObject *object)
{
  KilnRecordedLog *self = KILN_RECORDED_LOG (object);

  g_object_unref (self->problems);
  g_object_unref (self->scheduler);

  G_OBJECT_CLASS (kiln_recorded_log_parent_class)->finalize (object);
}

static void
kiln_recorded_log_class_init (KilnRecordedLogClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_recorded_log_finalize;

  shown_signal = g_signal_new ("shown", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 0);
}

static void
kiln_recorded_log_init (KilnRecordedLog *self)
{
}

KilnRecordedLog *
kiln_recorded_log_new (KilnScheduler *scheduler, KilnProblemList *problems)
{
  KilnRecordedLog *self = g_object_new (KILN_TYPE_RECORDED_LOG, NULL);

  self->scheduler = g_object_ref (scheduler);
  self->problems = g_object_ref (problems);
  g_signal_connect_object (scheduler, "notify::program", G_CALLBACK (show), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (scheduler, "cooked", G_CALLBACK (on_cooked), self, G_CONNECT_SWAPPED);
  return self;
}

const char *
kiln_recorded_log_find_error (KilnRecordedLog *self, KilnPosition *position)
{
  const Reading *reading = get_reading (kiln_scheduler_get_program (self->scheduler));
  GPtrArray *diagnostics =
      reading != NULL && reading->explanation != NULL ? reading->explanation->diagnostics : NULL;

  for (guint i = 0; diagnostics != NULL && i < diagnostics->len; i++)
    {
      const KilnDiagnostic *diagnostic = diagnostics->pdata[i];
      const KilnPlace *place =
          diagnostic->original.path != NULL ? &diagnostic->original : &diagnostic->place;

      if (diagnostic->severity != KILN_SEVERITY_ERROR || place->path == NULL)
        continue;
      *position =
          kiln_edit_log_follow (kiln_unsaved_texts_get_edit_log (reading->texts), reading->revision,
                                place->path, kiln_place_get_position (place));
      return place->path;
    }
  return NULL;
}
