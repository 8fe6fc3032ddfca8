#include "config.h"

#include "ui/features/tune/kiln-tune-page.h"

#include <glib/gi18n.h>

#include "core/kiln-paths.h"
#include "core/tune/kiln-ranking-export.h"
#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-focus.h"
#include "ui/base/kiln-notice.h"
#include "ui/base/kiln-split.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/run/kiln-controls.h"
#include "ui/features/tune/kiln-heat-map.h"
#include "ui/features/tune/kiln-ranking-save.h"
#include "ui/features/tune/kiln-sweep-form.h"
#include "ui/features/tune/kiln-variant-table.h"
#include "workbench/tuning/kiln-ranking-words.h"

struct _KilnTunePage
{
  AdwBin parent_instance;

  GtkToggleButton *sweep_button;
  GtkToggleButton *table_button;
  GtkToggleButton *map_button;
  GtkButton *start_button;
  GtkWidget *stop_button;
  KilnNotice *stale;
  GtkLabel *failure;
  GtkStack *stack;
  KilnSweepForm *form;
  GtkWidget *results;
  GtkLabel *activity;
  GtkLabel *winner;
  GtkLabel *margin;
  GtkButton *keep_button;
  GtkLabel *selected;
  GtkLabel *details;
  GtkStack *views;
  KilnVariantTable *table;
  GtkWidget *axes;
  GtkDropDown *across;
  GtkDropDown *down;
  KilnHeatMap *map;

