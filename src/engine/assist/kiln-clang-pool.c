#include "config.h"

#include "engine/assist/kiln-clang-pool.h"

#include <glib/gi18n.h>

#include "engine/processes/kiln-install.h"

/* Each process holds about 100 MB. */
#define MAX_PROCESSES 8

struct _KilnClangPool
{
  char *helper;
  GAsyncQueue *idle; /* @idle holds KilnWorkers. */
  KilnAskingProgress *progress;
};

typedef struct
{
  KilnClangPool *pool;
  GPtrArray *requests;
  GPtrArray *answers;
  GCancellable *cancellable;

  GMutex lock; /* @lock guards the rest. */
  guint next;
  guint failed;
  GError *error;
} Batch;

KilnClangPool *
kiln_clang_pool_new (KilnAskingProgress *progress, GError **error)
{
  g_autofree char *helper = kiln_install_find_helper ("clkiln-assist");
  KilnClangPool *self;

  if (!g_file_test (helper, G_FILE_TEST_IS_EXECUTABLE))
    {
      g_set_error_literal (
          error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
          _ ("References and renaming need clkiln-assist, which this copy of Kiln lacks. Build Kiln with libclang 15 or later to get it. Searching works without it."));
      return NULL;
    }

  self = g_new (KilnClangPool, 1);
  *self = (KilnClangPool){ g_steal_pointer (&helper), g_async_queue_new (), progress };
  return self;
}

void
kiln_clang_pool_free (KilnClangPool *self)
{
  for (KilnWorker *worker; (worker = g_async_queue_try_pop (self->idle)) != NULL;)
    {
      kiln_worker_wait (worker);
      g_object_unref (worker);
    }
  g_async_queue_unref (self->idle);
  g_free (self->helper);
  g_free (self);
}

static gboolean
take_turn (Batch *batch, guint *index)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&batch->lock);

  *index = batch->next++;
  return batch->error == NULL && *index < batch->requests->len;
}

static void
note_failure (Batch *batch, guint index, const GError *error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&batch->lock);

  if (batch->error != NULL)
    return;
  batch->error = g_error_copy (error);
  batch->failed = index;
}

static gpointer
ask_in_turn (gpointer data)
{
  Batch *batch = data;
  KilnWorker *worker = g_async_queue_try_pop (batch->pool->idle);
  guint index;

  while (take_turn (batch, &index))
    {
      g_autoptr (GError) error = NULL;

      batch->answers->pdata[index] =
          kiln_request_send (batch->requests->pdata[index], batch->pool->helper, &worker,
                             KILN_QUESTION_TIMEOUT, batch->cancellable, &error);
      if (error != NULL)
        note_failure (batch, index, error);
      g_atomic_int_inc (&batch->pool->progress->n_answered);
    }
  if (worker != NULL)
    g_async_queue_push (batch->pool->idle, worker);
  return NULL;
}

static void
drop_answer (gpointer answer)
{
  if (answer != NULL)
    kiln_answer_unref (answer);
}

GPtrArray *
kiln_clang_pool_ask (KilnClangPool *self,
                     GPtrArray *requests,
                     guint *failed,
                     GCancellable *cancellable,
                     GError **error)
{
  g_autoptr (GPtrArray) answers = g_ptr_array_new_with_free_func (drop_answer);
  guint n_threads = MIN (requests->len, MIN (g_get_num_processors (), MAX_PROCESSES));
  Batch batch = { self, requests, answers, cancellable };
  GThread *threads[MAX_PROCESSES];

  g_ptr_array_set_size (answers, requests->len);
  g_atomic_int_set (&self->progress->n_answered, 0);
  g_atomic_int_set (&self->progress->n_asked, (int) requests->len);
  g_mutex_init (&batch.lock);
  for (guint i = 0; i < n_threads; i++)
    threads[i] = g_thread_new ("kiln-clang", ask_in_turn, &batch);
  for (guint i = 0; i < n_threads; i++)
    g_thread_join (threads[i]);
  g_mutex_clear (&batch.lock);

  if (batch.error == NULL)
    return g_steal_pointer (&answers);
  *failed = batch.failed;
  g_propagate_error (error, batch.error);
  return NULL;
}
