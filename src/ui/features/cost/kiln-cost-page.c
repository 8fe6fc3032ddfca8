#include "config.h"

#include "ui/features/cost/kiln-cost-page.h"

#include <glib/gi18n.h>

#include "core/cost/kiln-cost-words.h"
#include "ui/base/kiln-split.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/cost/kiln-cost-card.h"

#define MAX_ROWS 30
#define MAX_SPOTS 12

struct _KilnCostPage
{
  AdwBin parent_instance;

  KilnCosting *costing;
  KilnOpener *opener;

  /* The page has been filled for these. The run is held, so that the others stay what they are. */
  KilnRun *run;
  const KilnGroupCost *group;
  GPtrArray *ranked;

  gconstpointer revealed; /* These timed runs have been scrolled into sight. */

  GtkDropDown *chooser;
  GtkLabel *activity;
  GtkWidget *stop_button;
  GtkWidget *stale;
  GtkLabel *failure;
  GtkWidget *split;
  AdwBin *card;
  GtkScrolledWindow *scroller;
  GtkWidget *all_ideal;
  GtkListBox *list;
  GtkWidget *measure_button;
  GtkBox *rates;
  GtkBox *notes;
  GtkLabel *model;
};

G_DEFINE_FINAL_TYPE (KilnCostPage, kiln_cost_page, ADW_TYPE_BIN)

static void
append_notes (GtkBox *box, const GPtrArray *notes)
{
  for (guint i = 0; i < notes->len; i++)
    kiln_cost_append_text (box, notes->pdata[i], "caption");
}

static void
show_selected (KilnCostPage *self)
{
  const KilnLineCost *line = kiln_costing_get_selected (self->costing);
  guint index;

  adw_bin_set_child (
      self->card,
      line != NULL ? kiln_cost_card_new (self->group, line,
                                         kiln_costing_locate (self->costing, line).line, MAX_SPOTS)
                   : NULL);
  gtk_list_box_select_row (self->list,
                           self->ranked != NULL && g_ptr_array_find (self->ranked, line, &index)
                               ? gtk_list_box_get_row_at_index (self->list, (int) index)
                               : NULL);
}

static GtkWidget *
make_row (const KilnLineCost *line, const KilnCostSpot *spot)
{
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  g_autofree char *file = g_path_get_basename (line->where->file);
  g_autofree char *title = kiln_cost_spot_dup_title (spot);
  g_autofree char *cost = kiln_cost_spot_describe (spot);
  g_autofree char *place = g_strdup_printf ("%s:%u · %s", file, line->where->line, title);
  GtkWidget *figure;

  kiln_cost_append_text (row, place, NULL);
  figure = kiln_cost_append_text (row, cost, "caption");
  kiln_widget_set_style (figure, "warning", kiln_cost_spot_grade (spot) == KILN_GRADE_COSTLY);
  return GTK_WIDGET (row);
}

static void
fill_list (KilnCostPage *self)
{
  guint count = 0;

  g_clear_pointer (&self->ranked, g_ptr_array_unref);
  kiln_list_box_remove_from (self->list, 0);
  if (self->group == NULL)
    return;

  self->ranked = kiln_group_cost_rank_lines (self->group);
  for (; count < MIN (self->ranked->len, MAX_ROWS); count++)
    {
      const KilnCostSpot *spot = kiln_line_cost_find_costliest (self->ranked->pdata[count]);

      if (spot->pattern == KILN_PATTERN_IDEAL)
        break;
      gtk_list_box_append (self->list, make_row (self->ranked->pdata[count], spot));
    }
  gtk_widget_set_visible (self->all_ideal, count == 0);
  gtk_widget_set_visible (GTK_WIDGET (self->list), count > 0);
}

static void
on_group_chosen (KilnCostPage *self)
{
  kiln_costing_show_group (self->costing, gtk_drop_down_get_selected (self->chooser));
}

