#include "config.h"

#include "ui/features/preferences/kiln-preferences.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-appearance.h"
#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-widgets.h"

struct _KilnPreferences
{
  AdwPreferencesPage parent_instance;

  AdwComboRow *style;
  GtkFlowBox *schemes;
  GtkSwitch *use_custom_font;
  AdwActionRow *font_row;
  GtkAdjustment *zoom;
  GtkAdjustment *tab_width;
  GtkSwitch *insert_spaces;
  GtkSwitch *auto_indent;
  GtkSwitch *build_while_typing;
  GtkAdjustment *time_limit;
  GtkSwitch *restore_session;

  KilnSettings *settings;
};

G_DEFINE_FINAL_TYPE (KilnPreferences, kiln_preferences, ADW_TYPE_PREFERENCES_PAGE)

/* In the order of the row's choices. */
static const char *const styles[] = { "system", "light", "dark" };

static gboolean
style_to_position (GBinding *binding, const GValue *from, GValue *to, gpointer user_data)
{
  guint position = G_N_ELEMENTS (styles) - 1;

  while (position > 0 && !g_str_equal (styles[position], g_value_get_string (from)))
    position--;
  g_value_set_uint (to, position);
  return TRUE;
}

static gboolean
position_to_style (GBinding *binding, const GValue *from, GValue *to, gpointer user_data)
{
  if (g_value_get_uint (from) >= G_N_ELEMENTS (styles))
    return FALSE;
  g_value_set_string (to, styles[g_value_get_uint (from)]);
  return TRUE;
}

static gboolean
name_to_font (GBinding *binding, const GValue *from, GValue *to, gpointer user_data)
{
  g_value_take_boxed (to, pango_font_description_from_string (g_value_get_string (from)));
  return TRUE;
}

static gboolean
font_to_name (GBinding *binding, const GValue *from, GValue *to, gpointer user_data)
{
  if (g_value_get_boxed (from) == NULL)
    return FALSE;
  g_value_take_string (to, pango_font_description_to_string (g_value_get_boxed (from)));
  return TRUE;
}

static void
update_schemes (KilnPreferences *self)
{
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  g_autofree char *id = NULL;
  GtkFlowBoxChild *child;

  g_object_get (self->settings, "scheme", &id, NULL);
  for (int i = 0; (child = gtk_flow_box_get_child_at_index (self->schemes, i)) != NULL; i++)
    {
      GtkSourceStyleSchemePreview *preview =
          GTK_SOURCE_STYLE_SCHEME_PREVIEW (gtk_flow_box_child_get_child (child));
      GtkSourceStyleScheme *scheme = gtk_source_style_scheme_preview_get_scheme (preview);

      gtk_widget_set_visible (GTK_WIDGET (child), kiln_scheme_is_dark (scheme) == dark);
      gtk_source_style_scheme_preview_set_selected (preview, scheme == kiln_scheme_find (id, dark));
    }
}

static void
on_scheme_activated (KilnPreferences *self, GtkSourceStyleSchemePreview *preview)
{
  g_object_set (
      self->settings, "scheme",
      gtk_source_style_scheme_get_id (gtk_source_style_scheme_preview_get_scheme (preview)), NULL);
}

static void
on_scheme_child_activated (KilnPreferences *self, GtkFlowBoxChild *child)
{
  on_scheme_activated (self,
                       GTK_SOURCE_STYLE_SCHEME_PREVIEW (gtk_flow_box_child_get_child (child)));
}

