#include "ui/features/panels/kiln-files-panel.h"

#include "core/kiln-memory.h"
#include "ui/base/kiln-focus.h"
#include "ui/features/panels/kiln-file-row.h"

struct _KilnFilesPanel
{
  AdwBin parent_instance;

  GtkListBox *list;

  KilnProgramList *programs;
  KilnScheduler *scheduler;
  KilnProblemList *problems;
  KilnOpener *opener;
  KilnIncludeTree *tree;
  char *selected;
};

G_DEFINE_FINAL_TYPE (KilnFilesPanel, kiln_files_panel, ADW_TYPE_BIN)

static GtkWidget *
create_row (gpointer item, gpointer user_data)
{
  KilnFilesPanel *self = user_data;
  g_autofree char *folder =
      g_path_get_dirname (kiln_program_get_entry (kiln_program_list_get_active (self->programs)));

  return kiln_file_row_new (self->tree, item, folder, self->problems);
}

static void
update_selection (KilnFilesPanel *self)
{
  GtkListBoxRow *row;

  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->list, i)) != NULL; i++)
    if (g_strcmp0 (kiln_file_row_get_path (KILN_FILE_ROW (row)), self->selected) == 0)
      break;
  gtk_list_box_select_row (self->list, row);
}

static void
update (KilnFilesPanel *self)
{
  KilnProgram *program = kiln_program_list_get_active (self->programs);

  kiln_include_tree_update (self->tree, kiln_scheduler_get_cooked (self->scheduler),
                            program != NULL ? kiln_program_get_entry (program) : NULL);
}

static void
on_row_activated (KilnFilesPanel *self, KilnFileRow *row)
{
  kiln_opener_show (self->opener, kiln_file_row_get_path (row), (KilnPosition){ 0 });
}

static gboolean
kiln_files_panel_grab_focus (GtkWidget *widget)
{
  GtkListBox *list = KILN_FILES_PANEL (widget)->list;
  GtkListBoxRow *row = gtk_list_box_get_selected_row (list);

  if (row == NULL)
    row = gtk_list_box_get_row_at_index (list, 0);
  return row != NULL && gtk_widget_grab_focus (GTK_WIDGET (row));
}

static void
kiln_files_panel_dispose (GObject *object)
{
  KilnFilesPanel *self = KILN_FILES_PANEL (object);

  g_clear_object (&self->tree);
  g_clear_object (&self->opener);
  g_clear_object (&self->programs);
  g_clear_object (&self->scheduler);
  g_clear_object (&self->problems);
  g_clear_pointer (&self->selected, g_free);

  G_OBJECT_CLASS (kiln_files_panel_parent_class)->dispose (object);
}

static void
kiln_files_panel_class_init (KilnFilesPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_files_panel_dispose;
  widget_class->grab_focus = kiln_files_panel_grab_focus;
  widget_class->focus = kiln_focus_children;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/panels/kiln-files-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnFilesPanel, list);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
kiln_files_panel_init (KilnFilesPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->tree = kiln_include_tree_new ();
  gtk_list_box_bind_model (self->list, kiln_include_tree_get_rows (self->tree), create_row, self,
                           NULL);
  g_signal_connect_object (kiln_include_tree_get_rows (self->tree), "items-changed",
                           G_CALLBACK (update_selection), self, G_CONNECT_SWAPPED);
}

void
kiln_files_panel_bind (KilnFilesPanel *self,
                       KilnProgramList *programs,
                       KilnScheduler *scheduler,
                       KilnProblemList *problems,
                       KilnOpener *opener)
{
  self->programs = g_object_ref (programs);
  self->scheduler = g_object_ref (scheduler);
  self->problems = g_object_ref (problems);
  self->opener = g_object_ref (opener);
  g_signal_connect_object (scheduler, "cooked", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}

void
kiln_files_panel_select (KilnFilesPanel *self, const char *path)
{
  if (g_strcmp0 (self->selected, path) == 0)
    return;

  kiln_take_string (&self->selected, g_strdup (path));
  update_selection (self);
}

gboolean
kiln_files_panel_has_includes (KilnFilesPanel *self)
{
  return g_list_model_get_n_items (kiln_include_tree_get_rows (self->tree)) > 1;
}

void
kiln_files_panel_append (KilnFilesPanel *self, GtkWidget *section)
{
  gtk_box_append (GTK_BOX (adw_bin_get_child (ADW_BIN (self))), section);
}

void
kiln_files_panel_prepend (KilnFilesPanel *self, GtkWidget *section)
{
  gtk_box_prepend (GTK_BOX (adw_bin_get_child (ADW_BIN (self))), section);
}
