#include "config.h"

#include "ui/features/debug/kiln-item-chooser.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-name-list.h"
#include "ui/base/kiln-widgets.h"

#define MIB (1U << 20)

struct _KilnItemChooser
{
  GtkPopover parent_instance;

  GtkSpinButton *x;
  GtkSpinButton *y;
  GtkSpinButton *z;
  GtkWidget *y_label;
  GtkWidget *z_label;
  GtkDropDown *step;
  GtkWidget *step_label;
  GtkSpinButton *round;
  GtkWidget *round_label;
  GtkSpinButton *limit;
  GtkCheckButton *earlier;

  KilnDebugger *debugger;
};

G_DEFINE_FINAL_TYPE (KilnItemChooser, kiln_item_chooser, GTK_TYPE_POPOVER)

static GtkSpinButton *
get_coordinate (KilnItemChooser *self, guint dimension)
{
  return dimension == 0 ? self->x : dimension == 1 ? self->y : self->z;
}

/* Returns NULL if the record has changed under the popover. */
static const KilnRunStep *
get_step (KilnItemChooser *self)
{
  const KilnRun *run = self->debugger != NULL ? kiln_debugger_get_run (self->debugger) : NULL;
  guint index = gtk_drop_down_get_selected (self->step);

  return run != NULL && index < run->steps->len ? run->steps->pdata[index] : NULL;
}

static void
show_row (GtkWidget *label, gpointer control, gboolean visible)
{
  gtk_widget_set_visible (label, visible);
  gtk_widget_set_visible (control, visible);
}

/* The sizes of a later round are known only once it has been recorded. */
static void
on_step_selected (KilnItemChooser *self)
{
  const KilnRunStep *step = get_step (self);
  gboolean has_rounds;

  if (step == NULL)
    return;

  has_rounds = step->is_looped && kiln_debugger_get_run (self->debugger)->n_rounds > 1;
  show_row (self->y_label, self->y, step->n_dimensions > 1);
  show_row (self->z_label, self->z, step->n_dimensions > 2);
  show_row (self->round_label, self->round, has_rounds);
  for (guint i = 0; i < step->n_dimensions; i++)
    gtk_spin_button_set_range (get_coordinate (self, i), has_rounds ? 0 : (double) step->offset[i],
                               has_rounds ? G_MAXUINT32
                                          : (double) (step->offset[i] + step->global[i] - 1));
}

static void
list_steps (KilnItemChooser *self, const KilnRun *run, guint number)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  guint selected = 0;

  for (guint i = 0; i < run->steps->len; i++)
    {
      const KilnRunStep *step = run->steps->pdata[i];

      g_ptr_array_add (names,
                       g_strdup_printf ("%u · %s", step->setup->number, step->signature->name));
      if (step->setup->number == number)
        selected = i;
    }
  kiln_drop_down_list_names (self->step, (const char *const *) names->pdata);
  gtk_drop_down_set_selected (self->step, selected);
  show_row (self->step_label, self->step, run->steps->len > 1);
  on_step_selected (self);
}

static void
fill (KilnItemChooser *self)
{
  const KilnRun *run = kiln_debugger_get_run (self->debugger);
  KilnTraceRequest present = kiln_debugger_describe_item (self->debugger);

  list_steps (self, run, present.launch.step);
  for (guint i = 0; i < 3; i++)
    gtk_spin_button_set_value (get_coordinate (self, i), (double) present.item[i]);
  gtk_spin_button_set_range (self->round, 0, MAX (run->n_rounds, 1) - 1);
  gtk_spin_button_set_value (self->round, present.launch.rounds);
  gtk_spin_button_set_value (self->limit, (double) present.limit / MIB);
  gtk_check_button_set_active (self->earlier, present.runs_earlier_groups);
  gtk_widget_grab_focus (GTK_WIDGET (self->x));
  gtk_editable_select_region (GTK_EDITABLE (self->x), 0, -1);
}

static guint64
read_number (GtkSpinButton *field)
{
  gtk_spin_button_update (field);
  return (guint64) gtk_spin_button_get_value (field);
}

static void
go (KilnItemChooser *self)
{
  const KilnRunStep *step = get_step (self);
  KilnTraceRequest request;

  gtk_popover_popdown (GTK_POPOVER (self));
  if (step == NULL)
    return;

  request = kiln_debugger_describe_item (self->debugger);
  if (gtk_widget_get_visible (GTK_WIDGET (self->step)) &&
      step->setup->number != request.launch.step)
    request.launch = (KilnMoment){ 0, step->setup->number };
  if (gtk_widget_get_visible (GTK_WIDGET (self->round)))
    request.launch.rounds = read_number (self->round);
  request.n_coordinates = step->n_dimensions;
  for (guint i = 0; i < 3; i++)
    request.item[i] = i < step->n_dimensions ? read_number (get_coordinate (self, i)) : 0;
  request.limit = read_number (self->limit) * MIB;
  request.runs_earlier_groups = gtk_check_button_get_active (self->earlier);
  kiln_debugger_go_to_item (self->debugger, &request);
}

static void
kiln_item_chooser_dispose (GObject *object)
{
  g_clear_object (&KILN_ITEM_CHOOSER (object)->debugger);

  G_OBJECT_CLASS (kiln_item_chooser_parent_class)->dispose (object);
}

static void
kiln_item_chooser_class_init (KilnItemChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_item_chooser_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/debug/kiln-item-chooser.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnItemChooser, x);
  gtk_widget_class_bind_template_child (widget_class, KilnItemChooser, y);
  gtk_widget_class_bind_template_child (widget_class, KilnItemChooser, z);
  gtk_widget_class_bind_template_child (widget_class, KilnItemChooser, y_label);
  gtk_widget_class_bind_template_child (widget_class, KilnItemChooser, z_label);
  gtk_widget_class_bind_template_child (widget_class, KilnItemChooser, step);
  gtk_widget_class_bind_template_child (widget_class, KilnItemChooser, step_label);
  gtk_widget_class_bind_template_child (widget_class, KilnItemChooser, round);
  gtk_widget_class_bind_template_child (widget_class, KilnItemChooser, round_label);
  gtk_widget_class_bind_template_child (widget_class, KilnItemChooser, limit);
  gtk_widget_class_bind_template_child (widget_class, KilnItemChooser, earlier);
  gtk_widget_class_bind_template_callback (widget_class, fill);
  gtk_widget_class_bind_template_callback (widget_class, go);
  gtk_widget_class_bind_template_callback (widget_class, on_step_selected);
}

/* In GTK 4.8 a spin button has no activation of its own. */
static void
go_on_enter (KilnItemChooser *self, GtkSpinButton *field)
{
  g_signal_connect_object (gtk_editable_get_delegate (GTK_EDITABLE (field)), "activate",
                           G_CALLBACK (go), self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
kiln_item_chooser_init (KilnItemChooser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_spin_button_set_range (self->limit, 1, (double) KILN_MAX_TRACE_LIMIT / MIB);
  kiln_name_inner_buttons (self->step, _ ("Step"));
  for (guint i = 0; i < 3; i++)
    go_on_enter (self, get_coordinate (self, i));
  go_on_enter (self, self->round);
  go_on_enter (self, self->limit);
}

void
kiln_item_chooser_bind (KilnItemChooser *self, KilnDebugger *debugger)
{
  self->debugger = g_object_ref (debugger);
}
