#include "ui/features/panels/kiln-programs-panel.h"

#include "ui/base/kiln-widgets.h"
#include "ui/features/panels/kiln-standing-row.h"

struct _KilnProgramsPanel
{
  AdwBin parent_instance;

  GtkListView *list;
  GtkSingleSelection *selection;
  GtkSortListModel *sorted;
  GtkCustomSorter *sorter;

  KilnOverview *overview;
  KilnProgramList *programs;
  KilnOpener *opener;
  guint n_broken;
  gboolean is_laid_out;
  guint wanted; /* The list scrolls to this position once it is laid out. */
};

G_DEFINE_FINAL_TYPE (KilnProgramsPanel, kiln_programs_panel, ADW_TYPE_BIN)

static int
compare_brokenness (gconstpointer a, gconstpointer b, gpointer user_data)
{
  return (kiln_program_standing_get_state ((KilnProgramStanding *) b) == KILN_PROGRAM_BROKEN) -
         (kiln_program_standing_get_state ((KilnProgramStanding *) a) == KILN_PROGRAM_BROKEN);
}

/* A long list that is scrolled and sorted while it has no size can come up blank. */
static void
scroll_to (KilnProgramsPanel *self, guint position)
{
  self->wanted = self->is_laid_out ? GTK_INVALID_LIST_POSITION : position;
  if (self->is_laid_out && position < g_list_model_get_n_items (G_LIST_MODEL (self->sorted)))
    gtk_widget_activate_action (GTK_WIDGET (self->list), "list.scroll-to-item", "u", position);
}

static void
on_painted (KilnProgramsPanel *self, GdkFrameClock *clock)
{
  g_signal_handlers_disconnect_by_func (clock, on_painted, self);
  self->is_laid_out = gtk_widget_get_mapped (GTK_WIDGET (self));
  scroll_to (self, self->wanted);
}

static void
on_mapped_changed (KilnProgramsPanel *self)
{
  self->is_laid_out = FALSE;
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    g_signal_connect_object (gtk_widget_get_frame_clock (GTK_WIDGET (self)), "after-paint",
                             G_CALLBACK (on_painted), self, G_CONNECT_SWAPPED);
}

static guint
find_active (KilnProgramsPanel *self)
{
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->sorted)); i++)
    {
      g_autoptr (KilnProgramStanding) standing =
          g_list_model_get_item (G_LIST_MODEL (self->sorted), i);

      if (standing == kiln_overview_get_active (self->overview))
        return i;
    }
  return GTK_INVALID_LIST_POSITION;
}

static void
on_active_changed (KilnProgramsPanel *self)
{
  guint position = find_active (self);

  gtk_single_selection_set_selected (self->selection, position);
  if (position != GTK_INVALID_LIST_POSITION)
    scroll_to (self, position);
}

static void
on_errors_changed (KilnProgramsPanel *self)
{
  guint n_broken = kiln_overview_count_broken (self->overview);
  gboolean is_at_top =
      gtk_adjustment_get_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->list))) == 0;

  gtk_widget_set_visible (GTK_WIDGET (self),
                          g_list_model_get_n_items (G_LIST_MODEL (self->overview)) > 0);
  gtk_sorter_changed (GTK_SORTER (self->sorter), GTK_SORTER_CHANGE_DIFFERENT);
  gtk_single_selection_set_selected (self->selection, find_active (self));

  /* The list would follow a mended program down, and so hide those that are still broken. */
  if (n_broken > self->n_broken || (n_broken < self->n_broken && is_at_top))
    scroll_to (self, 0);
  self->n_broken = n_broken;
}

static void
on_activated (KilnProgramsPanel *self, guint position)
{
  g_autoptr (KilnProgramStanding) standing =
      g_list_model_get_item (G_LIST_MODEL (self->sorted), position);
  g_autoptr (KilnProgram) program =
      kiln_program_find_sibling (kiln_program_list_get_active (self->programs),
                                 kiln_program_standing_get_program (standing), NULL);

  if (program == NULL)
    return;

  kiln_program_set_literal (program, kiln_program_standing_get_literal (standing));
  kiln_program_list_activate (self->programs, program);
  kiln_opener_show (self->opener, kiln_program_get_entry (program),
                    (KilnPosition){ kiln_program_standing_get_line (standing), 1 });
}

/* A list that activates on one click also selects whatever the pointer passes. */
static void
on_pointer_left (KilnProgramsPanel *self)
{
  gtk_single_selection_set_selected (self->selection, find_active (self));
}

static void
set_up_row (KilnProgramsPanel *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (KILN_TYPE_STANDING_ROW, NULL));
}

static void
bind_row (KilnProgramsPanel *self, GtkListItem *item)
{
  kiln_standing_row_show (KILN_STANDING_ROW (gtk_list_item_get_child (item)),
                          gtk_list_item_get_item (item));
}

static void
kiln_programs_panel_dispose (GObject *object)
{
  KilnProgramsPanel *self = KILN_PROGRAMS_PANEL (object);

  G_OBJECT_CLASS (kiln_programs_panel_parent_class)->dispose (object);

  g_clear_object (&self->overview);
  g_clear_object (&self->programs);
  g_clear_object (&self->opener);
}

static void
kiln_programs_panel_class_init (KilnProgramsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_programs_panel_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/panels/kiln-programs-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnProgramsPanel, list);
  gtk_widget_class_bind_template_child (widget_class, KilnProgramsPanel, selection);
  gtk_widget_class_bind_template_child (widget_class, KilnProgramsPanel, sorted);
  gtk_widget_class_bind_template_child (widget_class, KilnProgramsPanel, sorter);
  gtk_widget_class_bind_template_callback (widget_class, bind_row);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_mapped_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_pointer_left);
  gtk_widget_class_bind_template_callback (widget_class, set_up_row);
}

static void
kiln_programs_panel_init (KilnProgramsPanel *self)
{
  self->wanted = GTK_INVALID_LIST_POSITION;
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_custom_sorter_set_sort_func (self->sorter, compare_brokenness, NULL, NULL);
  kiln_list_leave_on_tab (self->list);
}

GtkWidget *
kiln_programs_panel_new (KilnOverview *overview, KilnProgramList *programs, KilnOpener *opener)
{
  KilnProgramsPanel *self = g_object_new (KILN_TYPE_PROGRAMS_PANEL, NULL);

  self->overview = g_object_ref (overview);
  self->programs = g_object_ref (programs);
  self->opener = g_object_ref (opener);
  gtk_sort_list_model_set_model (self->sorted, G_LIST_MODEL (overview));
  g_signal_connect_object (overview, "errors-changed", G_CALLBACK (on_errors_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (overview, "notify::active", G_CALLBACK (on_active_changed), self,
                           G_CONNECT_SWAPPED);
  on_errors_changed (self);
  return GTK_WIDGET (self);
}
