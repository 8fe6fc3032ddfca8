#include "config.h"

#include "ui/app/kiln-export-actions.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "core/kiln-paths.h"
#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-widgets.h"
#include "ui/documents/kiln-saver.h"
#include "ui/documents/kiln-share-question.h"
#include "ui/documents/kiln-target-check.h"
#include "workbench/files/kiln-disk.h"

/* Bytes on their way to a file. */
typedef struct
{
  KilnWindow *window;
  GBytes *contents;
  char *path; /* proposed, and then chosen */
  gboolean outdated;
} Export;

static void
export_free (Export *export)
{
  g_object_unref (export->window);
  g_clear_pointer (&export->contents, g_bytes_unref);
  g_free (export->path);
  g_free (export);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Export, export_free)

static KilnScheduler *
get_scheduler (KilnWindow *window)
{
  return kiln_workspace_get_scheduler (kiln_window_get_workspace (window));
}

static Export *
export_new (KilnWindow *window, const char *suffix)
{
  KilnProgram *program = kiln_program_list_get_active (
      kiln_workspace_get_programs (kiln_window_get_workspace (window)));
  Export *export = g_new0 (Export, 1);

  export->window = g_object_ref (window);
  export->path = kiln_path_with_suffix (kiln_program_get_entry (program), suffix);
  return export;
}

/* Whether to go on: the step succeeded, and the window is still open. */
static gboolean
check (Export *export, const GError *error)
{
  if (!gtk_widget_get_visible (GTK_WIDGET (export->window)))
    return FALSE;
  if (error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    kiln_show_error (GTK_WIDGET (export->window), _ ("Could Not Export"), error->message);
  return error == NULL;
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Export) export = user_data;
  g_autoptr (GError) error = NULL;
  g_autofree char *path = kiln_disk_write_finish (result, &error);
  g_autofree char *name = NULL;

  if (!check (export, error))
    return;

  name = g_filename_display_basename (path);
  kiln_show_toast (GTK_WIDGET (export->window),
                   export->outdated ? _ ("Exported “%s” as last built, without later changes")
                                    : _ ("Exported “%s”"),
                   name);
}

static void
on_target_checked (GObject *source, GAsyncResult *result, gpointer user_data)
{
  Export *export = user_data;

  if (kiln_check_target_finish (result))
    kiln_disk_write_async (export->path, export->contents, on_written, export);
  else
    export_free (export);
}

static void
on_path_chosen (GObject *source, GAsyncResult *result, gpointer user_data)
{
  Export *export = user_data;
  g_auto (GStrv) paths = kiln_choose_finish (result);

  if (paths == NULL)
    {
      export_free (export);
      return;
    }

  kiln_take_string (&export->path, g_strdup (paths[0]));
  kiln_check_target_async (
      GTK_WIDGET (export->window),
      kiln_workspace_get_documents (kiln_window_get_workspace (export->window)),
      kiln_workspace_get_programs (kiln_window_get_workspace (export->window)), export->path,
      KILN_FILE_ROLE_NONE, on_target_checked, export);
}

static void
ask_for_path (Export *export, const char *title)
{
  kiln_choose_async (GTK_WIDGET (export->window), KILN_CHOOSE_NEW_FILE, title, export->path,
                     on_path_chosen, export);
}

static gboolean
take_cooked (Export *export, GAsyncResult *result)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnCooked) cooked = kiln_share_cooked_finish (result, &error);
  g_autoptr (GVariant) keep_lines = NULL;

  if (!check (export, error))
    return FALSE;

  keep_lines =
      g_action_group_get_action_state (G_ACTION_GROUP (export->window), "keep-line-directives");
  export->contents = g_variant_get_boolean (keep_lines)
                         ? g_bytes_ref (kiln_cooked_get_text (cooked))
                         : kiln_cooked_dup_text_without_line_directives (cooked);
  export->outdated = kiln_scheduler_is_outdated (get_scheduler (export->window));
  return TRUE;
}

static void
on_cooked_for_file (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Export) export = user_data;

  if (take_cooked (export, result))
    ask_for_path (g_steal_pointer (&export), _ ("Export Cooked Source"));
}