static void
take_run (KilnCostPage *self, KilnRun *run)
{
  const GPtrArray *groups = kiln_costing_get_groups (self->costing);
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);
  guint index = 0;

  for (guint i = 0; i < groups->len; i++)
    {
      gtk_string_list_take (titles, kiln_group_cost_describe (groups->pdata[i]));
      index = groups->pdata[i] == kiln_costing_get_group (self->costing) ? i : index;
    }
  g_signal_handlers_block_by_func (self->chooser, on_group_chosen, self);
  gtk_drop_down_set_model (self->chooser, G_LIST_MODEL (titles));
  gtk_drop_down_set_selected (self->chooser, index);
  g_signal_handlers_unblock_by_func (self->chooser, on_group_chosen, self);

  g_clear_pointer (&self->run, kiln_run_unref);
  kiln_box_remove_all (self->notes);
  if (run == NULL)
    return;

  self->run = kiln_run_ref (run);
  append_notes (self->notes, run->notices);
  gtk_widget_set_visible (GTK_WIDGET (self->notes), run->notices->len > 0);
}

static void
append_rate (GtkBox *box, const KilnRate *rate, double peak, gboolean is_flops)
{
  g_autofree char *text = kiln_rate_describe (rate, peak, is_flops);
  GtkWidget *bar = gtk_progress_bar_new ();

  kiln_cost_append_text (box, text, NULL);
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (bar),
                                 peak > 0 ? MIN (rate->estimate / peak, 1) : 0);
  kiln_set_accessible_name (bar, text);
  gtk_widget_set_visible (bar, peak > 0 && rate->estimate > 0);
  gtk_box_append (box, bar);
}

static void
append_timed_run (GtkBox *box, const KilnRun *run)
{
  const KilnRates *rates = run->rates;
  g_autofree char *time = rates != NULL ? kiln_seconds_describe (run->timing.median) : NULL;
  g_autofree char *title = g_strjoin (" · ", kiln_device_get_label (run->device), time, NULL);
  g_autofree char *peaks = rates != NULL ? kiln_peaks_describe (&rates->peaks) : NULL;

  kiln_cost_append_text (box, title, "heading");
  if (run->status != KILN_RUN_OK)
    kiln_cost_append_text (box, kiln_run_get_reason (run), "error");
  if (rates == NULL)
    return;

  for (guint i = 0; i < rates->steps->len; i++)
    {
      const KilnStepRates *step = &g_array_index (rates->steps, KilnStepRates, i);

      if (run->steps->len > 1)
        kiln_cost_append_text (box, step->kernel, "caption-heading");
      append_rate (box, &step->bytes, rates->peaks.bytes, FALSE);
      append_rate (box, &step->flops, rates->peaks.flops, TRUE);
    }
  if (peaks != NULL)
    kiln_cost_append_text (box, peaks, "caption");
  append_notes (box, rates->notes);
}

/* The rates come below the list, where a low window hides them. */
static gboolean
reveal_rates (GtkWidget *rates, GdkFrameClock *clock, gpointer user_data)
{
  KilnCostPage *self = user_data;
  graphene_rect_t bounds;

  if (!gtk_widget_get_mapped (rates) || gtk_widget_get_first_child (rates) == NULL ||
      !gtk_widget_compute_bounds (rates, gtk_widget_get_parent (rates), &bounds))
    return G_SOURCE_REMOVE;
  if (gtk_widget_get_height (rates) == 0)
    return G_SOURCE_CONTINUE;

  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), bounds.origin.y);
  return G_SOURCE_REMOVE;
}

static void
on_changed (KilnCostPage *self)
{
  const char *activity = kiln_costing_get_activity (self->costing);
  const GPtrArray *timed = kiln_costing_get_timed_runs (self->costing);
  const KilnRun *run = kiln_costing_get_run (self->costing);
  gboolean is_stale = kiln_costing_is_stale (self->costing);

  if (self->group != kiln_costing_get_group (self->costing))
    {
      self->group = kiln_costing_get_group (self->costing);
      fill_list (self);
      show_selected (self);
    }
  if (run != self->run)
    take_run (self, (KilnRun *) run);

  /* An edit only dims the rates. */
  if (!is_stale || timed == NULL)
    kiln_box_remove_all (self->rates);
  for (guint i = 0; !is_stale && timed != NULL && i < timed->len; i++)
    append_timed_run (self->rates, timed->pdata[i]);
  if (timed != self->revealed)
    gtk_widget_add_tick_callback (GTK_WIDGET (self->rates), reveal_rates, self, NULL);
  self->revealed = timed;

  gtk_widget_set_visible (GTK_WIDGET (self->activity), activity != NULL);
  kiln_label_show_text (self->failure, kiln_costing_get_failure (self->costing));
  gtk_widget_set_visible (GTK_WIDGET (self->chooser), activity == NULL && run != NULL);
  gtk_widget_set_visible (self->stop_button, activity != NULL);
  gtk_widget_set_visible (self->stale, is_stale && activity == NULL);
  gtk_widget_set_visible (self->split, run != NULL);
  gtk_widget_set_sensitive (self->measure_button, !is_stale && activity == NULL);
  kiln_widget_set_style (self->split, "dim-label", is_stale);
}

