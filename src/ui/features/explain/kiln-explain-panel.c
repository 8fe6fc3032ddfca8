#include "config.h"

#include "ui/features/explain/kiln-explain-panel.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-focus.h"
#include "ui/base/kiln-split.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/explain/kiln-explanation-view.h"

struct _KilnExplainPanel
{
  AdwBin parent_instance;

  GtkTextView *view;
  KilnExplanationView *explanation;
  GtkMenuButton *source_button;
  GtkLabel *source_label;
  GtkSpinner *spinner;
  GtkLabel *driver_label;
  GtkLabel *options_label;
  GtkWidget *summary;
  GtkWidget *try_button;

  KilnForeignLog *log;
  KilnDocumentList *documents;
  KilnScheduler *scheduler;
};

/* Consent is for these very options, should the log change while the question is open. */
typedef struct
{
  KilnExplainPanel *panel;
  KilnOptions *options;
} Trial;

G_DEFINE_FINAL_TYPE (KilnExplainPanel, kiln_explain_panel, ADW_TYPE_BIN)

static gboolean
name_source (GBinding *binding, const GValue *from, GValue *label, gpointer user_data)
{
  const char *name = g_value_get_string (from);

  g_value_take_string (label, name != NULL ? g_strdup_printf (_ ("Source: %s"), name)
                                           : g_strdup (_ ("Source: unknown")));
  return TRUE;
}

static void
update (KilnExplainPanel *self)
{
  const KilnExplanation *explanation = kiln_foreign_log_get_explanation (self->log);
  g_autofree char *driver = NULL;

  gtk_widget_set_visible (self->summary, explanation != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "log.try",
                                 kiln_foreign_log_can_try (self->log));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "log.use-cooked",
                                 kiln_scheduler_get_cooked (self->scheduler) != NULL);
  if (explanation == NULL)
    return;

  driver = explanation->driver != NULL
               ? g_strdup_printf (_ ("Likely driver: %s"), explanation->driver)
               : g_strdup (_ ("Likely driver: unknown"));
  gtk_label_set_text (self->driver_label, driver);
  kiln_label_show_text (self->options_label, explanation->options);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->options_label), explanation->options);
  gtk_widget_set_visible (self->try_button, explanation->options != NULL);
}

static void
fill_source_menu (GtkMenuButton *button, gpointer user_data)
{
  KilnExplainPanel *self = user_data;
  GListModel *documents = G_LIST_MODEL (self->documents);
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) tabs = g_menu_new ();

  g_menu_append (menu, _ ("_Open a Dumped Source…"), "log.open-source");
  g_menu_append (menu, _ ("This Program’s _Cooked Source"), "log.use-cooked");
  g_menu_append (menu, _ ("_Unknown"), "log.forget-source");
  for (guint i = 0; i < g_list_model_get_n_items (documents); i++)
    {
      g_autoptr (KilnDocument) document = g_list_model_get_item (documents, i);

      kiln_menu_append_text (tabs, kiln_document_get_title (document), "log.use-dump",
                             g_variant_new_bytestring (kiln_document_get_path (document)));
    }

  /* First, as a dump that is open is the likeliest source. */
  g_menu_prepend_section (menu, NULL, G_MENU_MODEL (tabs));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
on_log_chosen (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnForeignLog) log = user_data;
  g_auto (GStrv) paths = kiln_choose_finish (result);

  if (paths != NULL)
    kiln_foreign_log_load (log, paths[0]);
}

static void
on_source_chosen (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnForeignLog) log = user_data;
  g_auto (GStrv) paths = kiln_choose_finish (result);

  if (paths != NULL)
    kiln_foreign_log_use_dump (log, paths[0]);
}

static void
open_log (GtkWidget *widget, const char *action, GVariant *parameter)
{
  kiln_choose_async (widget, KILN_CHOOSE_FILE, _ ("Open a Log"), NULL, on_log_chosen,
                     g_object_ref (KILN_EXPLAIN_PANEL (widget)->log));
}

static void
open_source (GtkWidget *widget, const char *action, GVariant *parameter)
{
  kiln_choose_async (widget, KILN_CHOOSE_FILE, _ ("Open a Dumped Source"), NULL, on_source_chosen,
                     g_object_ref (KILN_EXPLAIN_PANEL (widget)->log));
}

static void
paste (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GtkTextView *view = KILN_EXPLAIN_PANEL (widget)->view;

  g_signal_emit_by_name (view, "select-all", TRUE);
  g_signal_emit_by_name (view, "paste-clipboard");
}

static void
clear (GtkWidget *widget, const char *action, GVariant *parameter)
{
  kiln_foreign_log_clear (KILN_EXPLAIN_PANEL (widget)->log);
}

static void
use_dump (GtkWidget *widget, const char *action, GVariant *path)
{
  kiln_foreign_log_use_dump (KILN_EXPLAIN_PANEL (widget)->log,
                             path != NULL ? g_variant_get_bytestring (path) : NULL);
}

static void
use_cooked (GtkWidget *widget, const char *action, GVariant *parameter)
{
  kiln_foreign_log_use_cooked (KILN_EXPLAIN_PANEL (widget)->log);
}

static void
start_trial (KilnExplainPanel *self, const KilnOptions *options)
{
  g_autoptr (GError) error = NULL;

  if (!kiln_foreign_log_try (self->log, options, &error))
    kiln_show_error (GTK_WIDGET (self), _ ("Could Not Try the Options"), error->message);
}

