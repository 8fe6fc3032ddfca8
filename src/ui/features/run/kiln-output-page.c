#include "config.h"

#include "ui/features/run/kiln-output-page.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "ui/arrays/kiln-array-viewer.h"
#include "ui/base/kiln-split.h"
#include "ui/base/kiln-widgets.h"
#include "ui/base/kiln-wrap-layout.h"
#include "ui/features/run/kiln-buffer-display.h"
#include "ui/features/run/kiln-controls.h"
#include "ui/features/run/kiln-output-save.h"
#include "ui/features/run/kiln-run-summary.h"
#include "ui/features/run/kiln-timeline.h"

#define PRINTF_VIEW "printf"

/* A struct can have thousands of values. */
#define MAX_COMPONENTS 256U

struct _KilnOutputPage
{
  AdwBin parent_instance;

  GtkStack *pages;
  KilnRunSummary *summary;
  GtkWidget *data;
  GtkWidget *toolbar;
  GtkDropDown *buffers;
  GtkDropDown *components;
  GtkWidget *array_buttons;
  GtkWidget *printf_button;
  GtkWidget *save_button;
  KilnTimeline *timeline;
  GtkToggleButton *compare_button;
  GtkWidget *notice;
  GtkLabel *notice_label;
  GtkWidget *stop_button;
  GtkWidget *fetch_button;
  GtkStack *stack;
  KilnArrayViewer *viewer;
  GtkTextBuffer *printed;

  KilnLauncher *launcher;
  KilnDocumentList *documents;
  KilnProgramList *programs;
  KilnPlayback *playback;
  GSimpleAction *view_action;
  KilnRun *run;                /* on show */
  const KilnRunBuffer *buffer; /* of that run, or NULL */

  /* What the user chose, which outlasts a run; NULL leaves it to the page. */
  char *chosen_buffer;
  char *chosen_view;
  char *chosen_component;

  char *pending_save;        /* the extension of a save that waits for the whole buffer */
  gboolean wants_difference; /* The next result is to be shown where it differs. */
  gboolean has_offered_comparison;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (KilnOutputPage, kiln_output_page, ADW_TYPE_BIN)

static gboolean
is_written_last (const KilnRun *run, const KilnRunBuffer *buffer)
{
  const KilnRunStep *last = run->steps->pdata[run->steps->len - 1];

  for (guint i = 0; i < last->signature->n_parameters; i++)
    if (!last->signature->parameters[i].is_read_only &&
        kiln_run_find_buffer (run, last->signature->parameters[i].name) == buffer)
      return TRUE;
  return FALSE;
}

/* The result of a sequence is likeliest the buffer that is expected, or else the first of a swap,
 * or else one that the last step writes. */
static int
rank_buffer (KilnOutputPage *self, const KilnRunEntry *entry, const KilnRunBuffer *buffer)
{
  const char *swap = entry->run->setup->swap;
  const gboolean merits[] = {
    g_strcmp0 (buffer->name, self->chosen_buffer) == 0,
    buffer == entry->odd_one,
    buffer->expected != NULL,
    swap != NULL && g_str_has_prefix (swap, buffer->name) &&
        strcspn (swap, ", ") == strlen (buffer->name),
    buffer->changed,
    is_written_last (entry->run, buffer),
    buffer->is_output,
  };
  int rank = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (merits); i++)
    rank = 2 * rank + !!merits[i];
  return rank;
}

static void
list_buffers (KilnOutputPage *self, const KilnRunEntry *entry)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) names = NULL;

  self->buffer = NULL;
  for (guint i = 0; i < self->run->buffers->len; i++)
    {
      const KilnRunBuffer *buffer = g_ptr_array_index (self->run->buffers, i);

      g_strv_builder_add (builder, buffer->name);
      if (self->buffer == NULL ||
          rank_buffer (self, entry, buffer) > rank_buffer (self, entry, self->buffer))
        self->buffer = buffer;
    }
  names = g_strv_builder_end (builder);
  kiln_drop_down_show_choice (self->buffers, (const char *const *) names,
                              self->buffer != NULL ? self->buffer->name : NULL);
}

static void
list_components (KilnOutputPage *self)
{
  guint width = kiln_array_get_width (self->buffer->array);
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  gboolean has_chosen;

  g_ptr_array_add (names, g_strdup (C_ ("components of a vector", "All")));
  for (guint i = 0; i < MIN (width, MAX_COMPONENTS) && width > 1; i++)
    g_ptr_array_add (names, kiln_array_dup_component_name (self->buffer->array, i));
  has_chosen = self->chosen_component != NULL &&
               g_strv_contains ((const char *const *) names->pdata, self->chosen_component);
  kiln_drop_down_show_choice (self->components, (const char *const *) names->pdata,
                              has_chosen ? self->chosen_component : names->pdata[0]);
}

