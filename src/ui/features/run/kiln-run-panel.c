#include "config.h"

#include "ui/features/run/kiln-run-panel.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-focus.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/run/kiln-binding-row.h"
#include "ui/features/run/kiln-buffer-dialogs.h"
#include "ui/features/run/kiln-controls.h"
#include "ui/features/run/kiln-launch-fields.h"
#include "ui/features/run/kiln-setup-field.h"
#include "ui/features/run/kiln-step-card.h"
#include "workbench/runs/sequences/kiln-sequence-edits.h"

struct _KilnRunPanel
{
  AdwBin parent_instance;

  GtkWidget *chooser;
  GtkDropDown *choices;
  GtkWidget *menu_button;
  GtkLabel *message;
  GtkWidget *remedy_button;
  GtkWidget *offer_button;
  GtkWidget *fields;
  GtkWidget *buffer_section;
  GtkBox *buffers;
  GtkWidget *shared_heading;
  KilnLaunchFields *launch;
  GtkWidget *step_section;
  GtkWidget *steps_heading;
  GtkBox *steps;
  GtkBox *expectations;
  KilnSetupField *rounds;
  KilnSetupField *loop;
  KilnSetupField *swap;
  KilnSetupField *tolerance;
  KilnSetupField *repeat;
  KilnSetupField *reference;
  KilnSetupField *time_limit;
  KilnSetupField *offset;
  GtkExpander *more;
  GtkWidget *sequence_button;
  GtkCheckButton *follow;

  KilnLauncher *launcher;
  KilnSetupForm *form;
  gboolean is_new;         /* The set-up has not been shown yet. */
  GtkWidget *answer;       /* the control of a dialog, while that is open */
  gboolean awaits_choices; /* The focus is to go to them once they are there. */
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (KilnRunPanel, kiln_run_panel, ADW_TYPE_BIN)

static void
on_choice_selected (KilnRunPanel *self)
{
  GtkStringObject *item = gtk_drop_down_get_selected_item (self->choices);
  g_autofree char *choice = item != NULL ? g_strdup (gtk_string_object_get_string (item)) : NULL;

  if (!self->updating && choice != NULL)
    kiln_setup_form_choose (self->form, choice);
}

static void
apply_remedy (KilnRunPanel *self)
{
  kiln_setup_form_apply_remedy (self->form);
}

static void
take_offer (KilnRunPanel *self)
{
  kiln_setup_form_choose_kernel (self->form, kiln_setup_form_get_offered_kernel (self->form));
}

static void
show_buffers (KilnRunPanel *self, const KilnSetup *setup)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; i < setup->buffers->len; i++)
    g_ptr_array_add (names, ((KilnBinding *) setup->buffers->pdata[i])->name);
  kiln_binding_rows_show (self->buffers, self->form, KILN_BINDING_BUFFER, KILN_WHOLE_RUN, names);
}

/* What all steps share is shown if there is any, and stays while the user retypes it. */
static void
show_launch (KilnRunPanel *self, const KilnSetup *setup)
{
  gboolean has_steps = setup->steps->len > 0;
  gboolean shares = setup->global != NULL || setup->local != NULL || setup->arguments->len > 0 ||
                    (!self->is_new && gtk_widget_get_visible (self->shared_heading));

  gtk_widget_set_visible (self->shared_heading, has_steps && shares);
  gtk_widget_set_visible (GTK_WIDGET (self->launch), !has_steps || shares);
  gtk_widget_set_visible (self->steps_heading, has_steps);
  kiln_launch_fields_show (self->launch, self->form, KILN_WHOLE_RUN);
  kiln_step_cards_show (self->steps, self->form);
}

/* The fields of a sequence stay while the user retypes the only one that makes it a sequence. */
static void
show_fields (KilnRunPanel *self, const KilnSetup *setup)
{
  KilnSetupField *const texts[] = { self->rounds,     self->loop,   self->swap,
                                    self->tolerance,  self->repeat, self->reference,
                                    self->time_limit, self->offset };
  g_autoptr (GPtrArray) outputs = kiln_setup_form_list_outputs (self->form);
  gboolean is_sequence =
      kiln_sequence_is_begun (setup) || gtk_widget_get_focus_child (self->step_section) != NULL;

  show_buffers (self, setup);
  show_launch (self, setup);
  kiln_binding_rows_show (self->expectations, self->form, KILN_BINDING_EXPECTATION, KILN_WHOLE_RUN,
                          outputs);
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    kiln_setup_field_show (texts[i], self->form, KILN_WHOLE_RUN);

  gtk_widget_set_visible (self->buffer_section, is_sequence);
  gtk_widget_set_visible (self->step_section, is_sequence);
  gtk_widget_set_visible (self->sequence_button, !is_sequence);
  if (self->is_new)
    gtk_expander_set_expanded (self->more, setup->reference != NULL || setup->time_limit != NULL ||
                                               setup->offset != NULL);
  self->is_new = FALSE;
}

