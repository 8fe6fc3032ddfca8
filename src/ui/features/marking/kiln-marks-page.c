#include "config.h"

#include "ui/features/marking/kiln-marks-page.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/kiln-paths.h"
#include "engine/run/kiln-runner.h"
#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/marking/kiln-submission-row.h"
#include "workbench/files/kiln-disk.h"
#include "workbench/marking/kiln-mark-csv.h"

struct _KilnMarksPage
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkLabel *problem;
  GtkLabel *summary;
  GtkLabel *notices;
  GtkWidget *stop_button;
  GtkWidget *unchecked_button;
  GtkWidget *list;
  GtkSingleSelection *selection;

  KilnMarksModels models;
  gboolean checks;

  /* The rest belongs to the newest marking, and is NULL before the first. */
  KilnMarking *marking;
  KilnProgram *program;
  GStrv places;
  char *origin;  /* This names the project and the devices. */
  char *basis;   /* This is what dup_basis() gave at the start. */
  char *remarks; /* These lines go before the marking's own notices. */
  gboolean is_outdated;
};

enum
{
  PROP_MARKING = 1,
  PROP_CHECKS,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

G_DEFINE_FINAL_TYPE (KilnMarksPage, kiln_marks_page, ADW_TYPE_BIN)

static void
show_problem (KilnMarksPage *self, const char *message)
{
  kiln_label_show_text (self->problem, message);
  gtk_stack_set_visible_child_name (self->stack, "start");
}

static void
update (KilnMarksPage *self)
{
  KilnMarking *marking = self->marking;
  g_autofree char *standing = kiln_marking_describe (marking);
  g_autofree char *summary = g_strdup_printf ("%s %s", standing, self->origin);
  g_autofree char *own = g_strjoinv ("\n", (GStrv) kiln_marking_get_notices (marking));
  g_autofree char *notices = g_strchomp (g_strconcat (self->remarks, own, NULL));

  if (kiln_marking_get_error (marking) != NULL)
    {
      show_problem (self, kiln_marking_get_error (marking)->message);
      return;
    }

  gtk_stack_set_visible_child_name (self->stack, "table");
  gtk_label_set_text (self->summary, self->is_outdated && kiln_marking_has_ended (marking)
                                         ? _ ("This is out of date. Mark again for new results.")
                                         : summary);
  kiln_label_show_text (self->notices, notices);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->notices), notices);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "marks.save",
                                 kiln_marking_count_marked (marking) > 0);
}

static void
note_change (KilnMarksPage *self)
{
  self->is_outdated = TRUE;
  update (self);
}

static gboolean
bears_on_marks (KilnMarksPage *self, const char *path)
{
  for (char **place = self->places; *place != NULL; place++)
    if (kiln_path_is_within (path, *place))
      return TRUE;
  return kiln_path_below (path, kiln_program_get_root (self->program)) != NULL;
}

static void
on_edited (KilnMarksPage *self, const char *path)
{
  if (self->marking != NULL && !self->is_outdated && bears_on_marks (self, path))
    note_change (self);
}

/* A project that is read again from the disk has new programs. Returns NULL if it is closed. */
static KilnProgram *
dup_present_program (KilnMarksPage *self)
{
  KilnProgram *open = kiln_program_list_find_project (
      self->models.programs, kiln_project_get_path (kiln_program_get_project (self->program)));

  return open != NULL
             ? kiln_program_find_sibling (open, kiln_program_get_name (self->program), NULL)
             : NULL;
}

/* Returns the set-ups and the options as one text. */
static char *
dup_basis (KilnProgram *program)
{
  g_autoptr (KilnOptions) options = kiln_program_dup_options (program);
  g_autofree char *spelt = kiln_options_to_string (options, NULL);
  g_autofree char *project = kiln_project_to_data (kiln_program_get_project (program));

  return g_strconcat (project, spelt, NULL);
}

static void
on_programs_changed (KilnMarksPage *self)
{
  g_autoptr (KilnProgram) program =
      self->marking != NULL && !self->is_outdated ? dup_present_program (self) : NULL;
  g_autofree char *basis = program != NULL ? dup_basis (program) : NULL;

  if (basis != NULL && !g_str_equal (basis, self->basis))
    note_change (self);
}

