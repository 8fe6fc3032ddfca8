#include "config.h"

#include "ui/features/run/kiln-run-panel.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-name-list.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/run/kiln-binding-row.h"
#include "ui/features/run/kiln-offer.h"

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
  GtkEditable *global;
  GtkEditable *local;
  GtkWidget *arguments_heading;
  GtkBox *arguments;
  GtkWidget *expectations_heading;
  GtkBox *expectations;
  GtkEditable *tolerance;
  GtkEditable *repeat;
  GtkCheckButton *follow;

  KilnLauncher *launcher;
  KilnSetupForm *form;
  GStrv listed;      /* the drop-down's items */
  char *outline;     /* of the signature that the rows were made for */
  GtkWidget *answer; /* the control of a dialog, while that is open */
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (KilnRunPanel, kiln_run_panel, ADW_TYPE_BIN)

static void
on_choice_selected (KilnRunPanel *self)
{
  guint selected = gtk_drop_down_get_selected (self->choices);

  if (!self->updating && selected != GTK_INVALID_LIST_POSITION)
    kiln_setup_form_choose (self->form, self->listed[selected]);
}

static void
on_field_changed (KilnRunPanel *self)
{
  const char *repeat = gtk_editable_get_text (self->repeat);
  g_autoptr (KilnSetup) setup = NULL;
  guint64 count = 0;

  if (self->updating)
    return;

  if (*repeat == '\0' || g_ascii_string_to_unsigned (repeat, 10, 1, G_MAXINT, &count, NULL))
    gtk_widget_remove_css_class (GTK_WIDGET (self->repeat), "error");
  else
    gtk_widget_add_css_class (GTK_WIDGET (self->repeat), "error");

  setup = kiln_setup_copy (kiln_setup_form_get_setup (self->form));
  kiln_setup_set_text (&setup->global, gtk_editable_get_text (self->global));
  kiln_setup_set_text (&setup->local, gtk_editable_get_text (self->local));
  kiln_setup_set_text (&setup->tolerance, gtk_editable_get_text (self->tolerance));
  setup->repeat = count;
  kiln_setup_form_edit (self->form, setup);
}

static void
on_field_activated (KilnRunPanel *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.run", NULL);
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
list_choices (KilnRunPanel *self, const KilnSetup *setup)
{
  const char *const *choices = kiln_setup_form_get_choices (self->form);

  if (self->listed == NULL || !g_strv_equal (choices, (const char *const *) self->listed))
    {
      g_strfreev (self->listed);
      self->listed = g_strdupv ((GStrv) choices);
      kiln_drop_down_list_names (self->choices, choices);
    }
  for (guint i = 0; choices[i] != NULL; i++)
    if (g_str_equal (choices[i], setup->name))
      gtk_drop_down_set_selected (self->choices, i);
}

static char *
dup_outline (const KilnSignature *signature)
{
  GString *outline = g_string_new (signature->name);

  for (guint i = 0; i < signature->n_parameters; i++)
    {
      const KilnParameter *parameter = &signature->parameters[i];
      g_autofree char *type = kiln_parameter_describe_type (parameter);

      g_string_append_printf (outline, ",%s %s %d", type, parameter->name, parameter->is_raw);
    }
  return g_string_free (outline, FALSE);
}

static gboolean
is_output (const KilnParameter *parameter)
{
  return kiln_parameter_is_memory (parameter) && !parameter->is_read_only;
}

static void
fill_form (KilnRunPanel *self, const KilnSetup *setup, const KilnSignature *signature)
{
  g_autofree char *repeat = setup->repeat > 0 ? g_strdup_printf ("%u", setup->repeat) : NULL;

  gtk_editable_set_text (self->global, setup->global != NULL ? setup->global : "");
  gtk_editable_set_text (self->local, setup->local != NULL ? setup->local : "");
  gtk_editable_set_text (self->repeat, repeat != NULL ? repeat : "");
  gtk_widget_remove_css_class (GTK_WIDGET (self->repeat), "error");

  kiln_box_remove_all (self->arguments);
  kiln_box_remove_all (self->expectations);
  for (guint i = 0; i < signature->n_parameters; i++)
    {
      const KilnParameter *parameter = &signature->parameters[i];

      gtk_box_append (self->arguments, kiln_binding_row_new (self->form, parameter->name, FALSE));
      if (is_output (parameter) || kiln_bindings_find (setup->expectations, parameter->name, i))
        gtk_box_append (self->expectations,
                        kiln_binding_row_new (self->form, parameter->name, TRUE));
    }

  /* Dropping these unseen could turn a wrong result into a right one. */
  for (guint i = 0; i < setup->expectations->len; i++)
    {
      const KilnBinding *expectation = g_ptr_array_index (setup->expectations, i);

      if (!kiln_signature_find (signature, expectation->name, &(guint){ 0 }, NULL))
        gtk_box_append (self->expectations,
                        kiln_binding_row_new (self->form, expectation->name, TRUE));
    }
}

/* The Output page can change it too. What the user is typing stays as it is, spaces and all. */
static void
show_tolerance (KilnRunPanel *self, const KilnSetup *setup)
{
  g_autofree char *typed = NULL;

  kiln_setup_set_text (&typed, gtk_editable_get_text (self->tolerance));
  if (g_strcmp0 (typed, setup->tolerance) != 0)
    gtk_editable_set_text (self->tolerance, setup->tolerance != NULL ? setup->tolerance : "");
}

static void
show_row_defaults (GtkBox *rows, GtkWidget *heading, const KilnSetup *completed)
{
  GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (rows));

  gtk_widget_set_visible (heading, row != NULL);
  for (; row != NULL; row = gtk_widget_get_next_sibling (row))
    kiln_binding_row_show_default (KILN_BINDING_ROW (row), completed);
}