  KilnTuning *tuning;
  KilnDocumentList *documents;
  KilnProgramList *programs;
  KilnRanking *ranking; /* The table's rows are of this one. */
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (KilnTunePage, kiln_tune_page, ADW_TYPE_BIN)

static KilnProgram *
get_program (KilnTunePage *self)
{
  return kiln_setup_form_get_program (kiln_tuning_get_form (self->tuning));
}

static void
on_view_chosen (KilnTunePage *self)
{
  gtk_stack_set_visible_child_name (
      self->stack, gtk_toggle_button_get_active (self->sweep_button) ? "sweep" : "results");
  gtk_stack_set_visible_child_name (
      self->views, gtk_toggle_button_get_active (self->map_button) ? "map" : "table");
}

static void
update_actions (KilnTunePage *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gboolean is_busy = kiln_tuning_is_busy (self->tuning);
  gboolean is_stale = kiln_tuning_is_stale (self->tuning);
  gboolean has_rows = self->ranking != NULL && self->ranking->variants->len > 0;
  gboolean can_start = !is_busy && kiln_sweep_form_is_ready (self->form);
  gboolean is_done = has_rows && !is_stale && kiln_ranking_is_complete (self->ranking);
  gboolean is_lone =
      get_program (self) == NULL || kiln_program_get_project (get_program (self)) == NULL;

  gtk_widget_action_set_enabled (widget, "tune.start", can_start);
  gtk_widget_action_set_enabled (widget, "tune.afresh", can_start && has_rows);
  gtk_widget_action_set_enabled (widget, "tune.keep", kiln_tuning_has_winner (self->tuning));
  gtk_widget_action_set_enabled (widget, "tune.csv", has_rows && !is_stale);
  gtk_widget_action_set_enabled (widget, "tune.t4", has_rows && !is_stale);

  gtk_button_set_label (self->start_button, is_done                 ? _ ("Tune Again")
                                            : has_rows && !is_stale ? _ ("Resume")
                                                                    : C_ ("verb", "Tune"));
  gtk_button_set_label (self->keep_button,
                        is_lone ? _ ("Keep in the Options") : _ ("Keep as a Profile"));
  gtk_widget_set_visible (GTK_WIDGET (self->start_button), !is_busy);
  gtk_widget_set_visible (self->stop_button, is_busy);
  gtk_widget_set_visible (GTK_WIDGET (self->keep_button), kiln_tuning_has_winner (self->tuning));
  gtk_widget_set_sensitive (GTK_WIDGET (self->table_button), has_rows || is_busy);
  gtk_widget_set_sensitive (GTK_WIDGET (self->map_button), has_rows || is_busy);
  if (!has_rows && !is_busy)
    gtk_toggle_button_set_active (self->sweep_button, TRUE);

  kiln_notice_set_text (self->stale,
                        is_stale ? _ ("The code or the set-up has changed since.") : NULL);
  kiln_widget_set_style (self->results, "dim-label", is_stale);
}

static void
show_texts (KilnTunePage *self)
{
  kiln_label_show_text (self->activity, kiln_tuning_get_activity (self->tuning));
  kiln_label_show_text (self->failure, kiln_tuning_get_failure (self->tuning));
}

static void
show_selected (KilnTunePage *self)
{
  g_autofree char *text = NULL;
  int index;

  if (self->is_updating)
    return;

  if ((index = kiln_variant_table_get_selected (self->table)) >= 0)
    text = kiln_ranking_describe_variant (self->ranking, index);
  kiln_label_show_text (self->selected, text);
}

static void
on_cell_picked (KilnTunePage *self, guint index)
{
  kiln_variant_table_select (self->table, index);
}

static void
show_map (KilnTunePage *self)
{
  if (!self->is_updating)
    kiln_heat_map_show (self->map, self->ranking, gtk_drop_down_get_selected (self->across),
                        gtk_drop_down_get_selected (self->down));
}

/* The user's choice stays for as long as there is such a macro. */
static void
list_axes (GtkDropDown *drop_down, const KilnMacroSpace *space, guint first_choice)
{
  GtkStringObject *item = gtk_drop_down_get_selected_item (drop_down);
  g_autofree const char **names = g_new0 (const char *, space->n_axes + 1);
  guint choice = MIN (first_choice, space->n_axes - 1);

  for (guint i = 0; i < space->n_axes; i++)
    {
      names[i] = space->axes[i].name;
      if (item != NULL && g_list_model_get_n_items (gtk_drop_down_get_model (drop_down)) > 1 &&
          g_str_equal (gtk_string_object_get_string (item), names[i]))
        choice = i;
    }
  kiln_drop_down_show_choice (drop_down, names, names[choice]);
}

static char *
describe_details (KilnTunePage *self)
{
  g_autofree char *counts = kiln_ranking_describe_counts (self->ranking);
  GString *text = g_string_new (kiln_device_get_label (kiln_tuning_get_device (self->tuning)));

  g_string_append_printf (text, " · %s\n%s", counts, self->ranking->basis);
  for (guint i = 0; i < self->ranking->notes->len; i++)
    g_string_append_printf (text, "\n%s", (const char *) self->ranking->notes->pdata[i]);
  return g_string_free (text, FALSE);
}

static void
show_summary (KilnTunePage *self)
{
  const KilnRanking *ranking = self->ranking;
  gboolean has_news =
      ranking != NULL && (ranking->n_winners > 0 || !kiln_tuning_is_busy (self->tuning));
  g_autofree char *winner = has_news ? kiln_ranking_describe_winner (ranking) : NULL;
  g_autofree char *margin = has_news ? kiln_ranking_describe_margin (ranking) : NULL;
  g_autofree char *details = ranking != NULL ? describe_details (self) : NULL;

  kiln_label_show_text (self->winner, winner);
  kiln_label_show_text (self->margin, margin);
  kiln_label_show_text (self->details, details);
  update_actions (self);
}

static void
on_ranked (KilnTunePage *self)
{
  KilnRanking *ranking = kiln_tuning_get_ranking (self->tuning);
  g_autoptr (KilnRanking) old = self->ranking;

  self->ranking = ranking != NULL ? kiln_ranking_ref (ranking) : NULL;
  self->is_updating = TRUE;
  kiln_variant_table_show (self->table, ranking);
  if (ranking != NULL)
    {
      list_axes (self->across, ranking->space, 0);
      list_axes (self->down, ranking->space, 1);
      gtk_widget_set_visible (self->axes, ranking->space->n_axes > 1);
    }
  self->is_updating = FALSE;

  /* Earlier results come on show, but do not take the form away from a user who is typing. */
  if (old == NULL && ranking != NULL && gtk_toggle_button_get_active (self->sweep_button) &&
      (gtk_widget_get_state_flags (GTK_WIDGET (self->form)) & GTK_STATE_FLAG_FOCUS_WITHIN) == 0)
    gtk_toggle_button_set_active (self->table_button, TRUE);
  show_map (self);
  show_selected (self);
  show_summary (self);
}

/* Actions */

static void
start (GtkWidget *widget, const char *action, GVariant *parameter)
{
  KilnTunePage *self = KILN_TUNE_PAGE (widget);
  gboolean is_done = self->ranking != NULL && !kiln_tuning_is_stale (self->tuning) &&
                     kiln_ranking_is_complete (self->ranking);

  /* The fields are about to be disabled, and GTK then fails to tell one that it lost the focus. */
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->form)) != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self->sweep_button));
  kiln_tuning_start (self->tuning, is_done || g_str_equal (action, "tune.afresh"));
  if (!kiln_tuning_is_busy (self->tuning))
    return;

  if (gtk_toggle_button_get_active (self->sweep_button))
    gtk_toggle_button_set_active (self->table_button, TRUE);
  gtk_widget_grab_focus (self->stop_button);
}

