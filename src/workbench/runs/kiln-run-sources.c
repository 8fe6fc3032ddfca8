#include "config.h"

#include "workbench/runs/kiln-run-sources.h"

#include <glib/gi18n.h>

#include "core/kiln-paths.h"
#include "core/run/kiln-kernel-text.h"

typedef struct
{
  KilnCooker *cooker;
  KilnRoster *roster;
  char *root;
  KilnSetup *setup;
} Request;

static void
clear_source (gpointer data)
{
  KilnRunSource *source = data;

  g_free (source->name);
  g_object_unref (source->cooked);
  kiln_options_free (source->options);
}

KilnRunSources *
kiln_run_sources_new (KilnCooked *cooked, const KilnOptions *options)
{
  KilnRunSources *self = g_atomic_rc_box_new0 (KilnRunSources);

  self->cooked = g_object_ref (cooked);
  self->options = kiln_options_copy (options);
  self->others = g_array_new (FALSE, FALSE, sizeof (KilnRunSource));
  self->homes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_array_set_clear_func (self->others, clear_source);
  return self;
}

KilnRunSources *
kiln_run_sources_ref (KilnRunSources *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  KilnRunSources *self = data;

  g_object_unref (self->cooked);
  kiln_options_free (self->options);
  g_array_unref (self->others);
  g_hash_table_unref (self->homes);
  g_clear_object (&self->reference);
}

void
kiln_run_sources_unref (KilnRunSources *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

static const KilnRunSource *
get_other (const KilnRunSources *self, guint index)
{
  return &g_array_index (self->others, KilnRunSource, index);
}

static const KilnRunSource *
find_other (const KilnRunSources *self, const char *name)
{
  for (guint i = 0; i < self->others->len; i++)
    if (g_strcmp0 (get_other (self, i)->name, name) == 0)
      return get_other (self, i);
  return NULL;
}

static void
request_free (gpointer data)
{
  Request *request = data;

  g_object_unref (request->cooker);
  kiln_roster_unref (request->roster);
  g_free (request->root);
  kiln_setup_free (request->setup);
  g_free (request);
}

static const KilnRosterItem *
find_item (const Request *request, guint index, GError **error)
{
  g_autoptr (KilnSetup) launch = kiln_setup_dup_launch (request->setup, index, NULL);
  const KilnRosterItem *item =
      kiln_roster_find (request->roster, launch->program, launch->kernel, error);

  if (item == NULL && request->setup->steps->len > 0)
    g_prefix_error (error, _ ("step %u: "), launch->number);
  return item;
}

/* The run's own program is that of the first step which names none, or else of the first step. */
static guint
find_leading_step (const KilnSetup *setup)
{
  for (guint i = 0; i < setup->steps->len; i++)
    if (kiln_setup_get_step (setup, i)->program == NULL)
      return i;
  return 0;
}

static gboolean
cook_step (KilnRunSources *self,
           const Request *request,
           guint index,
           GCancellable *cancellable,
           GError **error)
{
  const KilnSetup *step = kiln_setup_get_step (request->setup, index);
  const char *kernel = step->kernel != NULL ? step->kernel : request->setup->kernel;
  const KilnRosterItem *item = find_item (request, index, error);
  g_autoptr (KilnCooked) cooked =
      item != NULL ? kiln_roster_cook (request->roster, item, cancellable, error) : NULL;
  const char *name = step->program;

  if (cooked == NULL || cooked == self->cooked)
    return cooked != NULL;

  if (name == NULL && kernel != NULL)
    g_hash_table_insert (self->homes, g_strdup (kernel), g_strdup (name = item->name));
  if (name != NULL && find_other (self, name) == NULL)
    g_array_append_vals (self->others,
                         &(KilnRunSource){ g_strdup (name), g_steal_pointer (&cooked),
                                           kiln_options_copy (item->options) },
                         1);
  return TRUE;
}

static KilnRunSources *
cook_programs (const Request *request, GCancellable *cancellable, GError **error)
{
  const KilnRosterItem *item = find_item (request, find_leading_step (request->setup), error);
  g_autoptr (KilnCooked) cooked =
      item != NULL ? kiln_roster_cook (request->roster, item, cancellable, error) : NULL;
  g_autoptr (KilnRunSources) self =
      cooked != NULL ? kiln_run_sources_new (cooked, item->options) : NULL;

  for (guint i = 0; self != NULL && i < request->setup->steps->len; i++)
    if (!cook_step (self, request, i, cancellable, error))
      return NULL;
  return g_steal_pointer (&self);
}

/* In a host file with several literals, the reference is the one that has the first kernel. */
static guint
find_literal (const Request *request, const char *const *paths, const KilnOptions *options)
{
  g_autoptr (KilnSetup) launch = kiln_setup_dup_launch (request->setup, 0, NULL);
  g_autoptr (GPtrArray) literals = kiln_cooker_list_literals (request->cooker, paths[0]);

  for (guint i = 0; launch->kernel != NULL && literals->len > 1 && i < literals->len; i++)
    {
      g_autoptr (KilnCooked) cooked = kiln_cooker_cook_sources (
          request->cooker, &(KilnSources){ paths, i }, request->root, options, NULL, NULL);

      if (cooked != NULL && kiln_kernel_text_find_body (cooked, launch->kernel).offset > 0)
        return i;
    }
  return 0;
}

static gboolean
cook_reference (KilnRunSources *self,
                const Request *request,
                GCancellable *cancellable,
                GError **error)
{
  const KilnSetup *setup = request->setup;
  g_autofree char *path =
      setup->reference != NULL ? kiln_path_resolve (setup->reference, setup->folder) : NULL;
  const char *paths[] = { path, NULL };

  if (path == NULL)
    return TRUE;

  self->reference = kiln_cooker_cook_sources (
      request->cooker, &(KilnSources){ paths, find_literal (request, paths, self->options) },
      request->root, self->options, cancellable, error);
  if (self->reference == NULL)
    g_prefix_error (error, _ ("reference: "));
  return self->reference != NULL;
}

KilnRunSources *
kiln_run_sources_cook (KilnRoster *roster,
                       KilnCooker *cooker,
                       const char *root,
                       const KilnSetup *setup,
                       GCancellable *cancellable,
                       GError **error)
{
  const Request request = { cooker, roster, (char *) root, (KilnSetup *) setup };
  g_autoptr (KilnRunSources) self = cook_programs (&request, cancellable, error);

  if (self == NULL || !cook_reference (self, &request, cancellable, error))
    return NULL;
  return g_steal_pointer (&self);
}

static void
cook_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  GError *error = NULL;
  KilnRunSources *self = kiln_run_sources_cook (request->roster, request->cooker, request->root,
                                                request->setup, cancellable, &error);

  if (self != NULL)
    g_task_return_pointer (task, self, (GDestroyNotify) kiln_run_sources_unref);
  else
    g_task_return_error (task, error);
}