static void
on_row_activated (KilnCostPage *self, GtkListBoxRow *row)
{
  const KilnLineCost *line = self->ranked->pdata[gtk_list_box_row_get_index (row)];

  kiln_costing_select (self->costing, line);
  if (line->where->place.path != NULL)
    kiln_opener_show (self->opener, line->where->place.path,
                      kiln_costing_locate (self->costing, line));
}

static void
on_stop (KilnCostPage *self)
{
  kiln_costing_cancel (self->costing);
}

static void
on_measure (KilnCostPage *self)
{
  kiln_costing_measure (self->costing);
}

static void
kiln_cost_page_finalize (GObject *object)
{
  KilnCostPage *self = KILN_COST_PAGE (object);

  g_clear_pointer (&self->ranked, g_ptr_array_unref);
  g_clear_pointer (&self->run, kiln_run_unref);
  g_object_unref (self->costing);
  g_object_unref (self->opener);

  G_OBJECT_CLASS (kiln_cost_page_parent_class)->finalize (object);
}

static void
kiln_cost_page_class_init (KilnCostPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_cost_page_finalize;

  g_type_ensure (KILN_TYPE_SPLIT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/cost/kiln-cost-page.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnCostPage, chooser);
  gtk_widget_class_bind_template_child (widget_class, KilnCostPage, activity);
  gtk_widget_class_bind_template_child (widget_class, KilnCostPage, stop_button);
  gtk_widget_class_bind_template_child (widget_class, KilnCostPage, stale);
  gtk_widget_class_bind_template_child (widget_class, KilnCostPage, failure);
  gtk_widget_class_bind_template_child (widget_class, KilnCostPage, split);
  gtk_widget_class_bind_template_child (widget_class, KilnCostPage, card);
  gtk_widget_class_bind_template_child (widget_class, KilnCostPage, scroller);
  gtk_widget_class_bind_template_child (widget_class, KilnCostPage, all_ideal);
  gtk_widget_class_bind_template_child (widget_class, KilnCostPage, list);
  gtk_widget_class_bind_template_child (widget_class, KilnCostPage, measure_button);
  gtk_widget_class_bind_template_child (widget_class, KilnCostPage, rates);
  gtk_widget_class_bind_template_child (widget_class, KilnCostPage, notes);
  gtk_widget_class_bind_template_child (widget_class, KilnCostPage, model);
  gtk_widget_class_bind_template_callback (widget_class, on_group_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_stop);
  gtk_widget_class_bind_template_callback (widget_class, on_measure);
}

static void
kiln_cost_page_init (KilnCostPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_label_set_text (self->model, kiln_cost_describe_model ());
  kiln_name_inner_buttons (self->chooser, _ ("Work-group"));
}

GtkWidget *
kiln_cost_page_new (KilnCosting *costing, KilnOpener *opener)
{
  KilnCostPage *self = g_object_new (KILN_TYPE_COST_PAGE, NULL);

  self->costing = g_object_ref (costing);
  self->opener = g_object_ref (opener);
  g_object_bind_property (costing, "activity", self->activity, "label", G_BINDING_SYNC_CREATE);
  g_signal_connect_object (costing, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (costing, "selected", G_CALLBACK (show_selected), self,
                           G_CONNECT_SWAPPED);
  on_changed (self);
  return GTK_WIDGET (self);
}
