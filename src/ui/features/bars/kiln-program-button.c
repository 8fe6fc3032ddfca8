#include "config.h"

#include "ui/features/bars/kiln-program-button.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-focus.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/bars/kiln-program-finder.h"

#define MAX_PROGRAMS_IN_MENU 8

struct _KilnProgramButton
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkMenuButton *button;
  GtkLabel *title;
  GtkLabel *subtitle;
  GMenu *programs_menu;
  GMenu *profiles_menu;

  KilnProgramList *programs;
  KilnOverview *overview;
  GSignalGroup *standing_signals;
  gboolean is_menu_short; /* The menu has only the active program, and a way to the others. */
  GActionMap *actions;
  GtkEditable *name_entry;
  GtkWidget *finder; /* made when it is first wanted */
};

G_DEFINE_FINAL_TYPE (KilnProgramButton, kiln_program_button, ADW_TYPE_BIN)

static KilnProgram *
get_program (KilnProgramButton *self)
{
  return kiln_program_list_get_active (self->programs);
}

static void
set_state (KilnProgramButton *self, const char *action, GVariant *state)
{
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, action)),
                             state);
}

static void
list_programs (KilnProgramButton *self)
{
  g_autoptr (GListModel) programs = kiln_program_list_dup_all (self->programs);
  guint n_programs = g_list_model_get_n_items (programs);

  self->is_menu_short = n_programs > MAX_PROGRAMS_IN_MENU;
  g_menu_remove_all (self->programs_menu);
  for (guint i = 0; i < n_programs; i++)
    {
      g_autoptr (KilnProgram) program = g_list_model_get_item (programs, i);
      g_autofree char *label = NULL;

      if (program == get_program (self))
        set_state (self, "activate", g_variant_new_uint32 (i));
      else if (self->is_menu_short)
        continue;

      label = kiln_program_dup_label (program);
      kiln_menu_append_text (self->programs_menu, label, "program.activate",
                             g_variant_new_uint32 (i));
    }
  if (self->is_menu_short)
    g_menu_append (self->programs_menu, _ ("_Find Another Program…"), "program.find");
}

static void
on_programs_changed (KilnProgramButton *self, guint position, guint removed)
{
  if (removed > 0 || !self->is_menu_short)
    list_programs (self);
}

static void
list_profiles (KilnProgramButton *self)
{
  KilnProject *project =
      get_program (self) != NULL ? kiln_program_get_project (get_program (self)) : NULL;
  g_auto (GStrv) names = project != NULL ? kiln_project_dup_profiles (project) : NULL;
  g_autofree char *usual = project != NULL ? kiln_project_dup_default_profile (project) : NULL;

  g_menu_remove_all (self->profiles_menu);
  kiln_action_map_enable (self->actions, "make-default",
                          usual != NULL &&
                              !g_str_equal (usual, kiln_program_get_profile (get_program (self))));
  kiln_action_map_enable (self->actions, "add-profile", names != NULL);
  kiln_action_map_enable (self->actions, "remove-profile",
                          names != NULL && g_strv_length (names) > 1);
  if (names == NULL)
    return;

  for (guint i = 0; names[i] != NULL; i++)
    kiln_menu_append_text (self->profiles_menu, names[i], "program.profile",
                           g_variant_new_string (names[i]));

  set_state (self, "profile", g_variant_new_string (kiln_program_get_profile (get_program (self))));
}

/* One program of many has a line to itself, so that its project and profile do not crowd it out. */
static void
show_program (KilnProgramButton *self, KilnProgram *program)
{
  KilnProgramStanding *standing = kiln_overview_get_active (self->overview);
  const char *name = standing != NULL ? kiln_program_standing_get_name (standing) : NULL;
  gboolean has_project = kiln_program_get_project (program) != NULL;
  gboolean is_one_of_many = name != NULL && has_project;
  g_autofree char *title = kiln_program_dup_title (program);
  g_autoptr (GString) owner = g_string_new (name != NULL && !has_project ? name : title);

  if (kiln_open_project_is_modified (kiln_program_get_owner (program)))
    g_string_prepend (owner, "• ");
  if (kiln_program_get_profile (program) != NULL)
    g_string_append_printf (owner, " · %s", kiln_program_get_profile (program));

  gtk_label_set_text (self->title, is_one_of_many ? name : owner->str);
  kiln_label_show_text (self->subtitle, is_one_of_many ? owner->str : NULL);
}

static void
update_label (KilnProgramButton *self)
{
  KilnProgram *program = get_program (self);

  if (program != NULL)
    show_program (self, program);
  gtk_stack_set_visible_child_name (self->stack, program != NULL ? "program" : "none");
}

static void
update (KilnProgramButton *self)
{
  update_label (self);
  list_programs (self);
  list_profiles (self);
}

static void
activate_program (GSimpleAction *action, GVariant *index, gpointer user_data)
{
  KilnProgramButton *self = user_data;
  g_autoptr (GListModel) all = kiln_program_list_dup_all (self->programs);
  g_autoptr (KilnProgram) program = g_list_model_get_item (all, g_variant_get_uint32 (index));

  if (program != NULL)
    kiln_program_list_activate (self->programs, program);
}