static void
forget (KilnMarksPage *self)
{
  if (self->marking == NULL)
    return;

  g_signal_handlers_disconnect_by_data (self->marking, self);
  kiln_marking_stop (self->marking);
  g_clear_object (&self->marking);
  g_clear_object (&self->program);
  g_clear_pointer (&self->places, g_strfreev);
  g_clear_pointer (&self->origin, g_free);
  g_clear_pointer (&self->basis, g_free);
  g_clear_pointer (&self->remarks, g_free);
}

static char *
dup_origin (KilnProgram *program, GPtrArray *devices)
{
  g_autofree char *title = kiln_program_dup_title (program);
  GString *origin = g_string_new (NULL);

  g_string_printf (origin, "(%s", title);
  for (guint i = 0; i < devices->len; i++)
    g_string_append_printf (origin, " · %s", kiln_device_get_label (devices->pdata[i]));
  return g_string_free (g_string_append_c (origin, ')'), FALSE);
}

static gboolean
has_unsaved_text (KilnMarksPage *self)
{
  g_autoptr (GHashTable) texts =
      kiln_unsaved_texts_dup_snapshot (kiln_scheduler_get_texts (self->models.scheduler));
  GHashTableIter iter;
  gpointer path, text;

  g_hash_table_iter_init (&iter, texts);
  while (g_hash_table_iter_next (&iter, &path, &text))
    if (text != NULL && bears_on_marks (self, path))
      return TRUE;
  return FALSE;
}

static char *
dup_remarks (KilnMarksPage *self, const GError *absence)
{
  GString *text = g_string_new (NULL);

  if (has_unsaved_text (self))
    g_string_append_printf (text, "%s\n",
                            _ ("Unsaved changes do not count. Save them, and mark again."));
  if (absence != NULL)
    g_string_append_printf (text, "%s\n", absence->message);
  return g_string_free (text, FALSE);
}

static KilnMarking *
start_marking (KilnMarksPage *self, KilnProgram *program, const char *const *places, GError **error)
{
  g_autofree char *base = g_path_get_dirname (places[0]);
  double limit = kiln_scheduler_get_limits (self->models.scheduler, NULL);
  const KilnMarkingRequest request = {
    .program = program,
    .places = places,
    .base = base,
    .devices = kiln_device_selection_get_runners (self->models.devices),
    .checker = kiln_engine_find_checker (kiln_scheduler_get_engine (self->models.scheduler), NULL),
    .skips_check = !self->checks,

    /* The usual limit is too long to wait for each endless loop of a class. */
    .timeout = limit != KILN_DEFAULT_TIMEOUT ? limit : 0,
  };

  if (program == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                         _ ("Open the project or the lesson first."));
  else if (request.devices->len == 0 || kiln_device_selection_is_searching (self->models.devices))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("No device is ready yet."));
  else
    return kiln_marking_start (&request, error);
  return NULL;
}

/* Stop is about to go, and would take the focus with it. */
static void
on_ended (KilnMarksPage *self)
{
  if (gtk_widget_is_focus (self->stop_button))
    gtk_widget_child_focus (self->list, GTK_DIR_TAB_FORWARD);
}

/* The old marks stay if no new marking can start. */
static void
start (KilnMarksPage *self, KilnProgram *program, const char *const *places)
{
  KilnEngine *engine = kiln_scheduler_get_engine (self->models.scheduler);
  g_auto (GStrv) kept = g_strdupv ((GStrv) places);
  g_autoptr (GError) error = NULL;
  g_autoptr (GError) absence = NULL;
  KilnMarking *marking = start_marking (self, program, places, &error);
  gboolean has_focus = gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL;

  if (marking == NULL)
    {
      if (self->marking != NULL && kiln_marking_get_error (self->marking) == NULL)
        kiln_show_toast (GTK_WIDGET (self), "%s", error->message);
      else
        show_problem (self, error->message);
      return;
    }

  if (self->checks)
    kiln_engine_find_checker (engine, &absence);

  forget (self);
  self->marking = marking;
  self->program = g_object_ref (program);
  self->places = g_steal_pointer (&kept);
  self->origin = dup_origin (program, kiln_device_selection_get_runners (self->models.devices));
  self->basis = dup_basis (program);
  self->remarks = dup_remarks (self, absence);
  self->is_outdated = FALSE;

  gtk_widget_set_visible (self->unchecked_button, absence != NULL);
  gtk_single_selection_set_model (self->selection, kiln_marking_get_submissions (marking));
  g_signal_connect_object (marking, "notify::description", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (marking, "notify::running", G_CALLBACK (on_ended), self,
                           G_CONNECT_SWAPPED);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_MARKING]);
  update (self);
  if (has_focus)
    gtk_widget_grab_focus (self->stop_button);
}