static const KilnRunEntry *
get_entry (KilnOutputPage *self)
{
  return kiln_run_list_get_selected (kiln_launcher_get_runs (self->launcher));
}

static void
update_notice (KilnOutputPage *self)
{
  const KilnShot *shot = kiln_playback_get_shot (self->playback);
  const char *trouble = kiln_playback_get_trouble (self->playback);
  g_autofree char *head = shot->is_partial && self->buffer != NULL
                              /* Translators: the two numbers count elements of a buffer */
                              ? g_strdup_printf (_ ("The first %zu of %zu"), shot->array->length,
                                                 (gsize) self->buffer->length)
                              : NULL;

  if (trouble != NULL)
    g_clear_pointer (&self->pending_save, g_free);
  gtk_widget_set_visible (self->notice, trouble != NULL || head != NULL);
  gtk_widget_set_visible (self->fetch_button, trouble == NULL);
  gtk_label_set_text (self->notice_label, trouble != NULL ? trouble : head);
  gtk_widget_set_opacity (GTK_WIDGET (self->viewer), shot->is_wanted ? 1 : 0.4);
}

static void
save_if_ready (KilnOutputPage *self)
{
  const KilnShot *shot = kiln_playback_get_shot (self->playback);

  if (self->pending_save == NULL || !shot->is_wanted || shot->is_partial)
    return;
  kiln_output_save (GTK_WIDGET (self), self->documents, self->programs, self->buffer, shot->array,
                    self->run->setup->folder, self->pending_save);
  g_clear_pointer (&self->pending_save, g_free);
}

static void
show_shot (KilnOutputPage *self)
{
  const KilnRunEntry *entry = get_entry (self);
  KilnBufferDisplay display = { (int) gtk_drop_down_get_selected (self->components) - 1,
                                gtk_toggle_button_get_active (self->compare_button),
                                kiln_setup_form_is_recorded (
                                    kiln_launcher_get_form (self->launcher)) };

  if (self->updating)
    return;

  if (self->buffer != NULL)
    kiln_buffer_display_fill (display, self->viewer, self->playback,
                              entry != NULL && entry->run == self->run ? entry : NULL);
  update_notice (self);
  save_if_ready (self);
}

static void
show_printed (KilnOutputPage *self)
{
  g_autofree char *text =
      g_strjoin ("\n", self->run->output,
                 self->run->output_was_cut ? _ ("… the rest is left out") : NULL, NULL);

  kiln_text_buffer_show_text (self->printed, text);
}

static const char *
pick_view (KilnOutputPage *self)
{
  gboolean has_printed = self->run != NULL && *self->run->output != '\0';

  if (self->buffer == NULL)
    return PRINTF_VIEW;
  if (self->chosen_view != NULL && (has_printed || !g_str_equal (self->chosen_view, PRINTF_VIEW)))
    return self->chosen_view;
  if (has_printed)
    return PRINTF_VIEW;
  return self->buffer->picture.y > 1 && self->buffer->array->record == NULL &&
                 !self->buffer->is_partial
             ? "image"
             : "table";
}

static void
update_view (KilnOutputPage *self)
{
  g_autofree char *view = g_strdup (pick_view (self));
  gboolean shows_array = self->buffer != NULL && !g_str_equal (view, PRINTF_VIEW);

  g_simple_action_set_state (self->view_action, g_variant_new_string (view));
  gtk_stack_set_visible_child_name (self->stack, shows_array ? "array" : PRINTF_VIEW);
  gtk_widget_set_visible (GTK_WIDGET (self->components),
                          shows_array && kiln_array_get_width (self->buffer->array) > 1);

  self->updating = TRUE;
  if (shows_array)
    kiln_array_viewer_set_view (self->viewer, view);
  self->updating = FALSE;
}

static gboolean
has_data (const KilnRunEntry *entry)
{
  return entry != NULL && (entry->run->buffers->len > 0 || *entry->run->output != '\0');
}

/* A picture that follows the typing would flicker if it were dimmed at every key. */
static gboolean
is_left_behind (KilnLauncher *launcher)
{
  return kiln_launcher_has_old_runs (launcher) &&
         (kiln_launcher_get_obstacle (launcher) != NULL || !kiln_launcher_is_renewing (launcher));
}

