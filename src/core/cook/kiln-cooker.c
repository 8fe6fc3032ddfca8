#include "kiln-cooker.h"

#include "kiln-cooked-private.h"
#include "kiln-pass.h"

struct _KilnCooker
{
  GObject parent_instance;

  GMutex cooking; /* sources are for one thread at a time */
  KilnSourceCache *sources;
};

typedef struct
{
  char *entry;
  char *root;
  KilnOptions *options;
} Request;

G_DEFINE_FINAL_TYPE (KilnCooker, kiln_cooker, G_TYPE_OBJECT)

static void
kiln_cooker_finalize (GObject *object)
{
  KilnCooker *self = KILN_COOKER (object);

  g_mutex_clear (&self->cooking);
  kiln_source_cache_free (self->sources);

  G_OBJECT_CLASS (kiln_cooker_parent_class)->finalize (object);
}

static void
kiln_cooker_class_init (KilnCookerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_cooker_finalize;
}

static void
kiln_cooker_init (KilnCooker *self)
{
  g_mutex_init (&self->cooking);
  self->sources = kiln_source_cache_new ();
}

KilnCooker *
kiln_cooker_new (void)
{
  return g_object_new (KILN_TYPE_COOKER, NULL);
}

void
kiln_cooker_set_unsaved (KilnCooker *self, const char *path, GBytes *contents)
{
  g_return_if_fail (KILN_IS_COOKER (self));
  g_return_if_fail (path != NULL);

  kiln_source_cache_set_unsaved (self->sources, path, contents);
}

static KilnCooked *
run_passes (KilnSourceCache *sources,
            const char *entry,
            const char *root,
            const KilnOptions *options,
            GCancellable *cancellable,
            GError **error)
{
  g_autoptr (KilnFinder) finder = kiln_finder_new (sources, root, options);
  g_autoptr (GHashTable) marked_macros =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  KilnCook cook = {
    finder, kiln_finder_open (finder, entry), root, options, cancellable, FALSE, marked_macros
  };
  KilnCooked *cooked = NULL;

  if (cook.entry->source == NULL)
    {
      g_propagate_error (error, g_error_copy (cook.entry->error));
      return NULL;
    }

  while (cooked == NULL && !g_cancellable_set_error_if_cancelled (cancellable, error))
    cooked = kiln_pass_run (&cook);
  if (cooked != NULL)
    kiln_cooked_take_misses (cooked, kiln_finder_dup_misses (finder));
  return cooked;
}

KilnCooked *
kiln_cooker_cook (KilnCooker *self,
                  const char *entry,
                  const char *root,
                  const KilnOptions *options,
                  GCancellable *cancellable,
                  GError **error)
{
  g_autofree char *folder = NULL;
  KilnCooked *cooked;

  g_return_val_if_fail (KILN_IS_COOKER (self), NULL);
  g_return_val_if_fail (entry != NULL && g_path_is_absolute (entry), NULL);

  if (root == NULL)
    root = folder = g_path_get_dirname (entry);

  g_mutex_lock (&self->cooking);
  kiln_source_cache_begin_round (self->sources);
  cooked = run_passes (self->sources, entry, root, options, cancellable, error);
  g_mutex_unlock (&self->cooking);
  return cooked;
}

static void
request_free (gpointer data)
{
  Request *request = data;

  g_free (request->entry);
  g_free (request->root);
  kiln_options_free (request->options);
  g_free (request);
}

static void
cook_in_thread (GTask *task, gpointer self, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  GError *error = NULL;
  KilnCooked *cooked =
      kiln_cooker_cook (self, request->entry, request->root, request->options, cancellable, &error);

  if (cooked != NULL)
    g_task_return_pointer (task, cooked, g_object_unref);
  else
    g_task_return_error (task, error);
}

void
kiln_cooker_cook_async (KilnCooker *self,
                        const char *entry,
                        const char *root,
                        const KilnOptions *options,
                        GCancellable *cancellable,
                        GAsyncReadyCallback callback,
                        gpointer user_data)
{
  g_autoptr (GTask) task = NULL;
  Request *request;

  g_return_if_fail (KILN_IS_COOKER (self));
  g_return_if_fail (entry != NULL && g_path_is_absolute (entry));

  request = g_new (Request, 1);
  *request = (Request){ g_strdup (entry), g_strdup (root), kiln_options_copy (options) };

  task = g_task_new (self, cancellable, callback, user_data);
  g_task_set_source_tag (task, kiln_cooker_cook_async);
  g_task_set_task_data (task, request, request_free);
  g_task_run_in_thread (task, cook_in_thread);
}

KilnCooked *
kiln_cooker_cook_finish (KilnCooker *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}
