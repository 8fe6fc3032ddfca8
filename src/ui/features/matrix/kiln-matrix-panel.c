#include "config.h"

#include "ui/features/matrix/kiln-matrix-panel.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-split.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/matrix/kiln-build-details.h"
#include "ui/features/matrix/kiln-matrix-cell.h"

#define DEFAULT_REPEATS 10
#define MAX_REPEATS 1000
#define MAX_HEADING_CHARACTERS 20

struct _KilnMatrixPanel
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkLabel *empty_label;
  GtkGrid *grid;
  KilnBuildDetails *details;

  KilnScheduler *scheduler;
  KilnMatrix *matrix;
  guint update_source;

  guint row;
  guint column;
  gboolean chosen; /* by the user; until then, the selection goes to the first failure */
};

typedef struct
{
  KilnResult *result;
  GtkSpinButton *count;
} Question;

G_DEFINE_FINAL_TYPE (KilnMatrixPanel, kiln_matrix_panel, ADW_TYPE_BIN)

/* The grid's first row and column are headings. */
static GtkWidget *
get_cell (KilnMatrixPanel *self, guint row, guint column)
{
  return gtk_grid_get_child_at (self->grid, (int) column + 1, (int) row + 1);
}

static gboolean
is_empty (KilnMatrixPanel *self)
{
  return kiln_matrix_get_n_rows (self->matrix) == 0 ||
         kiln_scheduler_get_program (self->scheduler) == NULL;
}

static KilnResult *
get_selected (KilnMatrixPanel *self)
{
  return kiln_matrix_get_result (self->matrix, self->row, self->column);
}

static void
select_first_failure (KilnMatrixPanel *self)
{
  self->row = 0;
  for (guint row = kiln_matrix_get_n_rows (self->matrix); row-- > 0;)
    {
      KilnBuild *build =
          kiln_result_get_build (kiln_matrix_get_result (self->matrix, row, self->column));

      if (build != NULL && build->status != KILN_BUILD_OK)
        self->row = row;
    }
}

static void
update (KilnMatrixPanel *self)
{
  g_clear_handle_id (&self->update_source, g_source_remove);
  gtk_stack_set_visible_child_name (self->stack, is_empty (self) ? "empty" : "matrix");
  gtk_label_set_text (self->empty_label, kiln_scheduler_get_program (self->scheduler) == NULL
                                             ? _ ("Open a program to see its builds.")
                                             : _ ("Choose a device to build on."));
  if (is_empty (self))
    return;

  if (!self->chosen)
    select_first_failure (self);
  for (guint row = 0; row < kiln_matrix_get_n_rows (self->matrix); row++)
    for (guint column = 0; column < kiln_matrix_get_n_columns (self->matrix); column++)
      {
        GtkWidget *cell = get_cell (self, row, column);

        kiln_matrix_cell_show (KILN_MATRIX_CELL (cell), self->matrix, row, column);
        gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (cell),
                                      row == self->row && column == self->column);
      }
  kiln_build_details_show (self->details, self->matrix, self->row, self->column);
}

static void
on_idle (gpointer user_data)
{
  KilnMatrixPanel *self = user_data;

  self->update_source = 0;
  update (self);
}

/* A new cook changes every cell, one after another. */
static void
queue_update (KilnMatrixPanel *self)
{
  if (self->update_source == 0 && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->update_source = g_idle_add_once (on_idle, self);
}

static void
on_cell_clicked (KilnMatrixPanel *self, GtkWidget *cell)
{
  int row, column;

  gtk_grid_query_child (self->grid, cell, &column, &row, NULL, NULL);
  self->row = row - 1;
  self->column = column - 1;
  self->chosen = TRUE;
  update (self);
}

static GtkWidget *
add_heading (KilnMatrixPanel *self, const char *text, int row, int column)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "tooltip-text", text, NULL);

  /* One that may shrink would do so before the grid scrolls. */
  if (g_utf8_strlen (text, -1) > MAX_HEADING_CHARACTERS)
    g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "width-chars", MAX_HEADING_CHARACTERS,
                  "max-width-chars", MAX_HEADING_CHARACTERS, NULL);
  gtk_widget_add_css_class (label, "heading");
  gtk_grid_attach (self->grid, label, column, row, 1, 1);
  return label;
}

static void
add_column (KilnMatrixPanel *self, guint column)
{
  const char *profile = kiln_matrix_get_profile (self->matrix, column);

  if (profile != NULL)
    gtk_widget_add_css_class (add_heading (self, profile, 0, (int) column + 1),
                              column == kiln_matrix_get_active_column (self->matrix) ? "accent"
                                                                                     : "dim-label");

  for (guint row = 0; row < kiln_matrix_get_n_rows (self->matrix); row++)
    {
      GtkWidget *cell = g_object_new (KILN_TYPE_MATRIX_CELL, NULL);

      /* A screen reader finds the cells of a hidden page too, which gets no updates. */
      kiln_matrix_cell_show (KILN_MATRIX_CELL (cell), self->matrix, row, column);
      g_signal_connect_object (cell, "clicked", G_CALLBACK (on_cell_clicked), self,
                               G_CONNECT_SWAPPED);
      gtk_grid_attach (self->grid, cell, (int) column + 1, (int) row + 1, 1, 1);
    }
}

static void
lay_out (KilnMatrixPanel *self)
{
  guint n_rows = kiln_matrix_get_n_rows (self->matrix);
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self->grid))) != NULL)
    gtk_grid_remove (self->grid, child);
  for (guint row = 0; row < n_rows; row++)
    add_heading (self,
                 kiln_device_get_label (
                     kiln_result_get_device (kiln_matrix_get_result (self->matrix, row, 0))),
                 (int) row + 1, 0);
  for (guint column = 0; column < kiln_matrix_get_n_columns (self->matrix); column++)
    add_column (self, column);

  self->column = kiln_matrix_get_active_column (self->matrix);
  self->chosen &= self->row < n_rows;
  update (self);
}

