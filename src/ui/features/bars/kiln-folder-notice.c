#include "config.h"

#include "ui/features/bars/kiln-folder-notice.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "core/kiln-sandbox.h"
#include "engine/processes/kiln-task.h"
#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-notice.h"
#include "ui/base/kiln-widgets.h"
#include "workbench/files/kiln-cancellable.h"

struct _KilnFolderNotice
{
  AdwBin parent_instance;

  KilnNotice *notice;

  KilnProgramList *programs;
  KilnScheduler *scheduler;
  KilnOpener *opener;
  GCancellable *looking;
  char *unopened; /* the last file that was asked for in vain */
  char *hidden;   /* the file that the notice names */
};

/* A search of the chosen folder for the first of some files that it holds. */
typedef struct
{
  char *folder;
  GStrv paths;
  const char *found; /* one of @paths */
  gboolean is_for_header;
} Search;

G_DEFINE_FINAL_TYPE (KilnFolderNotice, kiln_folder_notice, ADW_TYPE_BIN)

static void
search_free (Search *search)
{
  g_free (search->folder);
  g_strfreev (search->paths);
  g_free (search);
}

/* A header that one include path lacks and another has is not missing. */
static void
add_missing_headers (GStrvBuilder *builder, KilnCooked *cooked)
{
  g_autoptr (GHashTable) found = g_hash_table_new (g_str_hash, g_str_equal);

  for (const char *const *path = kiln_cooked_get_paths (cooked); *path != NULL; path++)
    g_hash_table_add (found, (gpointer) strrchr (*path, '/'));
  for (const char *const *path = kiln_cooked_get_misses (cooked); *path != NULL; path++)
    if (!g_hash_table_contains (found, strrchr (*path, '/')))
      g_strv_builder_add (builder, *path);
}

static GStrv
list_missing (KilnFolderNotice *self)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  KilnScheduler *scheduler = self->scheduler;
  KilnProgram *program = kiln_program_list_get_active (self->programs);

  if (self->unopened != NULL)
    g_strv_builder_add (builder, self->unopened);
  if (kiln_scheduler_get_cooked (scheduler) != NULL)
    add_missing_headers (builder, kiln_scheduler_get_cooked (scheduler));
  else if (program != NULL && kiln_scheduler_get_faults (scheduler) != NULL)
    g_strv_builder_add (builder, kiln_program_get_entry (program));
  return g_strv_builder_end (builder);
}

static void
find_hidden (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  char **path = data;

  while (*path != NULL && !kiln_sandbox_hides (*path))
    path++;
  g_task_return_pointer (task, g_strdup (*path), g_free);
}

static void
on_hidden_found (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnFolderNotice) self = user_data;
  g_autofree char *name = NULL;
  g_autofree char *text = NULL;

  if (g_task_had_error (G_TASK (result)))
    return;

  kiln_take_string (&self->hidden, g_task_propagate_pointer (G_TASK (result), NULL));
  if (self->hidden != NULL)
    {
      name = g_filename_display_basename (self->hidden);
      text = g_strdup_printf (_ ("Flatpak keeps Kiln from seeing “%s” until you open its folder."),
                              name);
    }
  kiln_notice_set_text (self->notice, text);
}

static void
update (KilnFolderNotice *self)
{
  g_autoptr (GTask) task = NULL;

  if (self->programs == NULL)
    return;

  task = g_task_new (NULL, kiln_cancellable_renew (&self->looking), on_hidden_found,
                     g_object_ref (self));
  g_task_set_task_data (task, list_missing (self), (GDestroyNotify) g_strfreev);
  kiln_task_run_for_main_loop (task, find_hidden);
}

static void
on_open_failed (KilnFolderNotice *self, const char *path, const GError *error)
{
  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    return;

  kiln_take_string (&self->unopened, g_strdup (path));
  update (self);
}

static void
on_revealed (KilnFolderNotice *self)
{
  g_clear_pointer (&self->unopened, g_free);
  update (self);
}

static void
search_folder (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Search *search = data;
  char *again = NULL;

  for (char **path = search->paths; *path != NULL && again == NULL; path++)
    {
      search->found = *path;
      again = kiln_sandbox_find_again (*path, search->folder);
    }
  g_task_return_pointer (task, again, g_free);
}