static void
stop (GtkWidget *widget, const char *action, GVariant *parameter)
{
  kiln_tuning_stop (KILN_TUNE_PAGE (widget)->tuning);
}

static void
keep (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *profile = NULL;

  if (!kiln_tuning_keep_winner (KILN_TUNE_PAGE (widget)->tuning, &profile, &error))
    kiln_show_error (widget, _ ("Cannot Keep the Winner"), error->message);
  else if (profile != NULL)
    kiln_show_toast (widget, _ ("Kept the winner as the profile “%s”"), profile);
  else
    kiln_show_toast (widget, "%s", _ ("The options now have the winner’s values"));
}

static void export (GtkWidget *widget, const char *action, GVariant *parameter)
{
  KilnTunePage *self = KILN_TUNE_PAGE (widget);
  gboolean is_csv = g_str_equal (action, "tune.csv");
  g_autofree char *proposal = kiln_path_with_suffix (kiln_program_get_entry (get_program (self)),
                                                     is_csv ? ".sweep.csv" : ".t4.json");

  kiln_ranking_save (widget, self->documents, self->programs, proposal,
                     is_csv ? kiln_ranking_to_csv (self->ranking)
                            : kiln_ranking_to_t4 (self->ranking));
}

/* The object */

/* Without values to try, there is nothing to do but to type them. */
static gboolean
kiln_tune_page_grab_focus (GtkWidget *widget)
{
  KilnTunePage *self = KILN_TUNE_PAGE (widget);

  if (gtk_toggle_button_get_active (self->sweep_button) && !kiln_sweep_form_is_ready (self->form))
    return gtk_widget_grab_focus (GTK_WIDGET (self->form));
  return gtk_widget_get_focus_child (widget) != NULL ||
         gtk_widget_child_focus (widget, GTK_DIR_TAB_FORWARD);
}

/* The table and the drop-downs tell of changes as they are taken apart. */
static void
kiln_tune_page_dispose (GObject *object)
{
  KILN_TUNE_PAGE (object)->is_updating = TRUE;

  G_OBJECT_CLASS (kiln_tune_page_parent_class)->dispose (object);
}

static void
kiln_tune_page_finalize (GObject *object)
{
  KilnTunePage *self = KILN_TUNE_PAGE (object);

  g_clear_pointer (&self->ranking, kiln_ranking_unref);
  g_object_unref (self->tuning);
  g_object_unref (self->documents);
  g_object_unref (self->programs);

  G_OBJECT_CLASS (kiln_tune_page_parent_class)->finalize (object);
}