static void
on_mapped_changed (KilnMatrixPanel *self)
{
  if (self->matrix == NULL)
    return;

  kiln_matrix_set_wanted (self->matrix, gtk_widget_get_mapped (GTK_WIDGET (self)));
  update (self);
}

static void
use_profile (GtkWidget *widget, const char *action, GVariant *parameter)
{
  KilnMatrixPanel *self = KILN_MATRIX_PANEL (widget);
  g_autofree char *profile = g_strdup (kiln_matrix_get_profile (self->matrix, self->column));
  g_autoptr (GError) error = NULL;

  if (!kiln_open_project_set_profile (
          kiln_program_get_owner (kiln_scheduler_get_program (self->scheduler)), profile, &error))
    kiln_show_error (widget, _ ("Could Not Switch the Profile"), error->message);
  kiln_matrix_panel_focus_selected (self);
}

static void
stop_repeating (GtkWidget *widget, const char *action, GVariant *parameter)
{
  KilnMatrixPanel *self = KILN_MATRIX_PANEL (widget);

  if (kiln_result_is_repeating (get_selected (self)))
    kiln_repetition_stop (kiln_result_get_repetition (get_selected (self)));
  kiln_matrix_panel_focus_selected (self);
}

static void
kiln_matrix_panel_dispose (GObject *object)
{
  KilnMatrixPanel *self = KILN_MATRIX_PANEL (object);

  g_clear_handle_id (&self->update_source, g_source_remove);
  g_clear_object (&self->matrix);
  g_clear_object (&self->scheduler);

  G_OBJECT_CLASS (kiln_matrix_panel_parent_class)->dispose (object);
}

static void
kiln_matrix_panel_class_init (KilnMatrixPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_matrix_panel_dispose;

  g_type_ensure (KILN_TYPE_BUILD_DETAILS);
  g_type_ensure (KILN_TYPE_SPLIT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/matrix/kiln-matrix-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnMatrixPanel, stack);
  gtk_widget_class_bind_template_child (widget_class, KilnMatrixPanel, empty_label);
  gtk_widget_class_bind_template_child (widget_class, KilnMatrixPanel, grid);
  gtk_widget_class_bind_template_child (widget_class, KilnMatrixPanel, details);
  gtk_widget_class_bind_template_callback (widget_class, on_mapped_changed);
  gtk_widget_class_install_action (widget_class, "matrix.use-profile", NULL, use_profile);
  gtk_widget_class_install_action (widget_class, "matrix.stop-repeating", NULL, stop_repeating);
}

static void
kiln_matrix_panel_init (KilnMatrixPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
kiln_matrix_panel_bind (KilnMatrixPanel *self, KilnScheduler *scheduler)
{
  self->scheduler = g_object_ref (scheduler);
  self->matrix = kiln_matrix_new (scheduler);
  g_signal_connect_object (self->matrix, "rearranged", G_CALLBACK (lay_out), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->matrix, "changed", G_CALLBACK (queue_update), self,
                           G_CONNECT_SWAPPED);
  lay_out (self);
}

KilnMatrix *
kiln_matrix_panel_get_matrix (KilnMatrixPanel *self)
{
  return self->matrix;
}

void
kiln_matrix_panel_focus_selected (KilnMatrixPanel *self)
{
  if (!is_empty (self))
    gtk_widget_grab_focus (get_cell (self, self->row, self->column));
}

static void
on_repeat_answered (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Question *question = user_data;
  g_autoptr (KilnResult) cell = question->result;
  g_autoptr (GtkWidget) count = GTK_WIDGET (question->count);

  gtk_spin_button_update (question->count);
  if (g_str_equal (kiln_ask_finish (result), "repeat") && kiln_result_get_build (cell) != NULL)
    kiln_result_repeat (cell, gtk_spin_button_get_value_as_int (question->count));
}

void
kiln_matrix_panel_repeat_selected (KilnMatrixPanel *self)
{
  const KilnResponse responses[] = { { "repeat", _ ("_Repeat"), ADW_RESPONSE_SUGGESTED }, { 0 } };
  g_autofree char *name = NULL;
  g_autofree char *body = NULL;
  Question *question;

  update (self);
  if (is_empty (self) || kiln_result_get_build (get_selected (self)) == NULL)
    {
      kiln_show_toast (GTK_WIDGET (self), _ ("Select a build that has ended"));
      return;
    }

  self->chosen = TRUE;
  name = kiln_matrix_dup_cell_name (self->matrix, self->row, self->column);
  body = g_strdup_printf (
      /* Translators: %s is a device and a profile */
      _ ("Kiln repeats the build for “%s” this many times, each in a fresh worker and without the cache, and counts the outcomes."),
      name);

  question = g_new (Question, 1);
  question->result = g_object_ref (get_selected (self));
  question->count =
      GTK_SPIN_BUTTON (g_object_ref_sink (gtk_spin_button_new_with_range (2, MAX_REPEATS, 1)));
  gtk_spin_button_set_value (question->count, DEFAULT_REPEATS);
  gtk_widget_set_halign (GTK_WIDGET (question->count), GTK_ALIGN_CENTER);
  gtk_text_set_activates_default (
      GTK_TEXT (gtk_editable_get_delegate (GTK_EDITABLE (question->count))), TRUE);
  kiln_set_accessible_name (question->count, _ ("Number of builds"));
  kiln_ask_async (GTK_WIDGET (self), _ ("Repeat Build"), body, GTK_WIDGET (question->count),
                  responses, on_repeat_answered, question);
}
