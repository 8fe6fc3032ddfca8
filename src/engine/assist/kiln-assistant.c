#include "config.h"

#include "engine/assist/kiln-assistant.h"

#include <glib/gi18n.h>

#include "engine/processes/kiln-install.h"
#include "engine/processes/kiln-task.h"

/* The delay grows with the number of times in a row that the helper has died. A text that crashes
 * clang does so at each key. */
static const guint restart_delays_ms[] = { 0, 0, 250, 1000, 4000 };

struct _KilnAssistant
{
  GObject parent_instance;

  char *helper;
  double timeout;
  KilnWorker *worker; /* @worker is NULL while a call has it. */
  GTask *waiting[KILN_N_QUESTIONS];
  gboolean calling;
  GCancellable *disposed;

  guint n_deaths;
  guint restart_source;
};

/* A Call holds all that the thread needs, so that the assistant can go while it runs. */
typedef struct
{
  KilnAssistant *assistant; /* @assistant is valid unless the call is cancelled. */
  GTask *asker;
  char *helper;
  double timeout;
  KilnWorker *worker;
} Call;

G_DEFINE_FINAL_TYPE (KilnAssistant, kiln_assistant, G_TYPE_OBJECT)

static void start_next (KilnAssistant *self);

static void
call_free (Call *call)
{
  g_clear_object (&call->worker);
  g_clear_object (&call->asker);
  g_free (call->helper);
  g_free (call);
}

static void
call_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Call *call = data;
  GError *error = NULL;
  KilnAnswer *answer = kiln_request_send (g_task_get_task_data (call->asker), call->helper,
                                          &call->worker, call->timeout, cancellable, &error);

  if (answer != NULL)
    g_task_return_pointer (task, answer, (GDestroyNotify) kiln_answer_unref);
  else
    g_task_return_error (task, error);
}

static void
on_restart_allowed (gpointer user_data)
{
  KilnAssistant *self = user_data;

  self->restart_source = 0;
  start_next (self);
}

static void
on_call_ended (GObject *source, GAsyncResult *result, gpointer user_data)
{
  Call *call = g_task_get_task_data (G_TASK (result));
  g_autoptr (GTask) asker = g_steal_pointer (&call->asker);
  GError *error = NULL;
  KilnAnswer *answer = g_task_propagate_pointer (G_TASK (result), &error);

  if (!g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    {
      KilnAssistant *self = call->assistant;

      self->calling = FALSE;
      self->worker = g_steal_pointer (&call->worker);
      self->n_deaths = self->worker != NULL ? 0 : self->n_deaths + 1;
      if (kiln_assistant_get_restart_delay (self) > 0)
        self->restart_source =
            g_timeout_add_once (kiln_assistant_get_restart_delay (self), on_restart_allowed, self);
      start_next (self);
    }

  if (answer != NULL)
    g_task_return_pointer (asker, answer, (GDestroyNotify) kiln_answer_unref);
  else
    g_task_return_error (asker, error);
}

static void
start_next (KilnAssistant *self)
{
  for (guint i = 0; i < KILN_N_QUESTIONS && !self->calling && self->restart_source == 0; i++)
    {
      g_autoptr (GTask) asker = g_steal_pointer (&self->waiting[i]);
      g_autoptr (GTask) task = NULL;
      Call *call;

      if (asker == NULL || g_task_return_error_if_cancelled (asker))
        continue;

      /* The asker cannot cancel the call: that would cost the helper its parsed program. */
      call = g_new (Call, 1);
      *call = (Call){ self, g_steal_pointer (&asker), g_strdup (self->helper), self->timeout,
                      g_steal_pointer (&self->worker) };
      task = g_task_new (NULL, self->disposed, on_call_ended, NULL);
      g_task_set_task_data (task, call, (GDestroyNotify) call_free);
      self->calling = TRUE;
      kiln_task_run_in_own_thread (task, call_in_thread);
    }
}

/* Makes @task, which may be NULL, the one that waits for @question. It takes ownership of @task. */
static void
replace_waiting (KilnAssistant *self, KilnQuestion question, GTask *task)
{
  g_autoptr (GTask) old = self->waiting[question];

  self->waiting[question] = task;
  if (old != NULL)
    g_task_return_new_error (old, G_IO_ERROR, G_IO_ERROR_CANCELLED, "%s", _ ("It was cancelled."));
}

static void
kiln_assistant_dispose (GObject *object)
{
  KilnAssistant *self = KILN_ASSISTANT (object);

  g_cancellable_cancel (self->disposed);
  g_clear_handle_id (&self->restart_source, g_source_remove);
  g_clear_object (&self->worker);
  for (guint i = 0; i < KILN_N_QUESTIONS; i++)
    replace_waiting (self, i, NULL);

  G_OBJECT_CLASS (kiln_assistant_parent_class)->dispose (object);
}

static void
kiln_assistant_finalize (GObject *object)
{
  KilnAssistant *self = KILN_ASSISTANT (object);

  g_object_unref (self->disposed);
  g_free (self->helper);

  G_OBJECT_CLASS (kiln_assistant_parent_class)->finalize (object);
}

static void
kiln_assistant_class_init (KilnAssistantClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = kiln_assistant_dispose;
  G_OBJECT_CLASS (klass)->finalize = kiln_assistant_finalize;
}

static void
kiln_assistant_init (KilnAssistant *self)
{
  self->helper = kiln_install_find_helper ("clkiln-assist");
  self->timeout = KILN_QUESTION_TIMEOUT;
  self->disposed = g_cancellable_new ();
}

KilnAssistant *
kiln_assistant_new (void)
{
  g_autoptr (KilnAssistant) self = g_object_new (KILN_TYPE_ASSISTANT, NULL);

  return g_file_test (self->helper, G_FILE_TEST_IS_EXECUTABLE) ? g_steal_pointer (&self) : NULL;
}

void
kiln_assistant_set_timeout (KilnAssistant *self, double timeout)
{
  self->timeout = timeout;
}

void
kiln_assistant_ask_async (KilnAssistant *self,
                          KilnQuestion question,
                          const KilnSubject *subject,
                          KilnPlace location,
                          GCancellable *cancellable,
                          GAsyncReadyCallback callback,
                          gpointer user_data)
{
  GTask *task;

  g_return_if_fail (KILN_IS_ASSISTANT (self));
  g_return_if_fail (question < KILN_N_QUESTIONS);
  g_return_if_fail (location.path != NULL);

  task = g_task_new (NULL, cancellable, callback, user_data);
  g_task_set_task_data (task, kiln_request_new (question, subject, location),
                        (GDestroyNotify) g_variant_unref);
  replace_waiting (self, question, task);
  start_next (self);
}

KilnAnswer *
kiln_assistant_ask_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

guint
kiln_assistant_get_restart_delay (KilnAssistant *self)
{
  return restart_delays_ms[MIN (self->n_deaths, G_N_ELEMENTS (restart_delays_ms) - 1)];
}
