#include "config.h"

#include "workbench/marking/kiln-marking.h"

#include <glib/gi18n.h>

#include "engine/processes/kiln-task.h"
#include "workbench/marking/kiln-marker.h"
#include "workbench/marking/kiln-submission-search.h"

/* These are the seconds for a build or a launch. Only a kernel that has ended is checked. */
#define RUN_TIMEOUT 20.0
#define CHECK_TIMEOUT 60.0

/* Each job has a compiler or two in memory. */
#define MAX_DEFAULT_JOBS 8
#define MAX_JOBS 64

struct _KilnMarking
{
  GObject parent_instance;

  GCancellable *cancellable;
  GStrv places;
  char *base;
  guint jobs;

  /* A thread fills these in, while @n_running counts it. */
  KilnAssignment *assignment;
  KilnFence *fence;
  GPtrArray *passed_over;

  GListStore *submissions;
  GPtrArray *setups;
  GPtrArray *notices;
  GError *error;

  GQueue postponed; /* These Jobs wait until every submission has had its turn. */
  guint n_running;
  guint n_started;
  guint n_marked;
  guint n_right;
  guint n_unjudged; /* For lack of a device, these have neither passed nor failed. */
};

/* A Job tries the set-ups from @first to before @end. */
typedef struct
{
  KilnSubmission *submission;
  guint first;
  guint end;
  GPtrArray *grades; /* The jobs of a submission share this, which has NULL for what is missing. */
  GPtrArray *notices;
} Job;

G_DEFINE_FINAL_TYPE (KilnMarking, kiln_marking, G_TYPE_OBJECT)

enum
{
  PROP_RUNNING = 1,
  PROP_FRACTION,
  PROP_DESCRIPTION,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

static void start_jobs (KilnMarking *self);

/* Takes @grades. */
static Job *
job_new (KilnSubmission *submission, guint first, guint end, GPtrArray *grades)
{
  Job *job = g_new (Job, 1);

  *job = (Job){ g_object_ref (submission), first, end, grades,
                g_ptr_array_new_with_free_func (g_free) };
  return job;
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_object_unref (job->submission);
  g_ptr_array_unref (job->grades);
  g_ptr_array_unref (job->notices);
  g_free (job);
}

static void
kiln_marking_finalize (GObject *object)
{
  KilnMarking *self = KILN_MARKING (object);

  g_queue_clear_full (&self->postponed, job_free);
  g_object_unref (self->cancellable);
  g_strfreev (self->places);
  g_free (self->base);
  g_clear_pointer (&self->fence, kiln_fence_free);
  g_clear_pointer (&self->assignment, kiln_assignment_free);
  g_ptr_array_unref (self->passed_over);
  g_object_unref (self->submissions);
  g_ptr_array_unref (self->setups);
  g_ptr_array_unref (self->notices);
  g_clear_error (&self->error);

  G_OBJECT_CLASS (kiln_marking_parent_class)->finalize (object);
}

static guint
count_submissions (KilnMarking *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->submissions));
}

static void
kiln_marking_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KilnMarking *self = KILN_MARKING (object);

  if (id == PROP_RUNNING)
    g_value_set_boolean (value, !kiln_marking_has_ended (self));
  else if (id == PROP_FRACTION)
    g_value_set_double (value, (double) self->n_marked / MAX (count_submissions (self), 1));
  else
    g_value_take_string (value, kiln_marking_describe (self));
}

static void
kiln_marking_class_init (KilnMarkingClass *klass)
{
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = kiln_marking_finalize;
  object_class->get_property = kiln_marking_get_property;

  properties[PROP_RUNNING] = g_param_spec_boolean ("running", NULL, NULL, FALSE, flags);
  properties[PROP_FRACTION] = g_param_spec_double ("fraction", NULL, NULL, 0, 1, 0, flags);
  properties[PROP_DESCRIPTION] = g_param_spec_string ("description", NULL, NULL, NULL, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
kiln_marking_init (KilnMarking *self)
{
  self->cancellable = g_cancellable_new ();
  self->passed_over = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->submissions = g_list_store_new (KILN_TYPE_SUBMISSION);
  self->setups = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  self->notices = g_ptr_array_new_null_terminated (1, g_free, TRUE);
}

static void
add_notice (KilnMarking *self, const char *notice)
{
  if (!g_ptr_array_find_with_equal_func (self->notices, notice, g_str_equal, NULL))
    g_ptr_array_add (self->notices, g_strdup (notice));
}

static void
mark_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const KilnMarking *self = source;
  const Job *job = data;

  g_task_return_pointer (task,
                         kiln_marker_mark (self->assignment, self->fence, job->submission,
                                           job->first, job->end, job->notices, cancellable),
                         (GDestroyNotify) g_ptr_array_unref);
}

static gboolean
is_unjudged (gconstpointer data, gconstpointer unused)
{
  const KilnMarkGrade *grade = data;

  return grade->is_unchecked || grade->status == KILN_RUN_UNAVAILABLE;
}

static void
enter_marks (KilnMarking *self, KilnSubmission *submission, GPtrArray *grades)
{
  self->n_marked++;
  self->n_unjudged += g_ptr_array_find_with_equal_func (grades, NULL, is_unjudged, NULL);
  kiln_submission_set_grades (submission, g_ptr_array_ref (grades));
  self->n_right += kiln_submission_count_passed (submission) == self->setups->len;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_FRACTION]);
}

