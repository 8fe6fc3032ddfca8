#include "ui/features/assist/kiln-diagnosis.h"

#include <stdlib.h>

#include "workbench/files/kiln-cancellable.h"

/* A driver that answers sooner is not worth a flash of clang's words. */
#define PATIENCE_MS 250

struct _KilnDiagnosis
{
  GObject parent_instance;

  KilnCodeModel *model;
  KilnProblemList *problems;
  GCancellable *asking;
  guint64 asked_revision;

  KilnAnswer *answer; /* NULL if clang failed */
  guint64 revision;

  gboolean awaiting_verdict;
  gboolean answered_meanwhile;
  guint patience_source;
};

G_DEFINE_FINAL_TYPE (KilnDiagnosis, kiln_diagnosis, G_TYPE_OBJECT)

static guint answered_signal;

static void
publish (KilnDiagnosis *self)
{
  gboolean due = self->awaiting_verdict && self->patience_source == 0 && self->answered_meanwhile &&
                 self->answer != NULL;

  kiln_problem_list_set_early (self->problems, due ? self->answer->diagnostics : NULL,
                               self->revision);
}

static void
on_patience_over (gpointer user_data)
{
  KilnDiagnosis *self = user_data;

  self->patience_source = 0;
  publish (self);
}

static void
on_building_changed (KilnDiagnosis *self, GParamSpec *pspec, KilnScheduler *scheduler)
{
  gboolean are_all_building;

  g_object_get (scheduler, "all-building", &are_all_building, NULL);
  if (self->awaiting_verdict == are_all_building)
    return;

  self->awaiting_verdict = !self->awaiting_verdict;
  self->answered_meanwhile = FALSE;
  g_clear_handle_id (&self->patience_source, g_source_remove);
  if (self->awaiting_verdict)
    self->patience_source = g_timeout_add_once (PATIENCE_MS, on_patience_over, self);
  publish (self);
}

static void
on_answered (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  KilnAnswer *answer = kiln_assistant_ask_finish (result, &error);
  KilnDiagnosis *self = user_data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  g_clear_pointer (&self->answer, kiln_answer_unref);
  self->answer = answer;
  self->revision = self->asked_revision;
  self->answered_meanwhile = TRUE;
  publish (self);
  g_signal_emit (self, answered_signal, 0);
}

static void
ask (KilnDiagnosis *self)
{
  self->asked_revision = kiln_code_model_get_revision (self->model);
  kiln_cancellable_renew (&self->asking);
  if (kiln_code_model_has_program (self->model))
    kiln_code_model_ask_async (self->model, KILN_QUESTION_DIAGNOSE, NULL, (KilnPosition){ 1, 1 },
                               self->asking, on_answered, self);
}

static void
kiln_diagnosis_dispose (GObject *object)
{
  KilnDiagnosis *self = KILN_DIAGNOSIS (object);

  kiln_cancellable_clear (&self->asking);
  g_clear_handle_id (&self->patience_source, g_source_remove);
  g_clear_pointer (&self->answer, kiln_answer_unref);
  g_clear_object (&self->problems);
  g_clear_object (&self->model);

  G_OBJECT_CLASS (kiln_diagnosis_parent_class)->dispose (object);
}

static void
kiln_diagnosis_class_init (KilnDiagnosisClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = kiln_diagnosis_dispose;

  answered_signal = g_signal_new ("answered", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_diagnosis_init (KilnDiagnosis *self)
{
  self->revision = G_MAXUINT64;
}

KilnDiagnosis *
kiln_diagnosis_new (KilnCodeModel *model, KilnScheduler *scheduler, KilnProblemList *problems)
{
  KilnDiagnosis *self = g_object_new (KILN_TYPE_DIAGNOSIS, NULL);

  self->model = g_object_ref (model);
  self->problems = g_object_ref (problems);
  g_signal_connect_object (model, "outdated", G_CALLBACK (ask), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (scheduler, "notify::all-building", G_CALLBACK (on_building_changed),
                           self, G_CONNECT_SWAPPED);
  return self;
}

gboolean
kiln_diagnosis_is_behind (KilnDiagnosis *self)
{
  return self->revision != kiln_code_model_get_revision (self->model);
}

const KilnFix *
kiln_diagnosis_find_fix (KilnDiagnosis *self, KilnDocument *document, KilnPosition position)
{
  const KilnFix *nearest = NULL;
  int least = G_MAXINT;

  if (self->answer == NULL || kiln_diagnosis_is_behind (self))
    return NULL;

  for (guint i = 0; i < self->answer->fixes->len; i++)
    {
      const KilnFix *fix = &g_array_index (self->answer->fixes, KilnFix, i);
      const KilnPlace *place = &fix->diagnostic->place;
      int distance = abs ((int) fix->diagnostic->place.character - (int) position.character);

      if (place->line == position.line && distance < least &&
          g_str_equal (place->path, kiln_document_get_path (document)))
        {
          nearest = fix;
          least = distance;
        }
    }
  return nearest;
}
