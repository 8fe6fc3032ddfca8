#include "config.h"

#include "ui/documents/kiln-saver.h"

#include <glib/gi18n.h>

#include "core/kiln-error.h"
#include "core/kiln-paths.h"
#include "ui/base/kiln-dialogs.h"
#include "ui/documents/kiln-target-check.h"

struct _KilnSaver
{
  GObject parent_instance;

  KilnDocumentList *documents;
  KilnProgramList *programs;
  KilnUntitledNames *untitled_names;
};

typedef struct
{
  KilnSaver *saver;
  GObject *item;
  char *path;
  KilnSaveMode mode;
} Save;

typedef struct
{
  KilnSaver *saver;
  GPtrArray *items;
  guint n_saved;
} Loss;

G_DEFINE_FINAL_TYPE (KilnSaver, kiln_saver, G_TYPE_OBJECT)

static void write_item (GTask *task);

static void
save_free (Save *save)
{
  g_object_unref (save->saver);
  g_object_unref (save->item);
  g_free (save->path);
  g_free (save);
}

static void
loss_free (Loss *loss)
{
  g_object_unref (loss->saver);
  g_ptr_array_unref (loss->items);
  g_free (loss);
}

static char *
dup_title (gpointer item)
{
  return KILN_IS_DOCUMENT (item) ? g_strdup (kiln_document_get_title (item))
                                 : kiln_program_dup_title (item);
}

static void
fail (GTask *task, const char *reason)
{
  const Save *save = g_task_get_task_data (task);
  g_autofree char *title =
      save->path != NULL ? g_filename_display_basename (save->path) : dup_title (save->item);
  g_autofree char *heading = g_strdup_printf (_ ("Could Not Save “%s”"), title);

  kiln_show_error (g_task_get_source_object (task), heading, reason);
  g_task_return_boolean (task, FALSE);
}

static void
on_encoding_answered (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  const Save *save = g_task_get_task_data (task);

  if (g_str_equal (kiln_ask_finish (result), "cancel"))
    {
      g_task_return_boolean (task, FALSE);
      return;
    }
  kiln_document_use_utf8 (KILN_DOCUMENT (save->item));
  write_item (task);
}

static void
on_overwrite_answered (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Save *save = g_task_get_task_data (task);

  if (g_str_equal (kiln_ask_finish (result), "cancel"))
    {
      g_task_return_boolean (task, FALSE);
      return;
    }

  save->mode = KILN_SAVE_OVERWRITE;
  write_item (task);
}

static void
ask_to_overwrite (GTask *task)
{
  const KilnResponse responses[] = { { "overwrite", _ ("_Overwrite"), ADW_RESPONSE_DESTRUCTIVE },
                                     { NULL } };
  const Save *save = g_task_get_task_data (task);
  g_autofree char *title = dup_title (save->item);
  g_autofree char *body = g_strdup_printf (
      _ ("Another program has changed “%s”. Saving replaces its changes with yours."), title);

  kiln_ask_async (g_task_get_source_object (task), _ ("Overwrite the Changed File?"), body, NULL,
                  responses, on_overwrite_answered, g_object_ref (task));
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  g_autoptr (GError) error = NULL;
  const KilnResponse responses[] = { { "convert", _ ("_Save as UTF-8"), ADW_RESPONSE_SUGGESTED },
                                     { NULL } };

  if (KILN_IS_DOCUMENT (source)
          ? kiln_document_save_finish (KILN_DOCUMENT (source), result, &error)
          : kiln_open_project_save_finish (KILN_OPEN_PROJECT (source), result, &error))
    g_task_return_boolean (task, TRUE);
  else if (KILN_IS_DOCUMENT (source) && g_error_matches (error, KILN_ERROR, KILN_ERROR_ENCODING))
    kiln_ask_async (g_task_get_source_object (task), _ ("Change the File’s Encoding?"),
                    error->message, NULL, responses, on_encoding_answered, g_object_ref (task));
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG))
    ask_to_overwrite (task);
  else
    fail (task, error->message);
}

static void
write_item (GTask *task)
{
  const Save *save = g_task_get_task_data (task);

  if (KILN_IS_DOCUMENT (save->item))
    kiln_document_save_async (KILN_DOCUMENT (save->item), save->path, save->mode, on_written,
                              g_object_ref (task));
  else
    kiln_open_project_save_async (kiln_program_get_owner (KILN_PROGRAM (save->item)), save->path,
                                  save->mode, on_written, g_object_ref (task));
}

static void
on_target_checked (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;

  if (kiln_check_target_finish (result))
    write_item (task);
  else
    g_task_return_boolean (task, FALSE);
}

static void
on_path_chosen (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  g_auto (GStrv) paths = kiln_choose_finish (result);
  Save *save = g_task_get_task_data (task);
  gpointer holder;

  if (paths == NULL)
    {
      g_task_return_boolean (task, FALSE);
      return;
    }

  save->path = kiln_path_normalize (paths[0], NULL);

  /* The name of an untitled tab is made up, so it gives way to a real file. */
  if ((gpointer) kiln_document_list_find (save->saver->documents, save->path) != save->item)
    kiln_untitled_names_vacate (save->saver->untitled_names, save->path);

  holder = kiln_document_list_find (save->saver->documents, save->path);
  if (holder == NULL)
    holder = kiln_program_list_find_project (save->saver->programs, save->path);

  if (holder != NULL && holder != save->item)
    fail (task, _ ("That file is open. Close it first, or choose another name."));
  else if (holder == NULL && KILN_IS_DOCUMENT (save->item))
    kiln_check_target_async (g_task_get_source_object (task), save->saver->documents,
                             save->saver->programs, save->path, KILN_FILE_ROLE_SOURCE,
                             on_target_checked, g_object_ref (task));
  else
    write_item (task);
}