static void
show_defaults (KilnRunPanel *self)
{
  g_autoptr (KilnSetup) completed = kiln_setup_form_dup_completed (self->form);

  gtk_entry_set_placeholder_text (GTK_ENTRY (self->global), completed->global);
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->local),
                                  completed->local != NULL ? completed->local : _ ("Automatic"));
  show_row_defaults (self->arguments, self->arguments_heading, completed);
  show_row_defaults (self->expectations, self->expectations_heading, completed);
}

/* A form that is on show stays, without a word, while the user types through a broken build. */
static void
update_message (KilnRunPanel *self)
{
  const char *message = kiln_setup_form_get_error (self->form);

  if (message == NULL && kiln_setup_form_get_signature (self->form) == NULL)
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
update (KilnRunPanel *self)
{
  const KilnSetup *setup = kiln_setup_form_get_setup (self->form);
  const KilnSignature *signature = kiln_setup_form_get_signature (self->form);
  g_auto (GStrv) kernels = kiln_setup_form_dup_kernels (self->form);
  g_autofree char *old_outline = g_steal_pointer (&self->outline);

  self->updating = TRUE;
  list_choices (self, setup);
  if (signature != NULL)
    {
      /* New rows would take the focus from the user's typing. */
      self->outline = dup_outline (signature);
      if (g_strcmp0 (self->outline, old_outline) != 0)
        fill_form (self, setup, signature);
      show_tolerance (self, setup);
      show_defaults (self);
    }
  self->updating = FALSE;

  gtk_widget_set_visible (self->chooser, setup != NULL);
  gtk_widget_set_visible (self->fields, signature != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "setup.remove",
                                 kiln_setup_form_is_stored (self->form));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "setup.give",
                                 kiln_setup_form_is_stored (self->form) && kernels[0] != NULL);
  update_message (self);
  update_offers (self);
}

static void
on_switched (KilnRunPanel *self)
{
  g_clear_pointer (&self->outline, g_free);
}

static void
on_named (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnRunPanel) self = user_data;
  g_autoptr (GtkWidget) entry = g_steal_pointer (&self->answer);
  g_autoptr (GError) error = NULL;

  if (g_str_equal (kiln_ask_finish (result), "copy") && kiln_setup_form_get_setup (self->form) &&
      !kiln_setup_form_duplicate (self->form, gtk_editable_get_text (GTK_EDITABLE (entry)), &error))
    kiln_show_error (GTK_WIDGET (self), _ ("Could Not Copy the Set-up"), error->message);
}

static void
duplicate (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const KilnResponse responses[] = { { "copy", _ ("C_opy"), ADW_RESPONSE_SUGGESTED }, { NULL } };
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Name"),
                                   "activates-default", TRUE, NULL);

  KILN_RUN_PANEL (widget)->answer = g_object_ref (entry);
  kiln_set_accessible_name (entry, _ ("Name"));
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
  g_auto (GStrv) kernels = kiln_setup_form_dup_kernels (self->form);

  self->answer = g_object_ref_sink (gtk_drop_down_new (NULL, NULL));
  kiln_drop_down_list_names (GTK_DROP_DOWN (self->answer), (const char *const *) kernels);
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

static void
kiln_run_panel_finalize (GObject *object)
{
  KilnRunPanel *self = KILN_RUN_PANEL (object);

  g_object_unref (self->launcher);
  g_strfreev (self->listed);
  g_free (self->outline);

  G_OBJECT_CLASS (kiln_run_panel_parent_class)->finalize (object);
}

static void
kiln_run_panel_class_init (KilnRunPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_run_panel_finalize;

  gtk_widget_class_install_action (widget_class, "setup.duplicate", NULL, duplicate);
  gtk_widget_class_install_action (widget_class, "setup.give", NULL, give_to_kernel);
  gtk_widget_class_install_action (widget_class, "setup.remove", NULL, remove_setup);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/run/kiln-run-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, chooser);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, choices);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, menu_button);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, message);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, remedy_button);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, offer_button);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, fields);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, global);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, local);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, arguments_heading);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, arguments);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, expectations_heading);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, expectations);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, tolerance);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, repeat);
  gtk_widget_class_bind_template_child (widget_class, KilnRunPanel, follow);
  gtk_widget_class_bind_template_callback (widget_class, apply_remedy);
  gtk_widget_class_bind_template_callback (widget_class, take_offer);
  gtk_widget_class_bind_template_callback (widget_class, on_choice_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_field_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_field_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_mapped_changed);
}

static void
kiln_run_panel_init (KilnRunPanel *self)
{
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