static void
kiln_tune_page_class_init (KilnTunePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_tune_page_dispose;
  G_OBJECT_CLASS (klass)->finalize = kiln_tune_page_finalize;
  widget_class->grab_focus = kiln_tune_page_grab_focus;
  widget_class->focus = kiln_focus_children;

  gtk_widget_class_install_action (widget_class, "tune.start", NULL, start);
  gtk_widget_class_install_action (widget_class, "tune.afresh", NULL, start);
  gtk_widget_class_install_action (widget_class, "tune.stop", NULL, stop);
  gtk_widget_class_install_action (widget_class, "tune.keep", NULL, keep);
  gtk_widget_class_install_action (widget_class, "tune.csv", NULL, export);
  gtk_widget_class_install_action (widget_class, "tune.t4", NULL, export);

  g_type_ensure (KILN_TYPE_HEAT_MAP);
  g_type_ensure (KILN_TYPE_NOTICE);
  g_type_ensure (KILN_TYPE_SPLIT);
  g_type_ensure (KILN_TYPE_SWEEP_FORM);
  g_type_ensure (KILN_TYPE_VARIANT_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/tune/kiln-tune-page.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnTunePage, sweep_button);
  gtk_widget_class_bind_template_child (widget_class, KilnTunePage, table_button);
  gtk_widget_class_bind_template_child (widget_class, KilnTunePage, map_button);
  gtk_widget_class_bind_template_child (widget_class, KilnTunePage, start_button);
  gtk_widget_class_bind_template_child (widget_class, KilnTunePage, stop_button);
  gtk_widget_class_bind_template_child (widget_class, KilnTunePage, stale);
  gtk_widget_class_bind_template_child (widget_class, KilnTunePage, failure);
  gtk_widget_class_bind_template_child (widget_class, KilnTunePage, stack);
  gtk_widget_class_bind_template_child (widget_class, KilnTunePage, form);
  gtk_widget_class_bind_template_child (widget_class, KilnTunePage, results);
  gtk_widget_class_bind_template_child (widget_class, KilnTunePage, activity);
  gtk_widget_class_bind_template_child (widget_class, KilnTunePage, winner);
  gtk_widget_class_bind_template_child (widget_class, KilnTunePage, margin);
  gtk_widget_class_bind_template_child (widget_class, KilnTunePage, keep_button);
  gtk_widget_class_bind_template_child (widget_class, KilnTunePage, selected);
  gtk_widget_class_bind_template_child (widget_class, KilnTunePage, details);
  gtk_widget_class_bind_template_child (widget_class, KilnTunePage, views);
  gtk_widget_class_bind_template_child (widget_class, KilnTunePage, table);
  gtk_widget_class_bind_template_child (widget_class, KilnTunePage, axes);
  gtk_widget_class_bind_template_child (widget_class, KilnTunePage, across);
  gtk_widget_class_bind_template_child (widget_class, KilnTunePage, down);
  gtk_widget_class_bind_template_child (widget_class, KilnTunePage, map);
  gtk_widget_class_bind_template_callback (widget_class, on_view_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_cell_picked);
  gtk_widget_class_bind_template_callback (widget_class, show_map);
  gtk_widget_class_bind_template_callback (widget_class, show_selected);
}

static void
kiln_tune_page_init (KilnTunePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  kiln_name_inner_buttons (self->across, _ ("Columns"));
  kiln_name_inner_buttons (self->down, _ ("Rows"));
}

GtkWidget *
kiln_tune_page_new (KilnTuning *tuning, KilnDocumentList *documents, KilnProgramList *programs)
{
  KilnTunePage *self = g_object_new (KILN_TYPE_TUNE_PAGE, NULL);

  self->tuning = g_object_ref (tuning);
  self->documents = g_object_ref (documents);
  self->programs = g_object_ref (programs);
  kiln_sweep_form_bind (self->form, tuning);
  kiln_widget_follow (self, tuning, "notify::ranking", G_CALLBACK (on_ranked));
  kiln_widget_follow (self, tuning, "notify::busy", G_CALLBACK (show_summary));
  kiln_widget_follow (self, tuning, "notify::stale", G_CALLBACK (update_actions));
  kiln_widget_follow (self, tuning, "notify::activity", G_CALLBACK (show_texts));
  kiln_widget_follow (self, tuning, "notify::failure", G_CALLBACK (show_texts));
  kiln_widget_follow (self, self->form, "notify::ready", G_CALLBACK (update_actions));
  return GTK_WIDGET (self);
}