static void
on_cooked_for_clipboard (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Export) export = user_data;
  g_autoptr (GdkContentProvider) provider = NULL;
  GdkContentProvider *forms[2];

  if (!take_cooked (export, result))
    return;

  /* As bytes, since a Latin-1 string literal would not survive as a string. */
  forms[0] = gdk_content_provider_new_for_bytes ("text/plain;charset=utf-8", export->contents);
  forms[1] = gdk_content_provider_new_for_bytes ("text/plain", export->contents);
  provider = gdk_content_provider_new_union (forms, G_N_ELEMENTS (forms));
  gdk_clipboard_set_content (gtk_widget_get_clipboard (GTK_WIDGET (export->window)), provider);
  kiln_show_toast (GTK_WIDGET (export->window), "%s",
                   export->outdated ? _ ("Copied the source as last built, without later changes")
                                    : _ ("Copied the cooked source"));
}

static void
export_cooked (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_share_cooked_async (window, get_scheduler (window), on_cooked_for_file,
                           export_new (window, "-cooked.cl"));
}

static void
copy_cooked (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_share_cooked_async (window, get_scheduler (window), on_cooked_for_clipboard,
                           export_new (window, ""));
}

static void
on_binary_fetched (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Export) export = user_data;
  g_autoptr (GError) error = NULL;

  export->contents = kiln_engine_fetch_binary_finish (KILN_ENGINE (source), result, &error);
  if (check (export, error))
    ask_for_path (g_steal_pointer (&export), _ ("Save Binary"));
}

/* Those of the device with that ID, or of all if it is empty. */
static GPtrArray *
list_good_builds (KilnWindow *window, const char *device_id)
{
  GListModel *results = kiln_scheduler_get_results (get_scheduler (window));
  GPtrArray *builds = g_ptr_array_new ();

  for (guint i = 0; i < g_list_model_get_n_items (results); i++)
    {
      g_autoptr (KilnResult) result = g_list_model_get_item (results, i);
      KilnBuild *build = kiln_result_get_build (result);

      if (build != NULL && build->status == KILN_BUILD_OK &&
          (*device_id == '\0' || g_str_equal (device_id, kiln_device_get_id (build->device))))
        g_ptr_array_add (builds, build);
    }
  return builds;
}

static void
save_binary (GSimpleAction *action, GVariant *device_id, gpointer window)
{
  g_autoptr (GPtrArray) builds = list_good_builds (window, g_variant_get_string (device_id, NULL));
  g_autofree char *suffix = NULL;
  KilnBuild *build;
  Export *export;

  if (builds->len != 1)
    {
      g_action_group_activate_action (window, "show-builds", NULL);
      kiln_show_toast (window, _ ("Choose the build whose binary to save"));
      return;
    }

  build = g_ptr_array_index (builds, 0);
  suffix = g_strdelimit (g_strdup_printf ("-%s.bin", kiln_device_get_id (build->device)), ":", '-');
  export = export_new (window, suffix);
  export->outdated = kiln_scheduler_is_outdated (get_scheduler (window)) ||
                     build->cooked != kiln_scheduler_get_cooked (get_scheduler (window));
  /* Translators: a device, such as “PoCL”. */
  kiln_show_toast (window, _ ("Asking %s for the binary…"), kiln_device_get_label (build->device));
  kiln_engine_fetch_binary_async (kiln_workspace_get_engine (kiln_window_get_workspace (window)),
                                  build, NULL, on_binary_fetched, export);
}

static void
update_enabled (KilnWindow *window)
{
  gboolean has_program = kiln_program_list_get_active (kiln_workspace_get_programs (
                             kiln_window_get_workspace (window))) != NULL;
  g_autoptr (GPtrArray) builds = list_good_builds (window, "");

  kiln_action_map_enable (window, "export", has_program);
  kiln_action_map_enable (window, "copy-cooked", has_program);
  kiln_action_map_enable (window, "save-binary", builds->len > 0);
}

void
kiln_export_actions_install (KilnWindow *window)
{
  static const GActionEntry entries[] = {
    { "export", export_cooked },
    { "copy-cooked", copy_cooked },
    { "keep-line-directives", NULL, NULL, "true" },
    { "save-binary", save_binary, "s" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  g_signal_connect_object (get_scheduler (window), "notify::busy", G_CALLBACK (update_enabled),
                           window, G_CONNECT_SWAPPED);
  g_signal_connect_object (get_scheduler (window), "results-changed", G_CALLBACK (update_enabled),
                           window, G_CONNECT_SWAPPED);
  update_enabled (window);
}
