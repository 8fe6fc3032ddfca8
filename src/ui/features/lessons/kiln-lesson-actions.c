#include "config.h"

#include "ui/features/lessons/kiln-lesson-actions.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/lessons/kiln-lesson-pane.h"
#include "ui/features/lessons/kiln-lesson-reset.h"
#include "workbench/projects/kiln-example.h"

/* The window owns it. */
typedef struct
{
  KilnWindow *window;
  AdwBin *slot;
  char *project; /* the path of the active one, if that may be a lesson */
} Classroom;

typedef struct
{
  KilnWindow *window;
  KilnLesson *lesson;
} Question;

static Classroom *
get_classroom (gpointer window)
{
  return g_object_get_data (window, "classroom");
}

static void
classroom_free (gpointer data)
{
  Classroom *self = data;

  g_free (self->project);
  g_free (self);
}

static gboolean
is_closed (gpointer window)
{
  return gtk_window_get_application (window) == NULL;
}

static KilnLesson *
get_lesson (Classroom *self)
{
  GtkWidget *pane = adw_bin_get_child (self->slot);

  return pane != NULL ? kiln_lesson_pane_get_lesson (KILN_LESSON_PANE (pane)) : NULL;
}

static void
show_pane (Classroom *self, GtkWidget *pane)
{
  adw_bin_set_child (self->slot, pane);
  gtk_widget_set_visible (GTK_WIDGET (self->slot), pane != NULL);

  kiln_launcher_set_exam (kiln_window_get_launcher (self->window),
                          pane != NULL ? get_lesson (self)->exam : NULL);
  kiln_action_map_enable (self->window, "reset-lesson", pane != NULL);
  if (pane != NULL)
    kiln_window_show_run_panel (self->window, FALSE);
}

static void
on_lessons_loaded (GObject *window, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GPtrArray) lessons = kiln_lessons_load_finish (result, NULL);
  Classroom *self = get_classroom (window);
  GtkWidget *pane = NULL;

  if (is_closed (window))
    return;

  for (guint i = 0; lessons != NULL && i < lessons->len && pane == NULL; i++)
    {
      KilnLesson *lesson = g_ptr_array_index (lessons, i);

      if (g_strcmp0 (lesson->project, self->project) == 0)
        pane = kiln_lesson_pane_new (lesson, lessons, kiln_window_get_launcher (self->window));
    }
  show_pane (self, pane);
}

static void
on_program_changed (KilnWindow *window)
{
  Classroom *self = get_classroom (window);
  KilnProgram *program = kiln_workspace_get_program (kiln_window_get_workspace (window));
  KilnProject *project = program != NULL ? kiln_program_get_project (program) : NULL;
  const char *path = project != NULL ? kiln_project_get_path (project) : NULL;

  if (path != NULL && !kiln_path_may_be_lesson (path))
    path = NULL;
  if (g_strcmp0 (path, self->project) == 0)
    return;

  kiln_take_string (&self->project, g_strdup (path));
  if (path != NULL)
    kiln_lessons_load_async (window, on_lessons_loaded, NULL);
  else
    show_pane (self, NULL);
}

static void
show_welcome (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_action_group_change_action_state (window, "show-results", g_variant_new_boolean (FALSE));
  kiln_tabs_show_welcome (kiln_window_get_tabs (window));
}

static void
on_copied (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnWindow) window = user_data;
  g_autoptr (GError) error = NULL;
  g_autofree char *path = kiln_example_copy_finish (result, &error);

  if (is_closed (window))
    return;
  if (path != NULL)
    kiln_opener_open (kiln_window_get_opener (window), (const char *[]){ path, NULL });
  else
    kiln_show_error (GTK_WIDGET (window), _ ("Could Not Copy the Lesson"), error->message);
}

static void
open_lesson (GSimpleAction *action, GVariant *name, gpointer window)
{
  g_autofree char *folder =
      g_build_filename (KILN_LESSONS_FOLDER, g_variant_get_bytestring (name), NULL);

  kiln_example_copy_folder_async (folder, KILN_COPY_MISSING, on_copied, g_object_ref (window));
}

static void
on_reset (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnWindow) window = user_data;
  g_autoptr (GError) error = NULL;

  if (!kiln_lesson_reset_finish (result, &error) && !is_closed (window))
    kiln_show_error (GTK_WIDGET (window), _ ("Could Not Start Afresh"), error->message);
}

static void
on_reset_confirmed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Question *question = user_data;
  g_autoptr (KilnWindow) window = question->window;
  g_autoptr (KilnLesson) lesson = question->lesson;

  if (!g_str_equal (kiln_ask_finish (result), "reset"))
    return;

  kiln_launcher_cancel (kiln_window_get_launcher (window));
  kiln_lesson_reset_async (lesson, kiln_window_get_workspace (window), on_reset,
                           g_object_ref (window));
}

static void
reset_lesson (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const KilnResponse responses[] = { { "reset", _ ("_Start Afresh"), ADW_RESPONSE_DESTRUCTIVE },
                                     { NULL } };
  KilnLesson *lesson = get_lesson (get_classroom (window));
  g_autofree char *body = g_strdup_printf (
      _ ("Your changes to the code and the set-up of “%s” will be lost."), lesson->title);
  Question question = { g_object_ref (window), g_object_ref (lesson) };

  kiln_ask_async (window, _ ("Start Afresh?"), body, NULL, responses, on_reset_confirmed,
                  g_memdup2 (&question, sizeof question));
}

void
kiln_lesson_actions_install (KilnWindow *window, AdwBin *slot)
{
  static const GActionEntry entries[] = {
    { "show-welcome", show_welcome },
    { "open-lesson", open_lesson, "ay" },
    { "reset-lesson", reset_lesson },
  };
  Classroom *self = g_new0 (Classroom, 1);

  self->window = window;
  self->slot = slot;
  g_object_set_data_full (G_OBJECT (window), "classroom", self, classroom_free);

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  kiln_action_map_enable (window, "reset-lesson", FALSE);
  g_signal_connect_object (kiln_window_get_workspace (window), "program-changed",
                           G_CALLBACK (on_program_changed), window, G_CONNECT_SWAPPED);
}
