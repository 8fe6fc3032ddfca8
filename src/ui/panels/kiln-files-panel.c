#include "kiln-files-panel.h"

#include "kiln-file-row.h"

struct _KilnFilesPanel
{
  AdwBin parent_instance;

  GtkListBox *list;

  KilnWorkspace *workspace;
  KilnOpener *opener;
  GtkStringList *paths;
  char *selected;
};

G_DEFINE_FINAL_TYPE (KilnFilesPanel, kiln_files_panel, ADW_TYPE_BIN)

static GtkWidget *
create_row (gpointer item, gpointer user_data)
{
  KilnFilesPanel *self = user_data;
  g_autofree char *folder =
      g_path_get_dirname (kiln_program_get_entry (kiln_workspace_get_program (self->workspace)));

  return kiln_file_row_new (gtk_string_object_get_string (item), folder,
                            kiln_workspace_get_problems (self->workspace));
}

static void
update_selection (KilnFilesPanel *self)
{
  guint i = 0;

  while (gtk_string_list_get_string (self->paths, i) != NULL &&
         g_strcmp0 (gtk_string_list_get_string (self->paths, i), self->selected) != 0)
    i++;
  gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (self->list, i));
}

static void
update (KilnFilesPanel *self)
{
  KilnCooked *cooked = kiln_scheduler_get_cooked (kiln_workspace_get_scheduler (self->workspace));
  KilnProgram *program = kiln_workspace_get_program (self->workspace);
  const char *entry_alone[] = { program != NULL ? kiln_program_get_entry (program) : NULL, NULL };
  const char *const *paths = cooked != NULL ? kiln_cooked_get_paths (cooked) : entry_alone;
  guint n_same = 0;

  while (paths[n_same] != NULL &&
         g_strcmp0 (paths[n_same], gtk_string_list_get_string (self->paths, n_same)) == 0)
    n_same++;
  gtk_string_list_splice (self->paths, n_same,
                          g_list_model_get_n_items (G_LIST_MODEL (self->paths)) - n_same,
                          paths + n_same);
  update_selection (self);
}

static void
on_row_activated (KilnFilesPanel *self, KilnFileRow *row)
{
  kiln_opener_show (self->opener, kiln_file_row_get_path (row), (KilnPosition){ 0 });
}

static void
kiln_files_panel_dispose (GObject *object)
{
  KilnFilesPanel *self = KILN_FILES_PANEL (object);

  g_clear_object (&self->paths);
  g_clear_object (&self->opener);
  g_clear_object (&self->workspace);
  g_clear_pointer (&self->selected, g_free);

  G_OBJECT_CLASS (kiln_files_panel_parent_class)->dispose (object);
}

static void
kiln_files_panel_class_init (KilnFilesPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_files_panel_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, "/clkiln/panels/kiln-files-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnFilesPanel, list);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
kiln_files_panel_init (KilnFilesPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->paths = gtk_string_list_new (NULL);
  gtk_list_box_bind_model (self->list, G_LIST_MODEL (self->paths), create_row, self, NULL);
}

void
kiln_files_panel_bind (KilnFilesPanel *self, KilnWorkspace *workspace, KilnOpener *opener)
{
  self->workspace = g_object_ref (workspace);
  self->opener = g_object_ref (opener);
  g_signal_connect_object (kiln_workspace_get_scheduler (workspace), "cooked", G_CALLBACK (update),
                           self, G_CONNECT_SWAPPED);
  update (self);
}

void
kiln_files_panel_select (KilnFilesPanel *self, const char *path)
{
  if (g_strcmp0 (self->selected, path) == 0)
    return;

  g_free (self->selected);
  self->selected = g_strdup (path);
  update_selection (self);
}

void
kiln_files_panel_append (KilnFilesPanel *self, GtkWidget *section)
{
  gtk_box_append (GTK_BOX (adw_bin_get_child (ADW_BIN (self))), section);
}