static gboolean
has_fields (KilnRunPanel *self)
{
  const KilnSetup *setup = kiln_setup_form_get_setup (self->form);

  return setup != NULL &&
         (setup->steps->len > 0 || kiln_setup_form_get_signature (self->form) != NULL);
}

/* A form that is on show stays, without a word, while the user types through a broken build. */
static void
update_message (KilnRunPanel *self)
{
  const char *message = kiln_setup_form_get_error (self->form);

  if (message == NULL && (!has_fields (self) || kiln_setup_form_lacks_signatures (self->form)))
    {
      message = kiln_launcher_get_obstacle (self->launcher);
      if (message == NULL)
        message = _ ("The kernels appear here once the program has been built.");
    }
  kiln_label_show_text (self->message, message);
}

static void
update_offers (KilnRunPanel *self)
{
  const char *remedy = kiln_setup_form_get_remedy (self->form);
  const char *kernel = remedy == NULL ? kiln_setup_form_get_offered_kernel (self->form) : NULL;
  /* Translators: a button; %s is the kernel that the cursor is in */
  g_autofree char *offer = kernel != NULL ? g_strdup_printf (_ ("Switch to “%s”"), kernel) : NULL;

  kiln_button_show_offer (self->remedy_button, remedy);
  kiln_button_show_offer (self->offer_button, offer);
}

static void
update_actions (KilnRunPanel *self, const KilnSetup *setup)
{
  GtkWidget *widget = GTK_WIDGET (self);
  g_auto (GStrv) kernels = kiln_setup_form_dup_kernels (self->form, KILN_WHOLE_RUN);
  gboolean is_stored = setup != NULL && kiln_setup_form_is_stored (self->form);
  gboolean is_sequence = setup != NULL && kiln_sequence_is_begun (setup);

  gtk_widget_action_set_enabled (widget, "setup.remove", is_stored);
  gtk_widget_action_set_enabled (widget, "setup.rename", is_stored);
  gtk_widget_action_set_enabled (widget, "setup.give",
                                 is_stored && kernels[0] != NULL && setup->steps->len == 0);
  gtk_widget_action_set_enabled (widget, "setup.begin-sequence", has_fields (self) && !is_sequence);
  gtk_widget_action_set_enabled (widget, "setup.end-sequence",
                                 is_sequence && setup->steps->len <= 1);
}

static void
update (KilnRunPanel *self)
{
  const KilnSetup *setup = kiln_setup_form_get_setup (self->form);

  self->updating = TRUE;
  kiln_drop_down_show_choice (self->choices, kiln_setup_form_get_choices (self->form),
                              setup != NULL ? setup->name : NULL);
  self->updating = FALSE;

  if (setup != NULL && has_fields (self))
    show_fields (self, setup);
  gtk_widget_set_visible (self->chooser, setup != NULL);
  gtk_widget_set_visible (self->fields, has_fields (self));
  update_actions (self, setup);
  update_message (self);
  update_offers (self);

  if (self->awaits_choices && setup != NULL && gtk_widget_is_focus (GTK_WIDGET (self->follow)))
    gtk_widget_grab_focus (GTK_WIDGET (self->choices));
  self->awaits_choices &= setup == NULL;
}

static void
on_switched (KilnRunPanel *self)
{
  self->is_new = TRUE;
  kiln_box_remove_all (self->steps);
}

static void
begin_sequence (GtkWidget *widget, const char *action, GVariant *parameter)
{
  KilnRunPanel *self = KILN_RUN_PANEL (widget);

  kiln_setup_form_begin_sequence (self->form);
  gtk_widget_child_focus (self->buffer_section, GTK_DIR_TAB_FORWARD);
}