static void
take_grades (KilnMarking *self, const Job *job, GPtrArray *grades)
{
  for (guint i = 0; i < grades->len; i++)
    job->grades->pdata[job->first + i] = g_steal_pointer (&grades->pdata[i]);
  for (guint i = 0; i < job->notices->len; i++)
    add_notice (self, job->notices->pdata[i]);

  /* A loop may be endless in one set-up and end in the next, so each must have its whole time. The
   * set-ups after a time-out can have it side by side, though, and after the other submissions. */
  for (guint i = job->first + grades->len; i < job->end; i++)
    g_queue_push_tail (&self->postponed,
                       job_new (job->submission, i, i + 1, g_ptr_array_ref (job->grades)));

  if (!g_ptr_array_find (job->grades, NULL, NULL))
    enter_marks (self, job->submission, job->grades);
}

static void
on_marked (GObject *source, GAsyncResult *result, gpointer user_data)
{
  KilnMarking *self = KILN_MARKING (source);
  g_autoptr (GPtrArray) grades = g_task_propagate_pointer (G_TASK (result), NULL);

  if (grades != NULL)
    take_grades (self, g_task_get_task_data (G_TASK (result)), grades);
  self->n_running--;
  start_jobs (self);
}

/* Returns NULL if no job is left. */
static Job *
take_next_job (KilnMarking *self)
{
  g_autoptr (KilnSubmission) submission =
      g_list_model_get_item (G_LIST_MODEL (self->submissions), self->n_started);
  GPtrArray *grades;

  if (submission == NULL)
    return g_queue_pop_head (&self->postponed);

  self->n_started++;
  grades = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_grade_free);
  g_ptr_array_set_size (grades, (int) self->setups->len);
  return job_new (submission, 0, grades->len, grades);
}

/* Takes @job. */
static void
start_job (KilnMarking *self, Job *job)
{
  g_autoptr (GTask) task = g_task_new (self, self->cancellable, on_marked, NULL);

  self->n_running++;
  kiln_submission_set_state (job->submission, KILN_SUBMISSION_RUNNING);
  g_task_set_task_data (task, job, job_free);

  /* At a low priority, a busy machine could make a right submission run out of time. */
  kiln_task_run_at_full_priority (task, mark_in_thread);
}

static void
start_jobs (KilnMarking *self)
{
  /* Neighbours would spoil a time that counts. */
  guint jobs = self->assignment->is_timed ? 1 : self->jobs;
  Job *job;

  while (self->n_running < jobs && !g_cancellable_is_cancelled (self->cancellable) &&
         (job = take_next_job (self)) != NULL)
    start_job (self, job);

  if (kiln_marking_has_ended (self))
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_RUNNING]);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_DESCRIPTION]);
}

static void
prepare_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  KilnMarking *self = source;
  g_autoptr (GPtrArray) submissions = NULL;
  GError *error = NULL;

  if (kiln_assignment_prepare (self->assignment, cancellable, &error))
    {
      self->fence = kiln_fence_new (self->assignment);
      submissions =
          kiln_submissions_search ((const char *const *) self->places, self->base, self->assignment,
                                   self->fence, self->passed_over, &error);
    }
  for (guint i = 0; submissions != NULL && i < submissions->len; i++)
    kiln_fence_add_submission (self->fence, submissions->pdata[i]);

  if (submissions != NULL && kiln_assignment_make_models (self->assignment, cancellable, &error))
    g_task_return_pointer (task, g_steal_pointer (&submissions),
                           (GDestroyNotify) g_ptr_array_unref);
  else
    g_task_return_error (task, error);
}

static void
tell_left_out (KilnMarking *self, const char *sentence, GPtrArray *names)
{
  g_autofree char *list = g_strjoinv (", ", (GStrv) names->pdata);

  if (names->len > 0)
    g_ptr_array_add (self->notices, g_strconcat (sentence, " ", list, NULL));
}

