#include "config.h"

#include "ui/features/assist/kiln-outline-panel.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-focus.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/assist/kiln-symbol-item.h"

struct _KilnOutlinePanel
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkLabel *empty_label;
  GtkListView *list;
  GtkSingleSelection *selection;

  KilnSurvey *survey;
  KilnNavigator *navigator;
};

G_DEFINE_FINAL_TYPE (KilnOutlinePanel, kiln_outline_panel, ADW_TYPE_BIN)

/* Setting a tooltip for each row would ask the display server where the pointer is each time. */
static gboolean
on_query_tooltip (GtkListItem *item, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  const KilnSymbol *symbol = kiln_symbol_item_get_symbol (gtk_list_item_get_item (item));
  g_autofree char *signature = g_strconcat (symbol->kind == KILN_SYMBOL_KERNEL ? "kernel " : "",
                                            symbol->signatures[0], NULL);

  gtk_tooltip_set_text (tooltip, signature);
  return TRUE;
}

static void
on_setup (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);

  gtk_widget_set_has_tooltip (label, TRUE);
  g_signal_connect_object (label, "query-tooltip", G_CALLBACK (on_query_tooltip), item,
                           G_CONNECT_SWAPPED);
  gtk_list_item_set_child (item, label);
  kiln_list_item_activate_on_click (item);
}

static void
on_bind (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  const KilnSymbol *symbol = kiln_symbol_item_get_symbol (gtk_list_item_get_item (item));
  GtkWidget *label = gtk_list_item_get_child (item);
  gboolean is_kernel = symbol->kind == KILN_SYMBOL_KERNEL;
  g_autofree char *description =
      g_strdup_printf ("%s, %s", symbol->name, kiln_symbol_get_kind_name (symbol));

  gtk_label_set_text (GTK_LABEL (label), symbol->name);
  gtk_widget_set_css_classes (label, (const char *[]){ is_kernel ? "kernel" : NULL, NULL });

  /* A screen reader reads the list's own row, which has the focus. */
  if (gtk_widget_get_parent (label) != NULL)
    kiln_set_accessible_name (gtk_widget_get_parent (label), description);
}

static void
on_activated (KilnOutlinePanel *self, guint position)
{
  KilnPlace location = kiln_survey_get_location (self->survey, position);

  if (location.path != NULL)
    kiln_navigator_jump (self->navigator, kiln_survey_get_document (self->survey), location);
}

static const char *
explain_emptiness (KilnSurvey *survey)
{
  if (!kiln_survey_is_possible (survey))
    return _ ("Open a file of the program to see its functions.");
  if (kiln_survey_is_waiting (survey))
    return _ ("Reading…");
  return _ ("Write a kernel or a function to see it here.");
}

static void
update (KilnOutlinePanel *self)
{
  gboolean empty = g_list_model_get_n_items (G_LIST_MODEL (self->selection)) == 0;

  gtk_label_set_text (self->empty_label, explain_emptiness (self->survey));
  gtk_stack_set_visible_child_name (self->stack, empty ? "empty" : "list");
  if (gtk_widget_get_focus_child (GTK_WIDGET (self)) == NULL)
    kiln_outline_panel_follow_cursor (self);
}

static gboolean
kiln_outline_panel_grab_focus (GtkWidget *widget)
{
  return gtk_widget_child_focus (GTK_WIDGET (KILN_OUTLINE_PANEL (widget)->list),
                                 GTK_DIR_TAB_FORWARD);
}

static void
kiln_outline_panel_dispose (GObject *object)
{
  KilnOutlinePanel *self = KILN_OUTLINE_PANEL (object);

  g_clear_object (&self->navigator);
  g_clear_object (&self->survey);

  G_OBJECT_CLASS (kiln_outline_panel_parent_class)->dispose (object);
}

static void
kiln_outline_panel_class_init (KilnOutlinePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_outline_panel_dispose;
  widget_class->grab_focus = kiln_outline_panel_grab_focus;
  widget_class->focus = kiln_focus_children;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/assist/kiln-outline-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnOutlinePanel, stack);
  gtk_widget_class_bind_template_child (widget_class, KilnOutlinePanel, empty_label);
  gtk_widget_class_bind_template_child (widget_class, KilnOutlinePanel, list);
  gtk_widget_class_bind_template_child (widget_class, KilnOutlinePanel, selection);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
}

static void
kiln_outline_panel_init (KilnOutlinePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  kiln_list_leave_on_tab (self->list);
}

KilnOutlinePanel *
kiln_outline_panel_new (KilnSurvey *survey, KilnNavigator *navigator)
{
  KilnOutlinePanel *self = g_object_new (KILN_TYPE_OUTLINE_PANEL, NULL);

  self->survey = g_object_ref (survey);
  self->navigator = g_object_ref (navigator);
  gtk_single_selection_set_model (self->selection, kiln_survey_get_outline (survey));
  g_signal_connect_object (survey, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return self;
}

void
kiln_outline_panel_follow_cursor (KilnOutlinePanel *self)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (kiln_survey_get_document (self->survey));
  guint position;

  if (buffer == NULL)
    return;

  position = kiln_survey_find (self->survey, kiln_position_from_cursor (buffer).line);
  if (position == gtk_single_selection_get_selected (self->selection))
    return;

  gtk_single_selection_set_selected (self->selection, position);
  if (position != GTK_INVALID_LIST_POSITION)
    gtk_widget_activate_action (GTK_WIDGET (self->list), "list.scroll-to-item", "u", position);
}