static void
on_consent_answered (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Trial *trial = user_data;
  g_autoptr (KilnExplainPanel) self = trial->panel;
  g_autoptr (KilnOptions) options = trial->options;
  const char *answer = kiln_ask_finish (result);

  if (g_str_equal (answer, "cancel") || gtk_widget_get_root (GTK_WIDGET (self)) == NULL)
    return;
  if (!g_str_equal (answer, "allow"))
    kiln_options_remove_untrusted (options);
  start_trial (self, options);
}

static void
try_options (GtkWidget *widget, const char *action, GVariant *parameter)
{
  KilnExplainPanel *self = KILN_EXPLAIN_PANEL (widget);
  const KilnResponse responses[] = {
    { "allow", _ ("_Allow"), ADW_RESPONSE_DESTRUCTIVE },
    { "omit", _ ("_Leave Out"), ADW_RESPONSE_SUGGESTED },
    { NULL },
  };
  g_autoptr (KilnOptions) options = kiln_options_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *untrusted = NULL;
  g_autofree char *body = NULL;
  Trial trial;

  if (!kiln_options_parse (options, gtk_label_get_text (self->options_label), NULL, &error))
    {
      kiln_show_error (widget, _ ("Could Not Read the Options"), error->message);
      return;
    }

  untrusted = kiln_options_dup_untrusted (options);
  if (untrusted == NULL)
    {
      start_trial (self, options);
      return;
    }

  body = g_strdup_printf (
      _ ("Some options make a driver write files or load code. Allow these only if you trust the log:\n\n%s"),
      untrusted);
  trial = (Trial){ g_object_ref (self), g_steal_pointer (&options) };
  kiln_ask_async (widget, _ ("Allow These Options?"), body, NULL, responses, on_consent_answered,
                  g_memdup2 (&trial, sizeof trial));
}

static gboolean
kiln_explain_panel_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (KILN_EXPLAIN_PANEL (widget)->view));
}

static void
kiln_explain_panel_dispose (GObject *object)
{
  KilnExplainPanel *self = KILN_EXPLAIN_PANEL (object);

  g_clear_object (&self->log);
  g_clear_object (&self->documents);
  g_clear_object (&self->scheduler);

  G_OBJECT_CLASS (kiln_explain_panel_parent_class)->dispose (object);
}

static void
kiln_explain_panel_class_init (KilnExplainPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_explain_panel_dispose;
  widget_class->grab_focus = kiln_explain_panel_grab_focus;
  widget_class->focus = kiln_focus_children;

  g_type_ensure (KILN_TYPE_EXPLANATION_VIEW);
  g_type_ensure (KILN_TYPE_SPLIT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/explain/kiln-explain-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnExplainPanel, view);
  gtk_widget_class_bind_template_child (widget_class, KilnExplainPanel, explanation);
  gtk_widget_class_bind_template_child (widget_class, KilnExplainPanel, source_button);
  gtk_widget_class_bind_template_child (widget_class, KilnExplainPanel, source_label);
  gtk_widget_class_bind_template_child (widget_class, KilnExplainPanel, spinner);
  gtk_widget_class_bind_template_child (widget_class, KilnExplainPanel, driver_label);
  gtk_widget_class_bind_template_child (widget_class, KilnExplainPanel, options_label);
  gtk_widget_class_bind_template_child (widget_class, KilnExplainPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, KilnExplainPanel, try_button);

  gtk_widget_class_install_action (widget_class, "log.paste", NULL, paste);
  gtk_widget_class_install_action (widget_class, "log.open", NULL, open_log);
  gtk_widget_class_install_action (widget_class, "log.clear", NULL, clear);
  gtk_widget_class_install_action (widget_class, "log.open-source", NULL, open_source);
  gtk_widget_class_install_action (widget_class, "log.use-dump", "ay", use_dump);
  gtk_widget_class_install_action (widget_class, "log.forget-source", NULL, use_dump);
  gtk_widget_class_install_action (widget_class, "log.use-cooked", NULL, use_cooked);
  gtk_widget_class_install_action (widget_class, "log.try", NULL, try_options);
}

static void
kiln_explain_panel_init (KilnExplainPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->source_button, fill_source_menu, self, NULL);
  kiln_name_inner_buttons (self->source_button, _ ("Source of the Log"));
}

GtkWidget *
kiln_explain_panel_new (KilnForeignLog *log, KilnDocumentList *documents, KilnScheduler *scheduler)
{
  KilnExplainPanel *self = g_object_new (KILN_TYPE_EXPLAIN_PANEL, NULL);

  self->log = g_object_ref (log);
  self->documents = g_object_ref (documents);
  self->scheduler = g_object_ref (scheduler);
  gtk_text_view_set_buffer (self->view, kiln_foreign_log_get_buffer (log));
  kiln_explanation_view_bind (self->explanation, log);
  g_object_bind_property (log, "busy", self->spinner, "spinning", G_BINDING_SYNC_CREATE);
  g_object_bind_property_full (log, "source-name", self->source_label, "label",
                               G_BINDING_SYNC_CREATE, name_source, NULL, NULL, NULL);

  g_signal_connect_object (log, "notify::explanation", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (scheduler, "cooked", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}
