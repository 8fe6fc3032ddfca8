#include "config.h"

#include "ui/features/run/kiln-step-card.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/run/kiln-controls.h"
#include "ui/features/run/kiln-launch-fields.h"
#include "workbench/runs/sequences/kiln-sequence-edits.h"
#include "workbench/runs/sequences/kiln-setup-programs.h"

/* A longer sequence starts folded, so that it can be taken in at a glance. */
#define MAX_UNFOLDED 2

struct _KilnStepCard
{
  GtkBox parent_instance;

  GtkExpander *expander;
  GtkLabel *number;
  GtkDropDown *kernels;
  GtkWidget *menu_button;
  GtkLabel *message;
  GtkDropDown *programs;
  KilnLaunchFields *fields;

  KilnSetupForm *form;
  guint index;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (KilnStepCard, kiln_step_card, GTK_TYPE_BOX)

static void
on_selected (KilnStepCard *self, GParamSpec *pspec, GtkDropDown *drop_down)
{
  GtkStringObject *item = gtk_drop_down_get_selected_item (drop_down);
  g_autofree char *name = item != NULL ? g_strdup (gtk_string_object_get_string (item)) : NULL;

  if (self->updating || name == NULL)
    return;
  if (drop_down == self->kernels)
    kiln_setup_form_set_step_kernel (self->form, self->index, name);
  else
    kiln_setup_form_set_step_program (self->form, self->index, name);
}

static void
edit (KilnStepCard *self, void (*change) (KilnSetup *, guint), guint index)
{
  g_autoptr (KilnSetup) setup = kiln_setup_copy (kiln_setup_form_get_setup (self->form));

  change (setup, index);
  kiln_setup_form_edit (self->form, setup);
}

/* The card goes with its step, and so keeps the focus and its folding. */
static void
move (GtkWidget *widget, const char *action, GVariant *parameter)
{
  KilnStepCard *self = KILN_STEP_CARD (widget);
  GtkWidget *upper =
      g_str_equal (action, "step.move-up") ? gtk_widget_get_prev_sibling (widget) : widget;

  gtk_box_reorder_child_after (GTK_BOX (gtk_widget_get_parent (widget)), upper,
                               gtk_widget_get_next_sibling (upper));
  edit (self, kiln_sequence_exchange_steps, KILN_STEP_CARD (upper)->index);
}

static KilnStepCard *
card_new (KilnSetupForm *form, gboolean is_unfolded)
{
  KilnStepCard *self = g_object_new (KILN_TYPE_STEP_CARD, NULL);

  self->form = g_object_ref (form);
  gtk_expander_set_expanded (self->expander, is_unfolded);
  return self;
}

static void
copy (GtkWidget *widget, const char *action, GVariant *parameter)
{
  KilnStepCard *self = KILN_STEP_CARD (widget), *twin = card_new (self->form, TRUE);

  gtk_box_insert_child_after (GTK_BOX (gtk_widget_get_parent (widget)), GTK_WIDGET (twin), widget);
  edit (self, kiln_sequence_copy_step, self->index);
}

static void
on_removal_confirmed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnStepCard) self = user_data;
  GtkWidget *box = gtk_widget_get_parent (GTK_WIDGET (self));

  if (!g_str_equal (kiln_ask_finish (result), "remove") || box == NULL)
    return;

  gtk_box_remove (GTK_BOX (box), GTK_WIDGET (self));
  edit (self, kiln_sequence_remove_step, self->index);
  gtk_widget_child_focus (box, GTK_DIR_TAB_FORWARD);
}

static void
remove_step (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const KilnResponse responses[] = { { "remove", _ ("_Remove"), ADW_RESPONSE_DESTRUCTIVE },
                                     { NULL } };

  kiln_ask_async (widget, _ ("Remove Step?"), _ ("Its sizes and arguments will be lost."), NULL,
                  responses, on_removal_confirmed, g_object_ref (widget));
}

static void
kiln_step_card_finalize (GObject *object)
{
  g_object_unref (KILN_STEP_CARD (object)->form);

  G_OBJECT_CLASS (kiln_step_card_parent_class)->finalize (object);
}

