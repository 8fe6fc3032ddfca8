#include "core/cook/kiln-cooker.h"

#include "core/cook/kiln-cooked-private.h"
#include "core/cook/kiln-pass.h"
#include "core/options/kiln-objects.h"

struct _KilnCooker
{
  GObject parent_instance;

  GMutex cooking; /* Only one thread at a time may use the sources. */
  KilnSourceCache *sources;
  KilnGate gate;
};

typedef struct
{
  GStrv paths;
  guint literal;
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

KilnCooker *
kiln_cooker_new_gated (KilnGate gate)
{
  KilnCooker *self = kiln_cooker_new ();

  self->gate = gate;
  return self;
}

void
kiln_cooker_set_unsaved (KilnCooker *self, const char *path, GBytes *contents)
{
  g_return_if_fail (KILN_IS_COOKER (self));
  g_return_if_fail (path != NULL);

  kiln_source_cache_set_unsaved (self->sources, path, contents);
}

static KilnCooked *
run_passes (KilnCook *cook, GError **error)
{
  g_autoptr (GHashTable) marked_macros =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  KilnCooked *cooked = NULL;

  cook->options_are_final = FALSE;
  cook->marked_macros = marked_macros;
  while (cooked == NULL && !g_cancellable_set_error_if_cancelled (cook->cancellable, error))
    cooked = kiln_pass_run (cook);
  cook->marked_macros = NULL;
  return cooked;
}

/* The form for sharing is made at once, so that it comes from the same texts. */
static KilnCooked *
cook_both_forms (KilnCook *cook, GError **error)
{
  g_autoptr (KilnCooked) cooked = NULL;
  KilnCooked *shareable;

  if ((cooked = run_passes (cook, error)) == NULL)
    return NULL;
  kiln_cooked_take_misses (cooked, kiln_finder_dup_misses (cook->finder));
  kiln_cooked_set_literals (cooked, cook->entries->literals);

  if (cook->has_private)
    {
      cook->withholds = TRUE;
      if ((shareable = run_passes (cook, error)) == NULL)
        return NULL;
      kiln_cooked_take_shareable (cooked, shareable);
    }
  return g_steal_pointer (&cooked);
}

/* If @files is not NULL, it gets what kiln_cooker_list_files() returns. */
static KilnCooked *
cook_text (KilnCooker *self,
           const KilnSources *sources,
           const char *root,
           const KilnOptions *options,
           GCancellable *cancellable,
           GStrvBuilder *files,
           GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->cooking);
  g_autofree char *folder = root != NULL ? g_strdup (root) : g_path_get_dirname (sources->paths[0]);
  g_autoptr (KilnFinder) finder = kiln_finder_new (self->sources, self->gate, folder, options);
  g_autoptr (KilnEntries) entries = NULL;
  KilnCooked *cooked = NULL;

  kiln_source_cache_begin_round (self->sources);
  for (const char *const *path = sources->paths; *path != NULL; path++)
    {
      KilnFile *file = kiln_finder_open (finder, *path);

      /* The user chose a lone file, wherever it lies. A symlink may be a stranger's choice. */
      if (root == NULL && !g_file_test (*path, G_FILE_TEST_IS_SYMLINK))
        file->sharing = KILN_SHARING_INSIDE;
    }

  if ((entries = kiln_entries_new (finder, sources, error)) != NULL)
    cooked = cook_both_forms (&(KilnCook){ finder, entries, folder, options, cancellable }, error);
  if (files != NULL)
    {
      g_auto (GStrv) paths = NULL;

      kiln_finder_open_all (finder);
      paths = kiln_finder_dup_paths (finder);
      g_strv_builder_addv (files, (const char **) paths);
    }
  return cooked;
}

static KilnCooked *
cook_program (KilnCooker *self,
              const KilnSources *sources,
              const char *root,
              const KilnOptions *options,
              GCancellable *cancellable,
              GStrvBuilder *files,
              GError **error)
{
  g_autoptr (GPtrArray) objects = g_ptr_array_new_with_free_func (g_object_unref);

  for (;;)
    {
      g_auto (GStrv) paths =
          kiln_options_dup_object_sources (options, sources->paths, objects->len);
      g_autoptr (KilnOptions) own = NULL;
      KilnCooked *object;

      if (paths == NULL)
        break;
      own = kiln_options_dup_for_object (options, objects->len);
      object = cook_text (self, &(KilnSources){ (const char *const *) paths }, root, own,
                          cancellable, files, error);
      if (object == NULL)
        return NULL;
      g_ptr_array_add (objects, object);
    }
  return objects->len > 0 ? kiln_cooked_new_linked (objects)
                          : cook_text (self, sources, root, options, cancellable, files, error);
}

KilnCooked *
kiln_cooker_cook_sources (KilnCooker *self,
                          const KilnSources *sources,
                          const char *root,
                          const KilnOptions *options,
                          GCancellable *cancellable,
                          GError **error)
{
  g_return_val_if_fail (KILN_IS_COOKER (self), NULL);
  g_return_val_if_fail (sources->paths[0] != NULL && g_path_is_absolute (sources->paths[0]), NULL);

  return cook_program (self, sources, root, options, cancellable, NULL, error);
}

GPtrArray *
kiln_cooker_list_literals (KilnCooker *self, const char *path)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->cooking);
  KilnSource *source;

  kiln_source_cache_begin_round (self->sources);
  source = kiln_source_cache_get (self->sources, path, NULL);
  return source != NULL ? g_ptr_array_ref (kiln_source_get_literals (source, path))
                        : g_ptr_array_new ();
}

GStrv
kiln_cooker_list_files (KilnCooker *self,
                        const KilnSources *sources,
                        const char *root,
                        const KilnOptions *options)
{
  g_autoptr (GStrvBuilder) files = g_strv_builder_new ();
  KilnCooked *cooked = cook_program (self, sources, root, options, NULL, files, NULL);

  g_clear_object (&cooked);
  return g_strv_builder_end (files);
}

static void
request_free (gpointer data)
{
  Request *request = data;

  g_strfreev (request->paths);
  g_free (request->root);
  kiln_options_free (request->options);
  g_free (request);
}

static void
cook_in_thread (GTask *task, gpointer self, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  KilnSources sources = { (const char *const *) request->paths, request->literal };
  GError *error = NULL;
  KilnCooked *cooked = kiln_cooker_cook_sources (self, &sources, request->root, request->options,
                                                 cancellable, &error);

  if (cooked != NULL)
    g_task_return_pointer (task, cooked, g_object_unref);
  else
    g_task_return_error (task, error);
}

void
kiln_cooker_cook_sources_async (KilnCooker *self,
                                const KilnSources *sources,
                                const char *root,
                                const KilnOptions *options,
                                GCancellable *cancellable,
                                GAsyncReadyCallback callback,
                                gpointer user_data)
{
  g_autoptr (GTask) task = NULL;
  Request *request;

  g_return_if_fail (KILN_IS_COOKER (self));
  g_return_if_fail (sources->paths[0] != NULL && g_path_is_absolute (sources->paths[0]));

  request = g_new (Request, 1);
  *request = (Request){ g_strdupv ((GStrv) sources->paths), sources->literal, g_strdup (root),
                        kiln_options_copy (options) };

  task = g_task_new (self, cancellable, callback, user_data);
  g_task_set_source_tag (task, kiln_cooker_cook_sources_async);
  g_task_set_task_data (task, request, request_free);
  g_task_run_in_thread (task, cook_in_thread);
}

KilnCooked *
kiln_cooker_cook_finish (KilnCooker *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}