static void
choose_path (GTask *task, const char *title, const char *path, const char *suffix)
{
  g_autofree char *named = suffix != NULL ? kiln_path_with_suffix (path, suffix) : g_strdup (path);
  g_autoptr (GString) proposal = g_string_new (named);

  g_string_replace (proposal, KILN_STANDARD_INPUT_NAME, "stdin", 1);
  kiln_choose_async (g_task_get_source_object (task), KILN_CHOOSE_NEW_FILE, title, proposal->str,
                     on_path_chosen, g_object_ref (task));
}

static void
save_document (GTask *task, KilnDocument *document, gboolean ask_for_path)
{
  Save *save = g_task_get_task_data (task);
  gboolean untitled = kiln_document_is_untitled (document);

  if (ask_for_path || untitled)
    {
      choose_path (task, _ ("Save As"), kiln_document_get_path (document), untitled ? ".cl" : NULL);
      return;
    }
  save->path = g_strdup (kiln_document_get_path (document));
  write_item (task);
}

static void
save_program (GTask *task, KilnProgram *program)
{
  const Save *save = g_task_get_task_data (task);
  const char *path = kiln_program_get_entry (program);
  KilnDocument *entry = kiln_document_list_find (save->saver->documents, path);

  if (kiln_program_get_project (program) != NULL)
    write_item (task);
  else if (entry != NULL && kiln_document_is_untitled (entry))
    fail (task, _ ("A project names its source file. Save that file first."));
  else
    choose_path (task, _ ("Save as Project"), path, ".kiln");
}

static void
kiln_saver_finalize (GObject *object)
{
  KilnSaver *self = KILN_SAVER (object);

  g_object_unref (self->documents);
  g_object_unref (self->programs);
  g_object_unref (self->untitled_names);

  G_OBJECT_CLASS (kiln_saver_parent_class)->finalize (object);
}

static void
kiln_saver_class_init (KilnSaverClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_saver_finalize;
}

static void
kiln_saver_init (KilnSaver *self)
{
}

KilnSaver *
kiln_saver_new (KilnDocumentList *documents,
                KilnProgramList *programs,
                KilnUntitledNames *untitled_names)
{
  KilnSaver *self = g_object_new (KILN_TYPE_SAVER, NULL);

  self->documents = g_object_ref (documents);
  self->programs = g_object_ref (programs);
  self->untitled_names = g_object_ref (untitled_names);
  return self;
}

void
kiln_saver_save_async (KilnSaver *self,
                       GtkWidget *parent,
                       gpointer item,
                       gboolean ask_for_path,
                       GAsyncReadyCallback callback,
                       gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (parent, NULL, callback, user_data);
  Save *save = g_new0 (Save, 1);

  save->saver = g_object_ref (self);
  save->item = g_object_ref (item);
  g_task_set_task_data (task, save, (GDestroyNotify) save_free);

  if (KILN_IS_DOCUMENT (item))
    save_document (task, item, ask_for_path);
  else
    save_program (task, item);
}

gboolean
kiln_saver_save_finish (GAsyncResult *result)
{
  return g_task_propagate_boolean (G_TASK (result), NULL);
}

static void on_item_saved (GObject *source, GAsyncResult *result, gpointer user_data);

static void
save_next_item (GTask *task)
{
  Loss *loss = g_task_get_task_data (task);

  if (loss->n_saved == loss->items->len)
    g_task_return_boolean (task, TRUE);
  else
    kiln_saver_save_async (loss->saver, g_task_get_source_object (task),
                           g_ptr_array_index (loss->items, loss->n_saved), FALSE, on_item_saved,
                           g_object_ref (task));
}

static void
on_item_saved (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Loss *loss = g_task_get_task_data (task);
  gpointer item = g_ptr_array_index (loss->items, loss->n_saved++);

  /* On a slow disk, the user may have typed on during the save. */
  if (kiln_saver_save_finish (result) &&
      !(KILN_IS_DOCUMENT (item) && kiln_document_is_modified (item)))
    save_next_item (task);
  else
    g_task_return_boolean (task, FALSE);
}

static void
on_loss_answered (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  const char *response = kiln_ask_finish (result);

  if (g_str_equal (response, "save"))
    save_next_item (task);
  else
    g_task_return_boolean (task, g_str_equal (response, "discard"));
}

void
kiln_saver_confirm_loss_async (KilnSaver *self,
                               GtkWidget *parent,
                               GPtrArray *items,
                               GAsyncReadyCallback callback,
                               gpointer user_data)
{
  const KilnResponse responses[] = {
    { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
    { "save", items->len > 1 ? _ ("_Save All") : _ ("_Save"), ADW_RESPONSE_SUGGESTED },
    { NULL },
  };
  GTask *task = g_task_new (parent, NULL, callback, user_data);
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *body = NULL;
  Loss *loss = g_new0 (Loss, 1);

  loss->saver = g_object_ref (self);
  loss->items = g_ptr_array_ref (items);
  g_task_set_task_data (task, loss, (GDestroyNotify) loss_free);

  for (guint i = 0; i < items->len; i++)
    {
      g_autofree char *title = dup_title (g_ptr_array_index (items, i));

      g_string_append (names, i > 0 ? ", " : "");
      /* Translators: one name in a list of files. */
      g_string_append_printf (names, _ ("“%s”"), title);
    }
  /* Translators: one or more quoted file names. */
  body = g_strdup_printf (_ ("The changes to %s will be lost unless they are saved."), names->str);
  kiln_ask_async (parent, _ ("Save Changes?"), body, NULL, responses, on_loss_answered, task);
}

gboolean
kiln_saver_confirm_loss_finish (GAsyncResult *result)
{
  return g_task_propagate_boolean (G_TASK (result), NULL);
}