void
kiln_marks_page_mark (KilnMarksPage *self, const char *const *places)
{
  KilnProgram *active = kiln_program_list_get_active (self->models.programs);
  gboolean has_project = active != NULL && kiln_program_get_project (active) != NULL;

  /* A submission that the user has been looking at is no project to mark against. */
  g_autoptr (KilnProgram) earlier =
      !has_project && self->program != NULL ? dup_present_program (self) : NULL;

  start (self, earlier != NULL ? earlier : active, places);
}

static void
mark_again (GtkWidget *widget, const char *action, GVariant *parameter)
{
  KilnMarksPage *self = KILN_MARKS_PAGE (widget);
  g_autoptr (KilnProgram) program = NULL;

  if (self->marking == NULL)
    return;

  program = dup_present_program (self);
  start (self, program, (const char *const *) self->places);
}

static void
mark_unchecked (KilnMarksPage *self)
{
  g_object_set (self, "checks", FALSE, NULL);
  mark_again (GTK_WIDGET (self), NULL, NULL);
}

static void
stop (GtkWidget *widget, const char *action, GVariant *parameter)
{
  if (KILN_MARKS_PAGE (widget)->marking != NULL)
    kiln_marking_stop (KILN_MARKS_PAGE (widget)->marking);
}

static gboolean
is_on_show (KilnMarksPage *self)
{
  return gtk_widget_get_root (GTK_WIDGET (self)) != NULL;
}

static void
on_places_chosen (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnMarksPage) self = user_data;
  g_auto (GStrv) places = kiln_choose_finish (result);

  if (places != NULL && is_on_show (self))
    kiln_marks_page_mark (self, (const char *const *) places);
}

static void
choose_places (GtkWidget *widget, const char *action, GVariant *parameter)
{
  KilnMarksPage *self = KILN_MARKS_PAGE (widget);

  kiln_choose_async (
      widget, g_str_equal (action, "marks.folder") ? KILN_CHOOSE_FOLDER : KILN_CHOOSE_SOURCES,
      _ ("Choose Submissions"), self->places != NULL ? self->places[0] : NULL, on_places_chosen,
      g_object_ref (self));
}

static void
on_saved (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnMarksPage) self = user_data;
  g_autoptr (GError) error = NULL;
  g_autofree char *path = kiln_disk_write_finish (result, &error);
  g_autofree char *name = path != NULL ? g_filename_display_basename (path) : NULL;

  if (is_on_show (self) && path != NULL)
    kiln_show_toast (GTK_WIDGET (self), _ ("Saved the marks as “%s”"), name);
  else if (is_on_show (self))
    kiln_show_error (GTK_WIDGET (self), _ ("Cannot Save the Marks"), error->message);
}

void
kiln_marks_page_save (KilnMarksPage *self, const char *path)
{
  char *csv = kiln_marking_to_csv (self->marking);
  g_autoptr (GBytes) bytes = g_bytes_new_take (csv, strlen (csv));

  kiln_disk_write_async (path, bytes, on_saved, g_object_ref (self));
}

static void
on_table_place_chosen (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnMarksPage) self = user_data;
  g_auto (GStrv) paths = kiln_choose_finish (result);

  if (paths != NULL && self->marking != NULL)
    kiln_marks_page_save (self, paths[0]);
}

static void
save (GtkWidget *widget, const char *action, GVariant *parameter)
{
  KilnMarksPage *self = KILN_MARKS_PAGE (widget);
  g_autofree char *folder = g_path_get_dirname (self->places[0]);
  g_autofree char *proposal = g_build_filename (folder, "marks.csv", NULL);

  kiln_choose_async (widget, KILN_CHOOSE_NEW_FILE, _ ("Save Marks"), proposal,
                     on_table_place_chosen, g_object_ref (self));
}

static void
open_submission (KilnMarksPage *self, guint index)
{
  g_autoptr (KilnSubmission) submission =
      g_list_model_get_item (G_LIST_MODEL (self->selection), index);
  const KilnMarkGrade *grade = kiln_submission_get_decisive (submission);

  if (grade != NULL && grade->place.path != NULL)
    kiln_opener_show (self->models.opener, grade->place.path,
                      kiln_place_get_position (&grade->place));
  else if (submission->obstacle == NULL)
    kiln_opener_show (self->models.opener, submission->path, (KilnPosition){ 1, 1 });
}