static void
on_searched (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnFolderNotice) self = user_data;
  const Search *search = g_task_get_task_data (G_TASK (result));
  g_autofree char *again = g_task_propagate_pointer (G_TASK (result), NULL);
  g_autofree char *folder = g_filename_display_basename (search->folder);
  g_autofree char *wanted = g_filename_display_basename (search->paths[0]);
  KilnProgram *program;

  if (self->programs == NULL)
    return;

  program = kiln_program_list_get_active (self->programs);
  if (again != NULL)
    kiln_opener_follow (self->opener, search->found, again);
  else if (search->is_for_header && program != NULL)
    {
      kiln_option_form_add_item (kiln_program_get_form (program), KILN_OPTION_INCLUDE_PATH,
                                 search->folder);
      kiln_show_toast (GTK_WIDGET (self), _ ("Added “%s” to the include paths"), folder);
    }
  else
    kiln_show_toast (GTK_WIDGET (self), _ ("“%s” is not in “%s”"), wanted, folder);
}

void
kiln_folder_notice_use_folder (KilnFolderNotice *self, const char *folder)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  g_autoptr (GTask) task = NULL;
  KilnProgram *program;
  gboolean is_entry;
  Search *search;

  if (self->programs == NULL || self->hidden == NULL)
    return;

  program = kiln_program_list_get_active (self->programs);
  is_entry = program != NULL && g_str_equal (self->hidden, kiln_program_get_entry (program));

  search = g_new0 (Search, 1);
  search->folder = g_strdup (folder);
  search->is_for_header =
      program != NULL && !is_entry && g_strcmp0 (self->hidden, self->unopened) != 0;
  if ((is_entry || search->is_for_header) && kiln_program_get_project (program) != NULL)
    g_strv_builder_add (paths, kiln_project_get_path (kiln_program_get_project (program)));
  g_strv_builder_add (paths,
                      search->is_for_header ? kiln_program_get_entry (program) : self->hidden);
  search->paths = g_strv_builder_end (paths);

  task = g_task_new (NULL, NULL, on_searched, g_object_ref (self));
  g_task_set_task_data (task, search, (GDestroyNotify) search_free);
  kiln_task_run_for_main_loop (task, search_folder);
}

static void
on_chosen (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnFolderNotice) self = user_data;
  g_auto (GStrv) paths = kiln_choose_finish (result);

  if (paths != NULL)
    kiln_folder_notice_use_folder (self, paths[0]);
}

static void
on_open_clicked (KilnFolderNotice *self)
{
  kiln_choose_async (GTK_WIDGET (self), KILN_CHOOSE_FOLDER, _ ("Open Folder"), self->hidden,
                     on_chosen, g_object_ref (self));
}

static void
kiln_folder_notice_dispose (GObject *object)
{
  KilnFolderNotice *self = KILN_FOLDER_NOTICE (object);

  kiln_cancellable_clear (&self->looking);
  g_clear_object (&self->programs);
  g_clear_object (&self->scheduler);
  g_clear_object (&self->opener);
  g_clear_pointer (&self->unopened, g_free);
  g_clear_pointer (&self->hidden, g_free);

  G_OBJECT_CLASS (kiln_folder_notice_parent_class)->dispose (object);
}

static void
kiln_folder_notice_class_init (KilnFolderNoticeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_folder_notice_dispose;

  g_type_ensure (KILN_TYPE_NOTICE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/bars/kiln-folder-notice.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnFolderNotice, notice);
  gtk_widget_class_bind_template_callback (widget_class, on_open_clicked);
}

static void
kiln_folder_notice_init (KilnFolderNotice *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
kiln_folder_notice_bind (KilnFolderNotice *self,
                         KilnProgramList *programs,
                         KilnDocumentList *documents,
                         KilnScheduler *scheduler,
                         KilnOpener *opener)
{
  if (kiln_sandbox_detect () == KILN_SANDBOX_NONE)
    return;

  self->programs = g_object_ref (programs);
  self->scheduler = g_object_ref (scheduler);
  self->opener = g_object_ref (opener);
  g_signal_connect_object (scheduler, "cooked", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (opener, "failed", G_CALLBACK (on_open_failed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (documents, "reveal", G_CALLBACK (on_revealed), self, G_CONNECT_SWAPPED);
}