static void
kiln_step_card_class_init (KilnStepCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_step_card_finalize;

  gtk_widget_class_install_action (widget_class, "step.move-up", NULL, move);
  gtk_widget_class_install_action (widget_class, "step.move-down", NULL, move);
  gtk_widget_class_install_action (widget_class, "step.copy", NULL, copy);
  gtk_widget_class_install_action (widget_class, "step.remove", NULL, remove_step);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Up, GDK_ALT_MASK, "step.move-up",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Down, GDK_ALT_MASK, "step.move-down",
                                       NULL);

  g_type_ensure (KILN_TYPE_LAUNCH_FIELDS);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/run/kiln-step-card.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnStepCard, expander);
  gtk_widget_class_bind_template_child (widget_class, KilnStepCard, number);
  gtk_widget_class_bind_template_child (widget_class, KilnStepCard, kernels);
  gtk_widget_class_bind_template_child (widget_class, KilnStepCard, menu_button);
  gtk_widget_class_bind_template_child (widget_class, KilnStepCard, message);
  gtk_widget_class_bind_template_child (widget_class, KilnStepCard, programs);
  gtk_widget_class_bind_template_child (widget_class, KilnStepCard, fields);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
}

static void
kiln_step_card_init (KilnStepCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
name_control (gpointer control, char *name)
{
  kiln_set_accessible_name (control, name);
  kiln_name_inner_buttons (control, name);
  g_free (name);
}

static void
show_number (KilnStepCard *self, guint number)
{
  g_autofree char *text = g_strdup_printf ("%u", number);

  if (g_str_equal (text, gtk_label_get_text (self->number)))
    return;

  gtk_label_set_text (self->number, text);
  name_control (self->expander, g_strdup_printf (_ ("Step %u"), number));
  name_control (self->kernels, g_strdup_printf (_ ("Kernel of Step %u"), number));
  name_control (self->programs, g_strdup_printf (_ ("Program of Step %u"), number));
  name_control (self->menu_button, g_strdup_printf (_ ("Menu of Step %u"), number));
}

static void
card_show (KilnStepCard *self, guint index)
{
  const KilnSetup *setup = kiln_setup_form_get_setup (self->form),
                  *step = kiln_setup_get_step (setup, index);
  g_auto (GStrv) kernels = kiln_setup_form_dup_kernels (self->form, index);
  g_auto (GStrv) programs =
      kiln_program_dup_sibling_names (kiln_setup_form_get_program (self->form));
  g_autoptr (GError) error = NULL;
  const KilnSignature *signature = kiln_setup_form_find_signature (self->form, index, &error);
  const char *kernel = step->kernel != NULL ? step->kernel : setup->kernel;

  self->index = index;
  show_number (self, step->number);

  self->updating = TRUE;
  kiln_drop_down_show_choice (self->kernels, (const char *const *) kernels,
                              signature != NULL ? signature->name : kernel);
  kiln_drop_down_show_choice (self->programs, (const char *const *) programs,
                              kiln_setup_form_get_program_name (self->form, index));
  self->updating = FALSE;

  gtk_widget_set_visible (GTK_WIDGET (self->programs), programs[0] != NULL);
  kiln_label_show_text (self->message, error != NULL ? error->message : NULL);
  kiln_launch_fields_show (self->fields, self->form, index);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "step.move-up", index > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "step.move-down",
                                 index + 1 < setup->steps->len);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "step.remove", setup->steps->len > 1);
}

void
kiln_step_cards_show (GtkBox *box, KilnSetupForm *form)
{
  guint n_steps = kiln_setup_form_get_setup (form)->steps->len;
  GtkWidget *card = gtk_widget_get_first_child (GTK_WIDGET (box));

  for (guint i = 0; i < n_steps; i++, card = gtk_widget_get_next_sibling (card))
    {
      if (card == NULL)
        gtk_box_append (box, card = GTK_WIDGET (card_new (form, n_steps <= MAX_UNFOLDED)));
      card_show (KILN_STEP_CARD (card), i);
    }
  while (card != NULL)
    {
      GtkWidget *next = gtk_widget_get_next_sibling (card);

      gtk_box_remove (box, card);
      card = next;
    }
  gtk_widget_set_visible (GTK_WIDGET (box), n_steps > 0);
}

void
kiln_step_card_open (KilnStepCard *self)
{
  gtk_expander_set_expanded (self->expander, TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->kernels));
}
