#include "config.h"

#include "ui/features/lessons/kiln-classroom.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/kiln-memory.h"
#include "core/kiln-paths.h"
#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/lessons/kiln-handout-dialog.h"
#include "ui/features/lessons/kiln-lesson-pane.h"
#include "ui/features/lessons/kiln-lesson-reset.h"
#include "workbench/files/kiln-cancellable.h"
#include "workbench/files/kiln-file-watch.h"
#include "workbench/lessons/kiln-course.h"
#include "workbench/lessons/kiln-lesson-copy.h"

struct _KilnClassroom
{
  AdwBin parent_instance;

  KilnProgramList *programs;
  KilnDocumentList *documents;
  KilnOpener *opener;
  KilnLauncher *launcher;
  GSimpleAction *reset_action;
  GSimpleAction *edit_action;
  GSimpleAction *hand_out_action;
  KilnScheduler *scheduler;
  KilnDeviceSelection *devices;

  char *project;      /* This is the path of the active project, or NULL. */
  KilnLesson *lesson; /* This is that project's lesson, or NULL. */
  GCancellable *finding;
  KilnFileWatch *watch; /* It lets a teacher see each change to the text and the tests. */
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

/* Returns the path of the text that the user may write, which need not exist, or NULL. */
static char *
dup_own_text (KilnClassroom *self)
{
  g_autofree char *folder = NULL;

  if (self->lesson != NULL)
    return kiln_lesson_is_copy (self->lesson) ? NULL : g_strdup (self->lesson->text_path);
  if (self->project == NULL)
    return NULL;

  folder = g_path_get_dirname (self->project);
  return g_build_filename (folder, KILN_LESSON_TEXT, NULL);
}

static void
update_absence (KilnClassroom *self)
{
  GtkWidget *view = adw_bin_get_child (ADW_BIN (self));
  g_autoptr (GError) absence = NULL;

  if (!KILN_IS_LESSON_PANE (view))
    return;

  if (!kiln_device_selection_is_searching (self->devices))
    kiln_engine_find_checker (kiln_scheduler_get_engine (self->scheduler), &absence);
  kiln_lesson_pane_show_absence (KILN_LESSON_PANE (view), absence);
}

/* The @view shows the lesson or its flaw, and is NULL if there is neither. */
static void
show (KilnClassroom *self, GtkWidget *view)
{
  g_autofree char *text = dup_own_text (self);

  adw_bin_set_child (ADW_BIN (self), view);
  gtk_widget_set_visible (GTK_WIDGET (self), view != NULL);
  update_absence (self);
  g_simple_action_set_enabled (self->reset_action,
                               self->lesson != NULL && kiln_lesson_is_copy (self->lesson));
  g_simple_action_set_enabled (self->edit_action, text != NULL);
  g_simple_action_set_enabled (self->hand_out_action, self->lesson != NULL);
  kiln_file_watch_set_paths (self->watch, (const char *[]){ text, self->project, NULL });
}

/* A new exam would put the verdict out of date, so an unchanged project keeps its old one. */
static gboolean
has_same_project (KilnLesson *lesson, KilnLesson *other)
{
  return lesson != NULL && other != NULL && g_str_equal (lesson->folder, other->folder) &&
         g_str_equal (kiln_project_get_checksum (lesson->project),
                      kiln_project_get_checksum (other->project));
}

static void
show_lesson (KilnClassroom *self, KilnLesson *lesson)
{
  /* A restored tab may hold the finished code that an earlier release gave. */
  if (lesson != NULL && lesson->number > 0)
    kiln_lesson_prepare_async (lesson->name, NULL, NULL);

  if (!has_same_project (lesson, self->lesson))
    kiln_launcher_set_exam (self->launcher, lesson != NULL ? lesson->exam : NULL);
  g_set_object (&self->lesson, lesson);
  show (self, lesson != NULL ? kiln_lesson_pane_new (lesson, self->launcher) : NULL);
}

static void
show_flaw (KilnClassroom *self, const char *message)
{
  g_autofree char *shown = g_utf8_make_valid (message, -1);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", shown, "wrap", TRUE, "wrap-mode",
                                   PANGO_WRAP_WORD_CHAR, "xalign", 0.0, "yalign", 0.0, NULL);