/* Earlier data stays, dimmed, through a broken build or a bad launch, so nothing jumps about. */
static void
update_state (KilnOutputPage *self)
{
  const KilnRunEntry *entry = get_entry (self);
  gboolean is_empty = entry == NULL && !kiln_launcher_is_busy (self->launcher) &&
                      kiln_launcher_get_verdict (self->launcher) == KILN_VERDICT_NONE;

  gtk_stack_set_visible_child_name (self->pages, is_empty ? "empty" : "results");
  gtk_widget_set_visible (self->data, self->run != NULL);
  gtk_widget_set_sensitive (self->toolbar, has_data (entry));
  gtk_widget_set_sensitive (GTK_WIDGET (self->timeline), has_data (entry));
  if (!has_data (entry))
    gtk_widget_set_opacity (GTK_WIDGET (self->stack), 0.25);
  else
    gtk_widget_set_opacity (GTK_WIDGET (self->stack), is_left_behind (self->launcher) ? 0.7 : 1);
}

static void
take_run (KilnOutputPage *self, const KilnRunEntry *entry)
{
  g_autoptr (KilnRun) old = self->run;
  const KilnRunBuffer *old_buffer = self->buffer;

  self->run = kiln_run_ref (entry->run);
  self->updating = TRUE;
  list_buffers (self, entry);
  if (self->buffer != NULL)
    list_components (self);
  kiln_playback_set_subject (self->playback, self->run, self->buffer);
  self->updating = FALSE;

  if (self->buffer != old_buffer)
    g_clear_pointer (&self->pending_save, g_free);

  /* The values of a simulation seldom fill the range of a picture: those of Life are 0 and 1. */
  if ((old == NULL || old->n_rounds <= 1) && self->run->n_rounds > 1 && self->buffer != NULL &&
      kiln_array_get_width (self->buffer->array) == 1)
    kiln_array_viewer_stretch (self->viewer);
}

static void
update (KilnOutputPage *self)
{
  const KilnRunEntry *entry = get_entry (self);

  if (has_data (entry))
    {
      take_run (self, entry);
      show_shot (self);
      show_printed (self);
      update_view (self);
      gtk_widget_set_visible (GTK_WIDGET (self->buffers), self->buffer != NULL);
      gtk_widget_set_visible (GTK_WIDGET (self->compare_button), self->buffer != NULL);
      gtk_widget_set_sensitive (self->array_buttons, self->buffer != NULL);
      gtk_widget_set_visible (self->printf_button, *self->run->output != '\0');
      gtk_widget_action_set_enabled (GTK_WIDGET (self), "buffer.save", self->buffer != NULL);
    }
  update_state (self);
}

/* A recorded launch is run in order to be compared. */
static void
offer_comparison (KilnOutputPage *self)
{
  if (self->has_offered_comparison ||
      !kiln_setup_form_is_recorded (kiln_launcher_get_form (self->launcher)))
    return;

  self->has_offered_comparison = TRUE;
  gtk_toggle_button_set_active (self->compare_button, TRUE);
}

static void
on_setup_switched (KilnOutputPage *self)
{
  self->buffer = NULL;
  g_clear_pointer (&self->run, kiln_run_unref);
  g_clear_pointer (&self->chosen_buffer, g_free);
  g_clear_pointer (&self->chosen_view, g_free);
  g_clear_pointer (&self->chosen_component, g_free);
  g_clear_pointer (&self->pending_save, g_free);
  kiln_playback_set_subject (self->playback, NULL, NULL);
  update_notice (self);
  kiln_array_viewer_clear (self->viewer);
  update_state (self);
  self->wants_difference = FALSE;
  offer_comparison (self);
}

static void
on_buffer_selected (KilnOutputPage *self)
{
  GtkStringObject *item = gtk_drop_down_get_selected_item (self->buffers);

  if (self->updating || item == NULL)
    return;
  kiln_take_string (&self->chosen_buffer, g_strdup (gtk_string_object_get_string (item)));
  update (self);
}

static void
on_component_selected (KilnOutputPage *self)
{
  GtkStringObject *item = gtk_drop_down_get_selected_item (self->components);

  if (self->updating || item == NULL)
    return;
  kiln_take_string (&self->chosen_component, g_strdup (gtk_string_object_get_string (item)));
  show_shot (self);
}