static void
end_sequence (GtkWidget *widget, const char *action, GVariant *parameter)
{
  KilnRunPanel *self = KILN_RUN_PANEL (widget);
  g_autoptr (KilnSetup) setup = kiln_setup_copy (kiln_setup_form_get_setup (self->form));

  gtk_widget_grab_focus (GTK_WIDGET (self->choices));
  kiln_sequence_end (setup);
  kiln_setup_form_edit (self->form, setup);
}

static void
add_step (GtkWidget *widget, const char *action, GVariant *parameter)
{
  KilnRunPanel *self = KILN_RUN_PANEL (widget);
  GtkWidget *card;

  kiln_setup_form_add_step (self->form);
  card = gtk_widget_get_last_child (GTK_WIDGET (self->steps));
  if (card != NULL)
    kiln_step_card_open (KILN_STEP_CARD (card));
}

static void
add_buffer (GtkWidget *widget, const char *action, GVariant *parameter)
{
  kiln_ask_for_buffer_name (widget, KILN_RUN_PANEL (widget)->form, NULL);
}

static void
on_named (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnRunPanel) self = user_data;
  g_autoptr (GtkWidget) entry = g_steal_pointer (&self->answer);
  g_autoptr (GError) error = NULL;
  const char *response = kiln_ask_finish (result),
             *name = gtk_editable_get_text (GTK_EDITABLE (entry));
  const KilnSetup *setup = kiln_setup_form_get_setup (self->form);

  if (setup == NULL)
    return;
  if (g_str_equal (response, "copy") && !kiln_setup_form_duplicate (self->form, name, &error))
    kiln_show_error (GTK_WIDGET (self), _ ("Could Not Copy the Set-up"), error->message);
  if (g_str_equal (response, "rename") && !g_str_equal (name, setup->name) &&
      !kiln_setup_form_rename (self->form, name, &error))
    kiln_show_error (GTK_WIDGET (self), _ ("Could Not Rename the Set-up"), error->message);
}

static void
rename_setup (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const KilnResponse responses[] = { { "rename", _ ("_Rename"), ADW_RESPONSE_SUGGESTED },
                                     { NULL } };
  KilnRunPanel *self = KILN_RUN_PANEL (widget);

  self->answer = kiln_create_name_entry (kiln_setup_form_get_setup (self->form)->name);
  kiln_ask_async (widget, _ ("Rename Set-up"),
                  _ ("The command line asks for a set-up by this name."), self->answer, responses,
                  on_named, g_object_ref (self));
}

static void
duplicate (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const KilnResponse responses[] = { { "copy", _ ("C_opy"), ADW_RESPONSE_SUGGESTED }, { NULL } };
  GtkWidget *entry = kiln_create_name_entry (NULL);

  KILN_RUN_PANEL (widget)->answer = entry;
  kiln_ask_async (widget, _ ("Copy Set-up"),
                  _ ("A kernel can have several set-ups, such as a small one to check and a large "
                     "one to time."),
                  entry, responses, on_named, g_object_ref (widget));
}

static void
on_kernel_chosen (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnRunPanel) self = user_data;
  g_autoptr (GtkWidget) kernels = g_steal_pointer (&self->answer);
  GtkStringObject *kernel = gtk_drop_down_get_selected_item (GTK_DROP_DOWN (kernels));

  if (g_str_equal (kiln_ask_finish (result), "give") && kernel != NULL &&
      kiln_setup_form_is_stored (self->form))
    kiln_setup_form_give_to_kernel (self->form, gtk_string_object_get_string (kernel));
}

static void
give_to_kernel (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const KilnResponse responses[] = { { "give", _ ("C_hange"), ADW_RESPONSE_SUGGESTED }, { NULL } };
  KilnRunPanel *self = KILN_RUN_PANEL (widget);
  g_auto (GStrv) kernels = kiln_setup_form_dup_kernels (self->form, KILN_WHOLE_RUN);
  const char *kernel = kiln_setup_form_get_setup (self->form)->kernel;

  self->answer = g_object_ref_sink (gtk_drop_down_new (NULL, NULL));
  kiln_drop_down_show_choice (
      GTK_DROP_DOWN (self->answer), (const char *const *) kernels,
      kernel != NULL && g_strv_contains ((const char *const *) kernels, kernel) ? kernel
                                                                                : kernels[0]);
  kiln_set_accessible_name (self->answer, _ ("Kernel"));
  kiln_name_inner_buttons (self->answer, _ ("Kernel"));
  kiln_ask_async (widget, _ ("Change the Set-up’s Kernel"),
                  _ ("The set-up keeps its sizes, arguments and expectations."), self->answer,
                  responses, on_kernel_chosen, g_object_ref (self));
}