static void
find_program (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  KilnProgramButton *self = user_data;

  if (self->finder == NULL)
    {
      self->finder = kiln_program_finder_new (self->programs);
      gtk_widget_set_parent (self->finder, GTK_WIDGET (self));
    }
  gtk_popover_popup (GTK_POPOVER (self->finder));
}

static void
switch_profile (GSimpleAction *action, GVariant *name, gpointer user_data)
{
  g_autoptr (GError) error = NULL;

  if (!kiln_open_project_set_profile (kiln_program_get_owner (get_program (user_data)),
                                      g_variant_get_string (name, NULL), &error))
    kiln_show_error (user_data, _ ("Could Not Switch Profile"), error->message);
}

static void
make_default (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  kiln_open_project_make_profile_default (kiln_program_get_owner (get_program (user_data)));
}

static void
on_name_given (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnProgramButton) self = user_data;
  g_autoptr (GtkEditable) entry = g_steal_pointer (&self->name_entry);
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (entry)));
  g_autoptr (GError) error = NULL;

  if (g_str_equal (kiln_ask_finish (result), "add") &&
      !kiln_open_project_add_profile (kiln_program_get_owner (get_program (self)), name, &error))
    kiln_show_error (GTK_WIDGET (self), _ ("Could Not Add Profile"), error->message);
}

static void
add_profile (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  const KilnResponse responses[] = { { "add", _ ("_Add"), ADW_RESPONSE_SUGGESTED }, { NULL } };
  KilnProgramButton *self = user_data;

  if (self->name_entry != NULL)
    return;

  self->name_entry = g_object_ref_sink (g_object_new (GTK_TYPE_ENTRY, "placeholder-text",
                                                      _ ("Name"), "activates-default", TRUE, NULL));
  kiln_set_accessible_name (self->name_entry, _ ("Profile Name"));
  kiln_ask_async (GTK_WIDGET (self), _ ("Add Profile"),
                  _ ("It starts with the options of the current profile."),
                  GTK_WIDGET (self->name_entry), responses, on_name_given, g_object_ref (self));
}

static void
on_removal_answered (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnProgramButton) self = user_data;
  g_autoptr (GError) error = NULL;

  if (g_str_equal (kiln_ask_finish (result), "remove") &&
      !kiln_open_project_remove_profile (kiln_program_get_owner (get_program (self)), &error))
    kiln_show_error (GTK_WIDGET (self), _ ("Could Not Remove Profile"), error->message);
}

static void
remove_profile (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  const KilnResponse responses[] = { { "remove", _ ("_Remove"), ADW_RESPONSE_DESTRUCTIVE },
                                     { NULL } };
  g_autofree char *body = g_strdup_printf (_ ("The project will lose “%s” and its options."),
                                           kiln_program_get_profile (get_program (user_data)));

  kiln_ask_async (user_data, _ ("Remove Profile?"), body, NULL, responses, on_removal_answered,
                  g_object_ref (user_data));
}

static void
kiln_program_button_dispose (GObject *object)
{
  KilnProgramButton *self = KILN_PROGRAM_BUTTON (object);

  g_clear_pointer (&self->finder, gtk_widget_unparent);
  g_clear_object (&self->actions);
  g_clear_object (&self->standing_signals);
  g_clear_object (&self->overview);
  g_clear_object (&self->programs);

  G_OBJECT_CLASS (kiln_program_button_parent_class)->dispose (object);
}

static void
kiln_program_button_class_init (KilnProgramButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_program_button_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/bars/kiln-program-button.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnProgramButton, stack);
  gtk_widget_class_bind_template_child (widget_class, KilnProgramButton, button);
  gtk_widget_class_bind_template_child (widget_class, KilnProgramButton, title);
  gtk_widget_class_bind_template_child (widget_class, KilnProgramButton, subtitle);
  gtk_widget_class_bind_template_child (widget_class, KilnProgramButton, programs_menu);
  gtk_widget_class_bind_template_child (widget_class, KilnProgramButton, profiles_menu);
}

static void
kiln_program_button_init (KilnProgramButton *self)
{
  static const GActionEntry entries[] = {
    { "activate", activate_program, "u", "@u 0" },
    { "find", find_program },
    { "profile", switch_profile, "s", "''" },
    { "make-default", make_default },
    { "add-profile", add_profile },
    { "remove-profile", remove_profile },
  };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->actions = G_ACTION_MAP (g_simple_action_group_new ());
  g_action_map_add_action_entries (self->actions, entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "program", G_ACTION_GROUP (self->actions));
}

void
kiln_program_button_bind (KilnProgramButton *self,
                          KilnProgramList *programs,
                          KilnOverview *overview)
{
  self->programs = g_object_ref (programs);
  self->overview = g_object_ref (overview);
  self->standing_signals = g_signal_group_new (KILN_TYPE_PROGRAM_STANDING);
  g_signal_group_connect_swapped (self->standing_signals, "notify::name", G_CALLBACK (update_label),
                                  self);
  g_object_bind_property (overview, "active", self->standing_signals, "target",
                          G_BINDING_SYNC_CREATE);
  g_signal_connect_object (overview, "notify::active", G_CALLBACK (update_label), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (programs, "active-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (programs, "items-changed", G_CALLBACK (on_programs_changed), self,
                           G_CONNECT_SWAPPED);
  update (self);
}

void
kiln_program_button_popup (KilnProgramButton *self)
{
  kiln_focus_visit_menu (self->button);
}