static void
on_viewer_switched (KilnOutputPage *self, const char *view)
{
  if (self->updating)
    return;
  kiln_take_string (&self->chosen_view, g_strdup (view));
  update_view (self);

  /* These views sum a buffer up, so its head would mislead. */
  if (!g_str_equal (view, "table") && !g_str_equal (view, PRINTF_VIEW))
    kiln_playback_fetch_whole (self->playback);
}

static void
on_view_chosen (KilnOutputPage *self, GVariant *view)
{
  on_viewer_switched (self, g_variant_get_string (view, NULL));
}

static void
go_to_difference (GtkWidget *widget, const char *action, GVariant *parameter)
{
  KilnOutputPage *self = KILN_OUTPUT_PAGE (widget);
  const KilnRunEntry *entry = get_entry (self);

  kiln_take_string (&self->chosen_buffer, g_strdup (entry->odd_one->name));
  if (g_str_equal (pick_view (self), PRINTF_VIEW))
    kiln_take_string (&self->chosen_view, g_strdup ("table"));
  gtk_drop_down_set_selected (self->components, 0);
  update (self);
  kiln_playback_seek (self->playback, G_MAXUINT64);
  kiln_array_viewer_go_to_difference (self->viewer);
}

static void
debug_cell (KilnOutputPage *self)
{
  g_autofree char *cell = kiln_array_viewer_dup_cell (self->viewer);
  guint64 position = kiln_playback_get_position (self->playback);
  gboolean is_early = position < kiln_itinerary_get_end (kiln_run_get_itinerary (self->run));
  KilnMoment moment = position > 0 ? kiln_run_get_moment (self->run, position) : (KilnMoment){ 0 };

  if (position == 0)
    kiln_show_toast (GTK_WIDGET (self), _ ("No kernel has run at the start, so %s is an input."),
                     cell);
  else
    gtk_widget_activate_action (GTK_WIDGET (self), "win.debug-cell", "(sbuu)", cell, is_early,
                                moment.rounds, moment.step);
}

static void
on_finished (KilnOutputPage *self)
{
  if (self->wants_difference && get_entry (self) != NULL && get_entry (self)->odd_one != NULL)
    go_to_difference (GTK_WIDGET (self), NULL, NULL);
  self->wants_difference = FALSE;
}

void
kiln_output_page_show_difference (KilnOutputPage *self)
{
  self->wants_difference = TRUE;
}

static void
save_buffer (GtkWidget *widget, const char *action, GVariant *extension)
{
  KilnOutputPage *self = KILN_OUTPUT_PAGE (widget);

  if (self->buffer == NULL)
    return;
  kiln_take_string (&self->pending_save, g_variant_dup_string (extension, NULL));
  kiln_playback_fetch_whole (self->playback);
  update_notice (self);
  save_if_ready (self);
}

static void
fetch_buffer (GtkWidget *widget, const char *action, GVariant *parameter)
{
  kiln_playback_fetch_whole (KILN_OUTPUT_PAGE (widget)->playback);
}

static void
stop_fetching (GtkWidget *widget, const char *action, GVariant *parameter)
{
  KilnOutputPage *self = KILN_OUTPUT_PAGE (widget);

  g_clear_pointer (&self->pending_save, g_free);
  kiln_playback_give_up (self->playback);
}

static void
kiln_output_page_finalize (GObject *object)
{
  KilnOutputPage *self = KILN_OUTPUT_PAGE (object);

  g_object_unref (self->launcher);
  g_object_unref (self->documents);
  g_object_unref (self->programs);
  g_object_unref (self->view_action);
  g_clear_pointer (&self->run, kiln_run_unref);
  g_free (self->chosen_buffer);
  g_free (self->chosen_view);
  g_free (self->chosen_component);
  g_free (self->pending_save);
  g_object_unref (self->playback);

  G_OBJECT_CLASS (kiln_output_page_parent_class)->finalize (object);
}