static void
add_schemes (KilnPreferences *self)
{
  GtkSourceStyleSchemeManager *manager = gtk_source_style_scheme_manager_get_default ();
  const char *const *ids = gtk_source_style_scheme_manager_get_scheme_ids (manager);

  for (; ids != NULL && *ids != NULL; ids++)
    {
      GtkSourceStyleScheme *scheme = gtk_source_style_scheme_manager_get_scheme (manager, *ids);
      GtkWidget *preview = gtk_source_style_scheme_preview_new (scheme);

      gtk_flow_box_append (self->schemes, preview);
      gtk_widget_set_can_focus (preview, FALSE);
      kiln_set_accessible_name (preview, gtk_source_style_scheme_get_name (scheme));
      kiln_name_inner (preview, GTK_TYPE_TEXT_VIEW, gtk_source_style_scheme_get_name (scheme));
      kiln_set_accessible_name (gtk_widget_get_parent (preview),
                                gtk_source_style_scheme_get_name (scheme));
      g_signal_connect_object (preview, "activate", G_CALLBACK (on_scheme_activated), self,
                               G_CONNECT_SWAPPED);
    }
  g_signal_connect_object (self->settings, "notify::scheme", G_CALLBACK (update_schemes), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (update_schemes), self, G_CONNECT_SWAPPED);
  update_schemes (self);
}

static void
kiln_preferences_finalize (GObject *object)
{
  g_clear_object (&KILN_PREFERENCES (object)->settings);

  G_OBJECT_CLASS (kiln_preferences_parent_class)->finalize (object);
}

static void
kiln_preferences_class_init (KilnPreferencesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_preferences_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/preferences/kiln-preferences.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnPreferences, style);
  gtk_widget_class_bind_template_child (widget_class, KilnPreferences, schemes);
  gtk_widget_class_bind_template_child (widget_class, KilnPreferences, use_custom_font);
  gtk_widget_class_bind_template_child (widget_class, KilnPreferences, font_row);
  gtk_widget_class_bind_template_child (widget_class, KilnPreferences, zoom);
  gtk_widget_class_bind_template_child (widget_class, KilnPreferences, tab_width);
  gtk_widget_class_bind_template_child (widget_class, KilnPreferences, insert_spaces);
  gtk_widget_class_bind_template_child (widget_class, KilnPreferences, auto_indent);
  gtk_widget_class_bind_template_child (widget_class, KilnPreferences, build_while_typing);
  gtk_widget_class_bind_template_child (widget_class, KilnPreferences, time_limit);
  gtk_widget_class_bind_template_child (widget_class, KilnPreferences, restore_session);
  gtk_widget_class_bind_template_callback (widget_class, on_scheme_child_activated);
}

static void
kiln_preferences_init (KilnPreferences *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

AdwPreferencesPage *
kiln_preferences_new (KilnSettings *settings)
{
  const GBindingFlags both_ways = G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE;
  KilnPreferences *self = g_object_new (KILN_TYPE_PREFERENCES, NULL);
  GtkWidget *font_button = kiln_create_font_button ();

  self->settings = g_object_ref (settings);
  add_schemes (self);
  gtk_widget_set_valign (font_button, GTK_ALIGN_CENTER);
  kiln_set_accessible_name (font_button, _ ("Font"));
  kiln_name_inner_buttons (font_button, _ ("Font"));
  adw_action_row_add_suffix (self->font_row, font_button);

  g_object_bind_property_full (settings, "style", self->style, "selected", both_ways,
                               style_to_position, position_to_style, NULL, NULL);
  g_object_bind_property_full (settings, "font", font_button, "font-desc", both_ways, name_to_font,
                               font_to_name, NULL, NULL);
  g_object_bind_property (settings, "use-custom-font", self->use_custom_font, "active", both_ways);
  g_object_bind_property (settings, "use-custom-font", font_button, "sensitive",
                          G_BINDING_SYNC_CREATE);
  g_object_bind_property (settings, "zoom", self->zoom, "value", both_ways);
  g_object_bind_property (settings, "tab-width", self->tab_width, "value", both_ways);
  g_object_bind_property (settings, "insert-spaces", self->insert_spaces, "active", both_ways);
  g_object_bind_property (settings, "auto-indent", self->auto_indent, "active", both_ways);
  g_object_bind_property (settings, "build-while-typing", self->build_while_typing, "active",
                          both_ways);
  g_object_bind_property (settings, "time-limit", self->time_limit, "value", both_ways);
  g_object_bind_property (settings, "restore-session", self->restore_session, "active", both_ways);
  return ADW_PREFERENCES_PAGE (self);
}