static void
on_prepared (GObject *source, GAsyncResult *result, gpointer user_data)
{
  KilnMarking *self = KILN_MARKING (source);
  g_autoptr (GPtrArray) submissions = g_task_propagate_pointer (G_TASK (result), &self->error);

  if (submissions != NULL)
    {
      for (guint i = 0; i < self->assignment->trials->len; i++)
        g_ptr_array_add (
            self->setups,
            ((const KilnMarkedSetup *) self->assignment->trials->pdata[i])->setup->name);
      tell_left_out (self, _ ("These set-ups do not use the submission, and are left out:"),
                     self->assignment->left_out);
      tell_left_out (self, _ ("These files are not OpenCL sources, and are left out:"),
                     self->passed_over);
      g_list_store_splice (self->submissions, 0, 0, submissions->pdata, submissions->len);
    }
  if (g_cancellable_is_cancelled (self->cancellable))
    g_clear_error (&self->error);

  self->n_running--;
  start_jobs (self);
}

static void
add_stations (KilnMarking *self, const KilnMarkingRequest *request)
{
  KilnStation run = { .timeout = request->timeout > 0 ? request->timeout : RUN_TIMEOUT };
  const KilnStation check = { request->checker, TRUE,
                              request->timeout > 0 ? request->timeout : CHECK_TIMEOUT };

  for (guint i = 0; i < request->devices->len; i++)
    {
      run.device = request->devices->pdata[i];
      kiln_assignment_add_station (self->assignment, &run);
    }

  self->assignment->skips_check = request->skips_check;
  if (request->skips_check)
    add_notice (self, _ ("Nothing was checked, so a submission with a race may have passed."));
  else if (request->checker == NULL)
    add_notice (self, _ ("There is no Oclgrind to check with, so no submission can pass."));
  else
    kiln_assignment_add_station (self->assignment, &check);
}

KilnMarking *
kiln_marking_start (const KilnMarkingRequest *request, GError **error)
{
  g_autoptr (KilnMarking) self = NULL;
  g_autoptr (GTask) task = NULL;

  g_return_val_if_fail (request->devices->len > 0, NULL);

  self = g_object_new (KILN_TYPE_MARKING, NULL);
  if ((self->assignment = kiln_assignment_new (request->program, error)) == NULL)
    return NULL;
  add_stations (self, request);
  self->places = g_strdupv ((GStrv) request->places);
  self->base = g_strdup (request->base);
  self->jobs = request->jobs > 0 ? MIN (request->jobs, MAX_JOBS)
                                 : CLAMP (g_get_num_processors (), 2, MAX_DEFAULT_JOBS);

  self->n_running = 1;
  task = g_task_new (self, self->cancellable, on_prepared, NULL);
  kiln_task_run_at_full_priority (task, prepare_in_thread);
  return g_steal_pointer (&self);
}

void
kiln_marking_stop (KilnMarking *self)
{
  g_cancellable_cancel (self->cancellable);
  for (guint i = 0; i < count_submissions (self); i++)
    {
      g_autoptr (KilnSubmission) submission =
          g_list_model_get_item (G_LIST_MODEL (self->submissions), i);

      if (submission->state != KILN_SUBMISSION_MARKED)
        kiln_submission_set_state (submission, KILN_SUBMISSION_STOPPED);
    }
}

gboolean
kiln_marking_has_ended (KilnMarking *self)
{
  return self->n_running == 0;
}

const GError *
kiln_marking_get_error (KilnMarking *self)
{
  return self->error;
}

GListModel *
kiln_marking_get_submissions (KilnMarking *self)
{
  return G_LIST_MODEL (self->submissions);
}

const char *const *
kiln_marking_get_setups (KilnMarking *self)
{
  return (const char *const *) self->setups->pdata;
}

const char *const *
kiln_marking_get_notices (KilnMarking *self)
{
  return (const char *const *) self->notices->pdata;
}

guint
kiln_marking_count_marked (KilnMarking *self)
{
  return self->n_marked;
}

char *
kiln_marking_describe (KilnMarking *self)
{
  guint total = count_submissions (self);

  if (!kiln_marking_has_ended (self))
    return total == 0 ? g_strdup (_ ("Preparing the tests…"))
                      : g_strdup_printf (_ ("Marked %u of %u…"), self->n_marked, total);
  if (total == 0)
    return g_strdup (_ ("Stopped before any submission was marked."));
  if (self->n_marked < total)
    return g_strdup_printf (_ ("Stopped after %u of %u."), self->n_marked, total);
  return g_strdup_printf (ngettext ("%u of %u submission passed every set-up.",
                                    "%u of %u submissions passed every set-up.", total),
                          self->n_right, total);
}

gboolean
kiln_marking_is_complete (KilnMarking *self)
{
  return self->n_marked > 0 && self->n_marked == count_submissions (self) && self->n_unjudged == 0;
}