  gtk_widget_add_css_class (label, "lesson-flaw");
  kiln_launcher_set_exam (self->launcher, NULL);
  g_clear_object (&self->lesson);
  show (self, label);
}

static void
on_found (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnLesson) lesson = kiln_lesson_find_finish (result, &error);
  KilnClassroom *self = KILN_CLASSROOM (source);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED) || is_closed (self))
    return;

  if (error != NULL)
    show_flaw (self, error->message);
  else if (lesson != NULL && g_str_equal (kiln_lesson_get_project_path (lesson), self->project))
    show_lesson (self, lesson);
  else
    show_lesson (self, NULL);
}

static void
find_lesson (KilnClassroom *self)
{
  g_autofree char *folder = self->project != NULL ? g_path_get_dirname (self->project) : NULL;

  kiln_cancellable_renew (&self->finding);
  if (folder != NULL)
    kiln_lesson_find_async (folder, self, self->finding, on_found, NULL);
  else
    show_lesson (self, NULL);
}

static void
on_program_changed (KilnClassroom *self)
{
  KilnProgram *program = kiln_program_list_get_active (self->programs);
  KilnProject *project = program != NULL ? kiln_program_get_project (program) : NULL;
  const char *path = project != NULL ? kiln_project_get_path (project) : NULL;

  if (g_strcmp0 (path, self->project) == 0)
    return;

  kiln_take_string (&self->project, g_strdup (path));
  find_lesson (self);
}

static void
on_copied (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnClassroom) self = user_data;
  g_autoptr (GError) error = NULL;
  g_autofree char *path = kiln_lesson_copy_finish (result, &error);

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
  kiln_lesson_prepare_async (g_variant_get_bytestring (name), on_copied, g_object_ref (self));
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
  KilnLesson *lesson = KILN_CLASSROOM (self)->lesson;
  g_autofree char *body = g_strdup_printf (
      _ ("Your changes to the code and the set-up of “%s” will be lost."), lesson->text->title);
  Question question = { g_object_ref (self), g_object_ref (lesson) };

  kiln_ask_async (self, _ ("Start Afresh?"), body, NULL, responses, on_reset_confirmed,
                  g_memdup2 (&question, sizeof question));
}

static void
on_text_begun (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnClassroom) self = user_data;
  g_autoptr (GError) error = NULL;
  g_autofree char *checksum = NULL;
  g_autofree char *written = kiln_disk_update_finish (result, &checksum, &error);
  g_autofree char *path = dup_own_text (self);

  if (is_closed (self))
    return;
  if (written == NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG))
    kiln_show_error (GTK_WIDGET (self), _ ("Could Not Write the Lesson’s Text"), error->message);
  else if (path != NULL)
    kiln_opener_show (self->opener, path, (KilnPosition){ 0 });
}

static void
edit_lesson (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *path = dup_own_text (self);
  char *text = kiln_lesson_text_dup_outline ();
  g_autoptr (GBytes) outline = g_bytes_new_take (text, strlen (text));

  /* No file has an empty checksum, so a text that is there already stays. */
  if (path != NULL)
    kiln_disk_update_async (path, outline, "", on_text_begun, g_object_ref (self));
}

static void
on_folder_chosen (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnClassroom) self = user_data;
  g_auto (GStrv) paths = kiln_choose_finish (result);
  g_autoptr (KilnOptions) options = NULL;
  g_autoptr (GError) error = NULL;
  KilnSitting sitting;

  if (paths == NULL || self->lesson == NULL || is_closed (self))
    return;

  options = kiln_program_dup_options (kiln_program_list_get_active (self->programs));
  sitting = (KilnSitting){
    .engine = kiln_scheduler_get_engine (self->scheduler),
    .texts = kiln_scheduler_get_texts (self->scheduler),
    .runners = kiln_device_selection_get_runners (self->devices),
    .timeout = kiln_scheduler_get_limits (self->scheduler, NULL),
    .allowed = options,
  };
  if (kiln_exam_needs_check (self->lesson->exam))
    sitting.checker = kiln_engine_find_checker (sitting.engine, &error);

  if (error != NULL || sitting.runners->len == 0)
    kiln_show_error (GTK_WIDGET (self), _ ("Could Not Hand Out the Lesson"),
                     error != NULL ? error->message : _ ("Choose a device to run on."));
  else
    kiln_handout_dialog_show (GTK_WIDGET (self), self->lesson, paths[0], &sitting);
}