static void
on_removal_confirmed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnRunPanel) self = user_data;

  if (g_str_equal (kiln_ask_finish (result), "remove") && kiln_setup_form_is_stored (self->form))
    kiln_setup_form_remove (self->form);
}

static void
remove_setup (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const KilnResponse responses[] = { { "remove", _ ("_Remove"), ADW_RESPONSE_DESTRUCTIVE },
                                     { NULL } };
  g_autofree char *body =
      g_strdup_printf (_ ("The sizes, arguments and expectations of “%s” will be lost."),
                       kiln_setup_form_get_setup (KILN_RUN_PANEL (widget)->form)->name);

  kiln_ask_async (widget, _ ("Remove Set-up?"), body, NULL, responses, on_removal_confirmed,
                  g_object_ref (widget));
}

static void
on_mapped_changed (KilnRunPanel *self)
{
  kiln_launcher_set_watched (self->launcher, gtk_widget_get_mapped (GTK_WIDGET (self)));
}

/* The kernels are read only once the panel is on show, so they come a moment after it. */
static gboolean
kiln_run_panel_grab_focus (GtkWidget *widget)
{
  KilnRunPanel *self = KILN_RUN_PANEL (widget);

  self->awaits_choices = !gtk_widget_get_visible (self->chooser);
  return gtk_widget_grab_focus (self->awaits_choices ? GTK_WIDGET (self->follow)
                                                     : GTK_WIDGET (self->choices));
}

static void
kiln_run_panel_finalize (GObject *object)
{
  KilnRunPanel *self = KILN_RUN_PANEL (object);

  g_object_unref (self->launcher);

  G_OBJECT_CLASS (kiln_run_panel_parent_class)->finalize (object);
}

static void
kiln_run_panel_class_init (KilnRunPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_run_panel_finalize;
  widget_class->grab_focus = kiln_run_panel_grab_focus;
  widget_class->focus = kiln_focus_children;

  gtk_widget_class_install_action (widget_class, "setup.duplicate", NULL, duplicate);
  gtk_widget_class_install_action (widget_class, "setup.give", NULL, give_to_kernel);
  gtk_widget_class_install_action (widget_class, "setup.remove", NULL, remove_setup);
  gtk_widget_class_install_action (widget_class, "setup.rename", NULL, rename_setup);
  gtk_widget_class_install_action (widget_class, "setup.begin-sequence", NULL, begin_sequence);
  gtk_widget_class_install_action (widget_class, "setup.end-sequence", NULL, end_sequence);
  gtk_widget_class_install_action (widget_class, "setup.add-step", NULL, add_step);
  gtk_widget_class_install_action (widget_class, "setup.add-buffer", NULL, add_buffer);

  g_type_ensure (KILN_TYPE_LAUNCH_FIELDS);
  g_type_ensure (KILN_TYPE_SETUP_FIELD);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/run/kiln-run-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, chooser);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, choices);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, menu_button);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, message);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, remedy_button);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, offer_button);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, fields);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, buffer_section);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, buffers);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, shared_heading);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, launch);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, step_section);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, steps_heading);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, steps);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, expectations);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, rounds);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, loop);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, swap);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, tolerance);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, repeat);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, reference);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, time_limit);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, offset);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, more);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, sequence_button);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, follow);
  gtk_widget_class_bind_template_callback (widget_class, apply_remedy);
  gtk_widget_class_bind_template_callback (widget_class, take_offer);
  gtk_widget_class_bind_template_callback (widget_class, on_choice_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_mapped_changed);
}

static void
kiln_run_panel_init (KilnRunPanel *self)
{
  self->is_new = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  kiln_name_inner_buttons (self->choices, _ ("Kernel or Set-up"));
  kiln_name_inner_buttons (self->menu_button, _ ("Set-up Menu"));
}

GtkWidget *
kiln_run_panel_new (KilnLauncher *launcher)
{
  KilnRunPanel *self = g_object_new (KILN_TYPE_RUN_PANEL, NULL);

  self->launcher = g_object_ref (launcher);
  self->form = kiln_launcher_get_form (launcher);
  g_object_bind_property (launcher, "follows", self->follow, "active",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  g_signal_connect_object (self->form, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->form, "switched", G_CALLBACK (on_switched), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (launcher, "notify::obstacle", G_CALLBACK (update_message), self,
                           G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}