void
kiln_run_sources_cook_async (KilnProgram *program,
                             KilnUnsavedTexts *texts,
                             const KilnSetup *setup,
                             GCancellable *cancellable,
                             GAsyncReadyCallback callback,
                             gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Request *request = g_new (Request, 1);

  *request = (Request){
    .cooker = g_object_ref (kiln_unsaved_texts_prepare_cooker (texts)),
    .roster = kiln_roster_new (program, texts),
    .root = g_strdup (kiln_program_get_root (program)),
    .setup = kiln_setup_copy (setup),
  };
  g_task_set_source_tag (task, kiln_run_sources_cook_async);
  g_task_set_task_data (task, request, request_free);
  g_task_run_in_thread (task, cook_in_thread);
}

KilnRunSources *
kiln_run_sources_cook_finish (GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_async_result_is_tagged (result, kiln_run_sources_cook_async), NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}

void
kiln_run_sources_place_steps (const KilnRunSources *self, KilnSetup *setup)
{
  for (guint i = 0; i < setup->steps->len; i++)
    {
      KilnSetup *step = setup->steps->pdata[i];
      const char *kernel = step->kernel != NULL ? step->kernel : setup->kernel;

      if (step->program == NULL && kernel != NULL)
        step->program = g_strdup (g_hash_table_lookup (self->homes, kernel));
    }
}

static gboolean
is_same_text (KilnCooked *cooked, KilnCooked *other)
{
  if (cooked == NULL || other == NULL)
    return cooked == other;
  return g_bytes_equal (kiln_cooked_get_text (cooked), kiln_cooked_get_text (other)) &&
         kiln_cooked_get_faults (cooked)->len == kiln_cooked_get_faults (other)->len;
}

gboolean
kiln_run_sources_equal (const KilnRunSources *self, const KilnRunSources *other)
{
  if (self->others->len != other->others->len)
    return FALSE;

  for (guint i = 0; i < self->others->len; i++)
    {
      const KilnRunSource *source = get_other (self, i), *like = find_other (other, source->name);

      if (like == NULL || !is_same_text (source->cooked, like->cooked) ||
          !kiln_options_equal (source->options, like->options))
        return FALSE;
    }
  return is_same_text (self->cooked, other->cooked) &&
         is_same_text (self->reference, other->reference) &&
         kiln_options_equal (self->options, other->options);
}

static void
add_files (GStrvBuilder *paths, KilnCooked *cooked)
{
  g_strv_builder_addv (paths, (const char **) kiln_cooked_get_paths (cooked));
  g_strv_builder_addv (paths, (const char **) kiln_cooked_get_misses (cooked));
}

GStrv
kiln_run_sources_dup_files (const KilnRunSources *self)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  add_files (paths, self->cooked);
  for (guint i = 0; i < self->others->len; i++)
    add_files (paths, get_other (self, i)->cooked);
  if (self->reference != NULL)
    add_files (paths, self->reference);
  return g_strv_builder_end (paths);
}

KilnRunTarget
kiln_run_sources_get_target (const KilnRunSources *self,
                             const char *program,
                             KilnDevice *device,
                             double timeout)
{
  const KilnRunSource *other = find_other (self, program);

  if (other != NULL)
    return (KilnRunTarget){ device, other->cooked, other->options, timeout };
  return (KilnRunTarget){
    .device = device,
    .cooked = self->cooked,
    .options = self->options,
    .timeout = timeout,
    .others = (const KilnRunSource *) self->others->data,
    .n_others = self->others->len,
    .reference = self->reference,
  };
}