static void
kiln_output_page_class_init (KilnOutputPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_output_page_finalize;

  gtk_widget_class_install_action (widget_class, "buffer.save", "s", save_buffer);
  gtk_widget_class_install_action (widget_class, "buffer.fetch", NULL, fetch_buffer);
  gtk_widget_class_install_action (widget_class, "buffer.stop-fetching", NULL, stop_fetching);
  gtk_widget_class_install_action (widget_class, "buffer.go-to-difference", NULL, go_to_difference);

  g_type_ensure (KILN_TYPE_ARRAY_VIEWER);
  g_type_ensure (KILN_TYPE_RUN_SUMMARY);
  g_type_ensure (KILN_TYPE_SPLIT);
  g_type_ensure (KILN_TYPE_TIMELINE);
  g_type_ensure (KILN_TYPE_WRAP_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/run/kiln-output-page.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnOutputPage, pages);
  gtk_widget_class_bind_template_child (widget_class, KilnOutputPage, summary);
  gtk_widget_class_bind_template_child (widget_class, KilnOutputPage, data);
  gtk_widget_class_bind_template_child (widget_class, KilnOutputPage, toolbar);
  gtk_widget_class_bind_template_child (widget_class, KilnOutputPage, buffers);
  gtk_widget_class_bind_template_child (widget_class, KilnOutputPage, components);
  gtk_widget_class_bind_template_child (widget_class, KilnOutputPage, array_buttons);
  gtk_widget_class_bind_template_child (widget_class, KilnOutputPage, printf_button);
  gtk_widget_class_bind_template_child (widget_class, KilnOutputPage, save_button);
  gtk_widget_class_bind_template_child (widget_class, KilnOutputPage, timeline);
  gtk_widget_class_bind_template_child (widget_class, KilnOutputPage, compare_button);
  gtk_widget_class_bind_template_child (widget_class, KilnOutputPage, notice);
  gtk_widget_class_bind_template_child (widget_class, KilnOutputPage, notice_label);
  gtk_widget_class_bind_template_child (widget_class, KilnOutputPage, stop_button);
  gtk_widget_class_bind_template_child (widget_class, KilnOutputPage, fetch_button);
  gtk_widget_class_bind_template_child (widget_class, KilnOutputPage, stack);
  gtk_widget_class_bind_template_child (widget_class, KilnOutputPage, viewer);
  gtk_widget_class_bind_template_child (widget_class, KilnOutputPage, printed);
  gtk_widget_class_bind_template_callback (widget_class, on_buffer_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_component_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_viewer_switched);
  gtk_widget_class_bind_template_callback (widget_class, show_shot);
  gtk_widget_class_bind_template_callback (widget_class, debug_cell);
}

static void
kiln_output_page_init (KilnOutputPage *self)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  self->view_action =
      g_simple_action_new_stateful ("view", G_VARIANT_TYPE_STRING, g_variant_new_string ("table"));
  g_signal_connect_swapped (self->view_action, "activate", G_CALLBACK (on_view_chosen), self);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (self->view_action));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "output", G_ACTION_GROUP (actions));

  self->updating = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  self->updating = FALSE;
  kiln_name_inner_buttons (self->buffers, _ ("Buffer"));
  kiln_name_inner_buttons (self->components, _ ("Component"));
  kiln_name_inner_buttons (self->save_button, _ ("Save Buffer"));
  kiln_array_viewer_offer_writer (self->viewer);
}

GtkWidget *
kiln_output_page_new (KilnLauncher *launcher,
                      KilnDocumentList *documents,
                      KilnProgramList *programs)
{
  static const char *const states[] = { "notify::verdict", "notify::busy", "notify::renewing",
                                        "notify::has-old-runs", "notify::obstacle" };
  KilnOutputPage *self = g_object_new (KILN_TYPE_OUTPUT_PAGE, NULL);

  self->launcher = g_object_ref (launcher);
  self->documents = g_object_ref (documents);
  self->programs = g_object_ref (programs);
  self->playback = kiln_playback_new (launcher);
  kiln_run_summary_bind (self->summary, launcher, self->playback);
  kiln_timeline_bind (self->timeline, self->playback, self->viewer);
  g_object_bind_property (self->playback, "fetching", self->stop_button, "visible",
                          G_BINDING_SYNC_CREATE);
  g_object_bind_property (self->playback, "fetching", self->fetch_button, "sensitive",
                          G_BINDING_INVERT_BOOLEAN);
  kiln_widget_follow (self, self->playback, "shot", G_CALLBACK (show_shot));
  kiln_widget_follow (self, self->playback, "notify::trouble", G_CALLBACK (update_notice));
  for (gsize i = 0; i < G_N_ELEMENTS (states); i++)
    g_signal_connect_object (launcher, states[i], G_CALLBACK (update_state), self,
                             G_CONNECT_SWAPPED);
  g_signal_connect_object (kiln_launcher_get_runs (launcher), "changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (kiln_launcher_get_form (launcher), "switched",
                           G_CALLBACK (on_setup_switched), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (launcher, "finished", G_CALLBACK (on_finished), self, G_CONNECT_SWAPPED);
  offer_comparison (self);
  update (self);
  return GTK_WIDGET (self);
}