static void
set_up_row (KilnMarksPage *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (KILN_TYPE_SUBMISSION_ROW, NULL));
  kiln_list_item_activate_on_click (item);
}

static void
bind_row (KilnMarksPage *self, GtkListItem *item)
{
  kiln_submission_row_show (KILN_SUBMISSION_ROW (gtk_list_item_get_child (item)),
                            gtk_list_item_get_item (item));
}

static void
kiln_marks_page_dispose (GObject *object)
{
  KilnMarksPage *self = KILN_MARKS_PAGE (object);

  forget (self);
  g_clear_object (&self->models.scheduler);
  g_clear_object (&self->models.devices);
  g_clear_object (&self->models.opener);
  g_clear_object (&self->models.programs);

  G_OBJECT_CLASS (kiln_marks_page_parent_class)->dispose (object);
}

static void
kiln_marks_page_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_MARKING)
    g_value_set_object (value, KILN_MARKS_PAGE (object)->marking);
  else
    g_value_set_boolean (value, KILN_MARKS_PAGE (object)->checks);
}

static void
kiln_marks_page_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  KilnMarksPage *self = KILN_MARKS_PAGE (object);

  if (self->checks == g_value_get_boolean (value))
    return;

  self->checks = !self->checks;
  g_object_notify_by_pspec (object, pspec);
  if (self->marking != NULL)
    note_change (self);
}

static void
kiln_marks_page_class_init (KilnMarksPageClass *klass)
{
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = kiln_marks_page_dispose;
  object_class->get_property = kiln_marks_page_get_property;
  object_class->set_property = kiln_marks_page_set_property;

  properties[PROP_MARKING] = g_param_spec_object ("marking", NULL, NULL, KILN_TYPE_MARKING, flags);
  properties[PROP_CHECKS] =
      g_param_spec_boolean ("checks", NULL, NULL, TRUE, flags | G_PARAM_WRITABLE);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  gtk_widget_class_install_property_action (widget_class, "marks.checks", "checks");
  gtk_widget_class_install_action (widget_class, "marks.folder", NULL, choose_places);
  gtk_widget_class_install_action (widget_class, "marks.files", NULL, choose_places);
  gtk_widget_class_install_action (widget_class, "marks.again", NULL, mark_again);
  gtk_widget_class_install_action (widget_class, "marks.stop", NULL, stop);
  gtk_widget_class_install_action (widget_class, "marks.save", NULL, save);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/marking/kiln-marks-page.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnMarksPage, stack);
  gtk_widget_class_bind_template_child (widget_class, KilnMarksPage, problem);
  gtk_widget_class_bind_template_child (widget_class, KilnMarksPage, summary);
  gtk_widget_class_bind_template_child (widget_class, KilnMarksPage, notices);
  gtk_widget_class_bind_template_child (widget_class, KilnMarksPage, stop_button);
  gtk_widget_class_bind_template_child (widget_class, KilnMarksPage, unchecked_button);
  gtk_widget_class_bind_template_child (widget_class, KilnMarksPage, list);
  gtk_widget_class_bind_template_child (widget_class, KilnMarksPage, selection);
  gtk_widget_class_bind_template_callback (widget_class, bind_row);
  gtk_widget_class_bind_template_callback (widget_class, mark_unchecked);
  gtk_widget_class_bind_template_callback (widget_class, open_submission);
  gtk_widget_class_bind_template_callback (widget_class, set_up_row);
}

static void
kiln_marks_page_init (KilnMarksPage *self)
{
  self->checks = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  kiln_list_leave_on_tab (self->list);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "marks.save", FALSE);
}

GtkWidget *
kiln_marks_page_new (const KilnMarksModels *models)
{
  KilnMarksPage *self = g_object_new (KILN_TYPE_MARKS_PAGE, NULL);

  self->models =
      (KilnMarksModels){ g_object_ref (models->scheduler), g_object_ref (models->devices),
                         g_object_ref (models->opener), g_object_ref (models->programs) };
  g_signal_connect_object (models->programs, "active-changed", G_CALLBACK (on_programs_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (models->programs, "items-changed", G_CALLBACK (on_programs_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (kiln_scheduler_get_texts (models->scheduler), "edited",
                           G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
