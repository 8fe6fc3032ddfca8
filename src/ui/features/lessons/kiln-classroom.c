#include "config.h"

#include "ui/features/lessons/kiln-classroom.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "ui/base/kiln-dialogs.h"
#include "ui/features/lessons/kiln-lesson-pane.h"
#include "ui/features/lessons/kiln-lesson-reset.h"
#include "workbench/projects/kiln-example.h"

struct _KilnClassroom
{
  AdwBin parent_instance;

  KilnProgramList *programs;
  KilnDocumentList *documents;
  KilnOpener *opener;
  KilnLauncher *launcher;
  GSimpleAction *reset_action;
  char *project; /* the path of the active one, if that may be a lesson */
};

typedef struct
{
  KilnClassroom *classroom;
  KilnLesson *lesson;
} Question;

G_DEFINE_FINAL_TYPE (KilnClassroom, kiln_classroom, ADW_TYPE_BIN)

static gboolean
is_closed (KilnClassroom *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));

  return root == NULL || gtk_window_get_application (GTK_WINDOW (root)) == NULL;
}

static KilnLesson *
get_lesson (KilnClassroom *self)
{
  GtkWidget *pane = adw_bin_get_child (ADW_BIN (self));

  return pane != NULL ? kiln_lesson_pane_get_lesson (KILN_LESSON_PANE (pane)) : NULL;
}

static void
show_pane (KilnClassroom *self, GtkWidget *pane)
{
  adw_bin_set_child (ADW_BIN (self), pane);
  gtk_widget_set_visible (GTK_WIDGET (self), pane != NULL);

  kiln_launcher_set_exam (self->launcher, pane != NULL ? get_lesson (self)->exam : NULL);
  g_simple_action_set_enabled (self->reset_action, pane != NULL);
}

static void
on_lessons_loaded (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GPtrArray) lessons = kiln_lessons_load_finish (result, NULL);
  KilnClassroom *self = KILN_CLASSROOM (source);
  GtkWidget *pane = NULL;

  if (is_closed (self))
    return;

  for (guint i = 0; lessons != NULL && i < lessons->len && pane == NULL; i++)
    {
      KilnLesson *lesson = g_ptr_array_index (lessons, i);

      if (g_strcmp0 (lesson->project, self->project) == 0)
        pane = kiln_lesson_pane_new (lesson, lessons, self->launcher);
    }
  show_pane (self, pane);
}

static void
on_program_changed (KilnClassroom *self)
{
  KilnProgram *program = kiln_program_list_get_active (self->programs);
  KilnProject *project = program != NULL ? kiln_program_get_project (program) : NULL;
  const char *path = project != NULL ? kiln_project_get_path (project) : NULL;

  if (path != NULL && !kiln_path_may_be_lesson (path))
    path = NULL;
  if (g_strcmp0 (path, self->project) == 0)
    return;

  kiln_take_string (&self->project, g_strdup (path));
  if (path != NULL)
    kiln_lessons_load_async (self, on_lessons_loaded, NULL);
  else
    show_pane (self, NULL);
}

static void
on_copied (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnClassroom) self = user_data;
  g_autoptr (GError) error = NULL;
  g_autofree char *path = kiln_example_copy_finish (result, &error);

  if (is_closed (self))
    return;
  if (path != NULL)
    kiln_opener_open (self->opener, (const char *[]){ path, NULL });
  else
    kiln_show_error (GTK_WIDGET (self), _ ("Could Not Copy the Lesson"), error->message);
}

static void
open_lesson (GSimpleAction *action, GVariant *name, gpointer self)
{
  g_autofree char *folder =
      g_build_filename (KILN_LESSONS_FOLDER, g_variant_get_bytestring (name), NULL);

  kiln_example_copy_folder_async (folder, KILN_COPY_MISSING, on_copied, g_object_ref (self));
}

static void
on_reset (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnClassroom) self = user_data;
  g_autoptr (GError) error = NULL;

  if (!kiln_lesson_reset_finish (result, &error) && !is_closed (self))
    kiln_show_error (GTK_WIDGET (self), _ ("Could Not Start Afresh"), error->message);
}

static void
on_reset_confirmed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Question *question = user_data;
  g_autoptr (KilnClassroom) self = question->classroom;
  g_autoptr (KilnLesson) lesson = question->lesson;

  if (!g_str_equal (kiln_ask_finish (result), "reset"))
    return;

  kiln_launcher_cancel (self->launcher);
  kiln_lesson_reset_async (lesson, self->programs, self->documents, on_reset, g_object_ref (self));
}

static void
reset_lesson (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const KilnResponse responses[] = { { "reset", _ ("_Start Afresh"), ADW_RESPONSE_DESTRUCTIVE },
                                     { NULL } };
  KilnLesson *lesson = get_lesson (self);
  g_autofree char *body = g_strdup_printf (
      _ ("Your changes to the code and the set-up of “%s” will be lost."), lesson->title);
  Question question = { g_object_ref (self), g_object_ref (lesson) };

  kiln_ask_async (self, _ ("Start Afresh?"), body, NULL, responses, on_reset_confirmed,
                  g_memdup2 (&question, sizeof question));
}

static void
kiln_classroom_finalize (GObject *object)
{
  KilnClassroom *self = KILN_CLASSROOM (object);

  g_clear_object (&self->programs);
  g_clear_object (&self->documents);
  g_clear_object (&self->opener);
  g_clear_object (&self->launcher);
  g_clear_object (&self->reset_action);
  g_free (self->project);

  G_OBJECT_CLASS (kiln_classroom_parent_class)->finalize (object);
}

static void
kiln_classroom_class_init (KilnClassroomClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_classroom_finalize;
}

static void
kiln_classroom_init (KilnClassroom *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

void
kiln_classroom_bind (KilnClassroom *self,
                     KilnProgramList *programs,
                     KilnDocumentList *documents,
                     KilnOpener *opener,
                     KilnLauncher *launcher,
                     GActionMap *actions)
{
  static const GActionEntry entries[] = {
    { "open-lesson", open_lesson, "ay" },
    { "reset-lesson", reset_lesson },
  };

  self->programs = g_object_ref (programs);
  self->documents = g_object_ref (documents);
  self->opener = g_object_ref (opener);
  self->launcher = g_object_ref (launcher);

  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  self->reset_action =
      g_object_ref (G_SIMPLE_ACTION (g_action_map_lookup_action (actions, "reset-lesson")));
  g_simple_action_set_enabled (self->reset_action, FALSE);
  g_signal_connect_object (programs, "active-changed", G_CALLBACK (on_program_changed), self,
                           G_CONNECT_SWAPPED);
}