static gboolean
has_unsaved_original (KilnClassroom *self)
{
  KilnProgram *program = kiln_program_list_get_active (self->programs);
  GListModel *documents = G_LIST_MODEL (self->documents);

  for (guint i = 0; i < g_list_model_get_n_items (documents); i++)
    {
      g_autoptr (KilnDocument) document = g_list_model_get_item (documents, i);

      if (kiln_document_is_modified (document) && !kiln_document_is_untitled (document) &&
          kiln_path_below (kiln_document_get_path (document), self->lesson->original) != NULL)
        return TRUE;
    }
  return !kiln_lesson_is_copy (self->lesson) &&
         kiln_open_project_is_modified (kiln_program_get_owner (program));
}

static void
hand_out_lesson (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  KilnClassroom *self = user_data;
  g_autofree char *name = g_strconcat (self->lesson->name, "-handout", NULL);
  g_autofree char *parent = self->lesson->number > 0 ? g_strdup (g_get_home_dir ())
                                                     : g_path_get_dirname (self->lesson->folder);
  g_autofree char *proposal = g_build_filename (parent, name, NULL);

  if (has_unsaved_original (self))
    kiln_show_error (GTK_WIDGET (self), _ ("Could Not Hand Out the Lesson"),
                     _ ("A handout is made of the saved files. Save your changes first."));
  else
    kiln_choose_async (GTK_WIDGET (self), KILN_CHOOSE_NEW_FILE, _ ("Name the Handout’s Folder"),
                       proposal, on_folder_chosen, g_object_ref (self));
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
  g_clear_object (&self->edit_action);
  g_clear_object (&self->hand_out_action);
  g_clear_object (&self->scheduler);
  g_clear_object (&self->devices);
  g_clear_object (&self->lesson);
  g_clear_object (&self->finding);
  g_clear_object (&self->watch);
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
  self->watch = kiln_file_watch_new ();
  g_signal_connect_object (self->watch, "changed", G_CALLBACK (find_lesson), self,
                           G_CONNECT_SWAPPED);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

static GSimpleAction *
dup_disabled_action (GActionMap *actions, const char *name)
{
  kiln_action_map_enable (actions, name, FALSE);
  return g_object_ref (G_SIMPLE_ACTION (g_action_map_lookup_action (actions, name)));
}

void
kiln_classroom_bind (KilnClassroom *self,
                     KilnProgramList *programs,
                     KilnDocumentList *documents,
                     KilnOpener *opener,
                     KilnScheduler *scheduler,
                     KilnDeviceSelection *devices,
                     KilnLauncher *launcher,
                     GActionMap *actions)
{
  static const GActionEntry entries[] = {
    { "open-lesson", open_lesson, "ay" },
    { "reset-lesson", reset_lesson },
    { "edit-lesson", edit_lesson },
    { "hand-out-lesson", hand_out_lesson },
  };

  self->programs = g_object_ref (programs);
  self->documents = g_object_ref (documents);
  self->opener = g_object_ref (opener);
  self->launcher = g_object_ref (launcher);
  self->scheduler = g_object_ref (scheduler);
  self->devices = g_object_ref (devices);

  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  self->reset_action = dup_disabled_action (actions, "reset-lesson");
  self->edit_action = dup_disabled_action (actions, "edit-lesson");
  self->hand_out_action = dup_disabled_action (actions, "hand-out-lesson");
  g_signal_connect_object (devices, "changed", G_CALLBACK (update_absence), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (programs, "active-changed", G_CALLBACK (on_program_changed), self,
                           G_CONNECT_SWAPPED);
}
