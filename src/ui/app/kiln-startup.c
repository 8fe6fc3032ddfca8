#include "config.h"

#include "ui/app/kiln-startup.h"

#include <glib/gi18n.h>

#include "ui/app/kiln-explain-actions.h"
#include "ui/base/kiln-settings.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/session/kiln-recovery.h"
#include "ui/features/session/kiln-restore.h"
#include "ui/features/session/kiln-session-keeper.h"

/* One window, from its start to its end. It keeps the application running. */
typedef struct
{
  KilnApplication *application;
  KilnWindow *window;
  KilnArguments *arguments; /* NULL for a window that only brings back a session */
  KilnSessionFolder *folder;
  gboolean has_drafts;
  KilnLogState log; /* waits for the tabs */
  KilnSessionKeeper *keeper;
} Run;

static Run *
run_new (KilnApplication *application, KilnArguments *arguments)
{
  Run *run = g_new0 (Run, 1);

  g_application_hold (G_APPLICATION (application));
  run->application = application;
  run->window = g_object_ref (kiln_application_open_window (application, NULL));
  run->arguments = arguments;
  kiln_tabs_set_expecting (kiln_window_get_tabs (run->window), TRUE);
  return run;
}

static void
run_free (Run *run)
{
  g_clear_object (&run->keeper);
  kiln_log_state_clear (&run->log);
  g_clear_pointer (&run->folder, kiln_session_folder_free);
  g_clear_pointer (&run->arguments, kiln_arguments_free);
  g_object_unref (run->window);
  g_application_release (G_APPLICATION (run->application));
  g_free (run);
}

static gboolean
is_closed (Run *run)
{
  return gtk_window_get_application (GTK_WINDOW (run->window)) == NULL;
}

static char *
dup_root (void)
{
  return g_build_filename (g_get_user_state_dir (), "clkiln", "sessions", NULL);
}

static gboolean
restores_sessions (void)
{
  return kiln_settings_get_restore_session (kiln_settings_get_default ());
}

static void
on_remembered (GObject *source, GAsyncResult *result, gpointer run)
{
  kiln_file_memory_settle_finish (KILN_FILE_MEMORY (source), result);
  run_free (run);
}

static void
on_ended (GObject *source, GAsyncResult *result, gpointer user_data)
{
  Run *run = user_data;

  kiln_session_keeper_end_finish (KILN_SESSION_KEEPER (source), result);
  kiln_file_memory_settle_async (
      kiln_workspace_get_file_memory (kiln_window_get_workspace (run->window)), on_remembered, run);
}

static KilnSessionEnd
choose_end (Run *run)
{
  if (!restores_sessions ())
    return KILN_SESSION_FORGOTTEN;
  return kiln_application_is_quitting (run->application) ? KILN_SESSION_QUIT
                                                         : KILN_SESSION_DISMISSED;
}

/* A window closes only once its changes are saved or given up. */
static void
on_window_removed (Run *run, KilnWindow *window)
{
  if (window != run->window)
    return;

  g_signal_handlers_disconnect_by_data (run->application, run);
  kiln_program_list_remember (kiln_workspace_get_programs (kiln_window_get_workspace (window)));
  kiln_session_keeper_end_async (run->keeper, choose_end (run), on_ended, run);
}

static void
on_tabs_reordered (KilnSessionKeeper *keeper, KilnTabs *tabs)
{
  g_autoptr (GPtrArray) documents = kiln_tabs_dup_documents (tabs);

  kiln_session_keeper_set_order (keeper, documents);
}

static void
begin_keeping (Run *run)
{
  KilnWorkspace *workspace = kiln_window_get_workspace (run->window);
  KilnTabs *tabs = kiln_window_get_tabs (run->window);

  run->keeper = kiln_session_keeper_new (
      kiln_workspace_get_documents (workspace), kiln_workspace_get_programs (workspace),
      kiln_workspace_get_devices (workspace), kiln_tabs_get_front (tabs),
      kiln_window_get_foreign_log (run->window), g_steal_pointer (&run->folder));
  g_object_bind_property (run->keeper, "error", kiln_window_get_session_notices (run->window),
                          "failure", G_BINDING_DEFAULT);
  g_signal_connect_object (tabs, "reordered", G_CALLBACK (on_tabs_reordered), run->keeper,
                           G_CONNECT_SWAPPED);
  on_tabs_reordered (run->keeper, tabs);
  g_signal_connect_swapped (run->application, "window-removed", G_CALLBACK (on_window_removed),
                            run);

  if (run->arguments != NULL)
    kiln_opener_open_arguments (kiln_window_get_opener (run->window),
                                g_steal_pointer (&run->arguments));
  kiln_tabs_set_expecting (tabs, FALSE);
}

static void
on_restored (GObject *source, GAsyncResult *result, gpointer user_data)
{
  Run *run = user_data;

  kiln_restore_finish (result);

  /* The user has not seen the drafts, so they stay for the next start. */
  if (is_closed (run))
    {
      run_free (run);
      return;
    }

  /* The results of the files that are named matter more than an old log. */
  if (run->log.draft != NULL)
    {
      kiln_foreign_log_restore (kiln_window_get_foreign_log (run->window), run->log.text,
                                run->log.source, run->log.options);
      kiln_window_add_explain_page (run->window,
                                    run->arguments == NULL || run->arguments->files->len == 0);
      kiln_log_state_clear (&run->log);
    }
  if (run->has_drafts)
    kiln_show_toast (GTK_WIDGET (run->window), "%s", _ ("Unsaved changes were restored"));
  begin_keeping (run);
}

/* The window goes on in the session's own folder, so the drafts are never without a home. */
static void
restore (Run *run, KilnRecovered *session)
{
  KilnWorkspace *workspace = kiln_window_get_workspace (run->window);

  run->folder = g_steal_pointer (&session->folder);
  run->has_drafts = kiln_session_state_has_drafts (session->state);
  run->log = session->state->log;
  session->state->log = (KilnLogState){ 0 };
  kiln_restore_async (
      kiln_workspace_get_documents (workspace), kiln_workspace_get_programs (workspace),
      kiln_workspace_get_devices (workspace), g_steal_pointer (&session->state), on_restored, run);
}

static void
on_recovered (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnRecovery) recovery = kiln_recover_finish (result);
  g_autofree char *root = dup_root ();
  Run *run = user_data;

  if (is_closed (run))
    {
      run_free (run);
      return;
    }

  if (recovery->complaints->len > 0)
    kiln_session_notices_show_complaints (kiln_window_get_session_notices (run->window),
                                          recovery->complaints->str);
  for (guint i = 0; i < recovery->sessions->len; i++)
    restore (i == 0 ? run : run_new (run->application, NULL),
             g_ptr_array_index (recovery->sessions, i));

  if (recovery->sessions->len == 0)
    {
      run->folder = kiln_session_folder_new (root);
      begin_keeping (run);
    }
}

KilnWindow *
kiln_start (KilnApplication *application, KilnArguments *arguments)
{
  g_autofree char *root = dup_root ();
  Run *run = run_new (application, arguments);

  kiln_recover_async (root, arguments, !restores_sessions (), on_recovered, run);
  return run->window;
}
