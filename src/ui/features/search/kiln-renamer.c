#include "config.h"

#include "ui/features/search/kiln-renamer.h"

#include <glib/gi18n.h>

#include "ui/features/search/kiln-rename-edits.h"
#include "workbench/files/kiln-writes.h"

#define MAX_STEPS 20

/* A Step is a rename that the user has made. */
typedef struct
{
  KilnRenaming *next; /* @next is its inverse while it is in effect, and otherwise the rename. */
  gboolean is_in_effect;
  KilnProgram *lone;    /* This is the lone file whose set-ups it may change, or NULL. */
  gboolean has_history; /* It has been in effect, so the documents may have it in their history. */
} Step;

typedef struct
{
  Step *step;
  KilnRenaming *renaming;
  GHashTable *skipped;
} Write;

struct _KilnRenamer
{
  GObject parent_instance;

  KilnDocumentList *documents;
  KilnProgramList *programs;
  GPtrArray *steps;
  gboolean is_editing;
  gboolean is_writing;
  const Step *refused; /* The next Undo or Redo that meets this step acts on its document alone. */
};

G_DEFINE_FINAL_TYPE (KilnRenamer, kiln_renamer, G_TYPE_OBJECT)

static GParamSpec *can_undo_property;
static guint done_signal;
static guint failed_signal;

static void
step_free (Step *step)
{
  kiln_renaming_unref (step->next);
  g_clear_object (&step->lone);
  g_free (step);
}

static void
write_free (Write *write)
{
  kiln_renaming_unref (write->renaming);
  g_hash_table_unref (write->skipped);
  g_free (write);
}

static Step *
find_latest (KilnRenamer *self)
{
  for (guint i = self->steps->len; i-- > 0;)
    if (((Step *) self->steps->pdata[i])->is_in_effect)
      return self->steps->pdata[i];
  return NULL;
}

static void
edit (KilnRenamer *self, const KilnRenaming *renaming, const Step *step, gboolean use_history)
{
  self->is_editing = TRUE;
  kiln_rename_edits_apply (renaming, self->documents, step->lone, use_history);
  self->is_editing = FALSE;
}

static void
write_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Write *write = data;
  GError *error = NULL;

  if (kiln_renaming_write (write->renaming, write->skipped, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
refuse (KilnRenamer *self, const Step *step, const GError *error)
{
  g_autofree char *message = g_strdup_printf (
      _ ("%s To take the step in one file alone, repeat Undo or Redo there."), error->message);

  self->refused = step->has_history ? step : NULL;
  g_signal_emit (self, failed_signal, 0, step->has_history ? message : error->message);
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer user_data)
{
  KilnRenamer *self = KILN_RENAMER (source);
  const Write *write = g_task_get_task_data (G_TASK (result));
  g_autoptr (KilnRenaming) inverse = kiln_renaming_new_inverse (write->renaming);
  g_autofree char *extent = kiln_renaming_summarize (write->renaming);
  g_autofree char *message = NULL;
  g_autoptr (GError) error = NULL;
  Step *step = write->step;

  self->is_writing = FALSE;
  if (!g_task_propagate_boolean (G_TASK (result), &error))
    {
      edit (self, inverse, step, TRUE);
      refuse (self, step, error);
      return;
    }

  kiln_rename_edits_mark_saved (write->renaming, self->documents, write->skipped);
  kiln_renaming_unref (step->next);
  step->next = g_steal_pointer (&inverse);
  step->has_history = TRUE;
  step->is_in_effect = !step->is_in_effect;
  g_object_notify_by_pspec (G_OBJECT (self), can_undo_property);

  /* Translators: the last is such as “12 places in 3 files” */
  message = g_strdup_printf (step->is_in_effect ? _ ("Renamed “%s” to “%s”: %s")
                                                : _ ("Changed “%s” back to “%s”: %s"),
                             write->renaming->old_name, write->renaming->new_name, extent);
  g_signal_emit (self, done_signal, 0, message, step->is_in_effect);
}

/* The documents change first, so that no typing can come between the check and the change. */
static void
take_step (KilnRenamer *self, Step *step)
{
  g_autoptr (GTask) task = NULL;
  g_autoptr (GError) error = NULL;
  Write write = { step };

  if (self->is_writing)
    return;
  write.skipped =
      kiln_rename_edits_check (step->next, self->documents, self->programs, step->lone, &error);
  if (write.skipped == NULL)
    {
      refuse (self, step, error);
      return;
    }

  self->refused = NULL;
  edit (self, step->next, step, step->has_history);
  write.renaming = kiln_renaming_ref (step->next);
  task = g_task_new (self, NULL, on_written, NULL);
  g_task_set_task_data (task, g_memdup2 (&write, sizeof write), (GDestroyNotify) write_free);
  self->is_writing = TRUE;
  kiln_writes_run (task, write_in_thread);
}

/* Runs before the buffer's own Undo or Redo, and takes its place if it would cross a rename. */
static void
intercept (KilnRenamer *self, KilnDocument *document, gboolean is_undo)
{
  Step *crossed = NULL;

  if (self->is_editing)
    return;

  self->is_editing = TRUE;
  for (guint i = self->steps->len; !self->is_writing && crossed == NULL && i-- > 0;)
    if (((Step *) self->steps->pdata[i])->has_history &&
        kiln_rename_edits_is_next (((Step *) self->steps->pdata[i])->next, document, is_undo))
      crossed = self->steps->pdata[i];
  self->is_editing = FALSE;

  if (self->is_writing || (crossed != NULL && crossed != self->refused))
    g_signal_stop_emission_by_name (document, is_undo ? "undo" : "redo");
  if (crossed == self->refused)
    self->refused = NULL;
  else if (crossed != NULL)
    take_step (self, crossed);
}

static void
on_undo (KilnRenamer *self, KilnDocument *document)
{
  intercept (self, document, TRUE);
}

static void
on_redo (KilnRenamer *self, KilnDocument *document)
{
  intercept (self, document, FALSE);
}

/* The edit may be the one that lets the whole step be taken. */
static void
on_edited (KilnRenamer *self)
{
  if (!self->is_editing)
    self->refused = NULL;
}

static void
on_documents_changed (KilnRenamer *self, guint position, guint removed, guint added)
{
  for (guint i = position; i < position + added; i++)
    {
      g_autoptr (GObject) document = g_list_model_get_item (G_LIST_MODEL (self->documents), i);

      g_signal_connect_object (document, "undo", G_CALLBACK (on_undo), self, G_CONNECT_SWAPPED);
      g_signal_connect_object (document, "redo", G_CALLBACK (on_redo), self, G_CONNECT_SWAPPED);
    }
}

static void
kiln_renamer_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, find_latest (KILN_RENAMER (object)) != NULL);
}

