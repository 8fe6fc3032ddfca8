#include "ui/features/opening/kiln-path-row.h"

#include "core/kiln-paths.h"
#include "ui/base/kiln-widgets.h"

struct _KilnPathRow
{
  GtkListBoxRow parent_instance;

  GtkLabel *name;
  GtkLabel *folder;
};

G_DEFINE_FINAL_TYPE (KilnPathRow, kiln_path_row, GTK_TYPE_LIST_BOX_ROW)

static char *
dup_folder_name (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  const char *below_home = kiln_path_below (path, g_get_home_dir ());
  g_autofree char *from_home = below_home != NULL ? g_build_filename ("~", below_home, NULL) : NULL;
  g_autofree char *short_folder = from_home != NULL ? g_path_get_dirname (from_home) : NULL;

  return g_filename_display_name (short_folder != NULL ? short_folder : folder);
}

static void
kiln_path_row_class_init (KilnPathRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/opening/kiln-path-row.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnPathRow, name);
  gtk_widget_class_bind_template_child (widget_class, KilnPathRow, folder);
}

static void
kiln_path_row_init (KilnPathRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
kiln_path_row_create (gpointer item, gpointer user_data)
{
  KilnPathRow *self = g_object_new (KILN_TYPE_PATH_ROW, NULL);
  const char *path = gtk_string_object_get_string (item);
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *folder = dup_folder_name (path);
  g_autofree char *both = g_strjoin (", ", name, folder, NULL);

  gtk_label_set_text (self->name, name);
  gtk_label_set_text (self->folder, folder);
  kiln_set_accessible_name (self, both);
  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (self), g_variant_new_bytestring (path));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self), "win.open-path");
  return GTK_WIDGET (self);
}