static void
kiln_renamer_finalize (GObject *object)
{
  KilnRenamer *self = KILN_RENAMER (object);

  g_ptr_array_unref (self->steps);
  g_object_unref (self->documents);
  g_object_unref (self->programs);

  G_OBJECT_CLASS (kiln_renamer_parent_class)->finalize (object);
}

static void
kiln_renamer_class_init (KilnRenamerClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = kiln_renamer_get_property;
  object_class->finalize = kiln_renamer_finalize;

  can_undo_property = g_param_spec_boolean ("can-undo", NULL, NULL, FALSE,
                                            G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (object_class, 1, can_undo_property);
  done_signal = g_signal_new ("done", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                              NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_BOOLEAN);
  failed_signal = g_signal_new ("failed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
kiln_renamer_init (KilnRenamer *self)
{
  self->steps = g_ptr_array_new_with_free_func ((GDestroyNotify) step_free);
}

KilnRenamer *
kiln_renamer_new (KilnDocumentList *documents, KilnProgramList *programs)
{
  KilnRenamer *self = g_object_new (KILN_TYPE_RENAMER, NULL);

  self->documents = g_object_ref (documents);
  self->programs = g_object_ref (programs);
  g_signal_connect_object (documents, "items-changed", G_CALLBACK (on_documents_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (documents, "edited", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  on_documents_changed (self, 0, 0, g_list_model_get_n_items (G_LIST_MODEL (documents)));
  return self;
}

void
kiln_renamer_apply (KilnRenamer *self, KilnRenaming *renaming, KilnProgram *program)
{
  Step *step;

  if (self->is_writing)
    {
      g_signal_emit (self, failed_signal, 0, _ ("The last rename is still being written."));
      return;
    }

  step = g_new (Step, 1);
  *step = (Step){ kiln_renaming_ref (renaming), FALSE,
                  kiln_program_get_project (program) == NULL ? g_object_ref (program) : NULL };
  self->refused = NULL;
  if (self->steps->len == MAX_STEPS)
    g_ptr_array_remove_index (self->steps, 0);
  g_ptr_array_add (self->steps, step);
  take_step (self, step);
}

void
kiln_renamer_undo (KilnRenamer *self)
{
  if (find_latest (self) != NULL)
    take_step (self, find_latest (self));
}
