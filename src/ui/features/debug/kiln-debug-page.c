#include "config.h"

#include "ui/features/debug/kiln-debug-page.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-notice.h"
#include "ui/base/kiln-split.h"
#include "ui/base/kiln-widgets.h"
#include "ui/base/kiln-wrap-layout.h"
#include "ui/features/debug/kiln-group-view.h"
#include "ui/features/debug/kiln-item-chooser.h"
#include "ui/features/debug/kiln-memory-view.h"
#include "ui/features/debug/kiln-place-lists.h"
#include "ui/features/debug/kiln-variables-view.h"
#include "ui/features/run/kiln-controls.h"

#define PULSE_MS 150

struct _KilnDebugPage
{
  AdwBin parent_instance;

  GtkStack *pages;
  GtkProgressBar *progress;
  GtkLabel *failure;
  GtkMenuButton *item_button;
  GtkLabel *item_label;
  KilnItemChooser *chooser;
  GtkRange *slider;
  GtkLabel *count;
  GtkToggleButton *notes_button;
  GtkWidget *more_button;
  KilnNotice *stale;
  KilnNotice *busy;
  GtkWidget *notes_area;
  GtkLabel *notes;
  KilnVariablesView *variables;
  KilnGroupView *group;
  KilnMemoryView *memory;
  GtkListBox *calls;
  GtkListBox *breakpoints;
  GtkStackPage *printf_page;
  GtkTextBuffer *printed;

  KilnDebugger *debugger;
  guint pulse_source;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (KilnDebugPage, kiln_debug_page, ADW_TYPE_BIN)

static const KilnTraceItem *
get_item (KilnDebugPage *self)
{
  return &kiln_debugger_get_trace (self->debugger)
              ->items[kiln_debugger_get_step (self->debugger)->item];
}

/* The answer to what the user has just done shows even if the record's own notes are put away. */
static void
update_notes (KilnDebugPage *self)
{
  g_autofree char *notes = kiln_debugger_dup_notes (self->debugger);
  const char *const parts[] = { kiln_debugger_get_failure (self->debugger),
                                kiln_debugger_get_remark (self->debugger),
                                gtk_toggle_button_get_active (self->notes_button) ? notes : NULL };
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    if (parts[i] != NULL)
      g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", parts[i]);
  gtk_widget_set_visible (GTK_WIDGET (self->notes_button), notes != NULL);
  gtk_widget_set_visible (self->notes_area, text->len > 0);
  kiln_label_show_text (self->notes, text->str);
}

static void
update_item (KilnDebugPage *self)
{
  const KilnTrace *trace = kiln_debugger_get_trace (self->debugger);
  g_autofree char *name =
      kiln_trace_name_item (trace, kiln_debugger_get_step (self->debugger)->item);
  g_autofree char *item = g_strdup_printf (_ ("Work-item %s"), name);
  g_autofree char *text = g_strjoin (", ", item, trace->where, NULL);

  if (g_str_equal (text, gtk_label_get_text (self->item_label)))
    return;
  gtk_label_set_text (self->item_label, text);
  kiln_set_accessible_name (self->item_button, text);
  kiln_name_inner_buttons (self->item_button, text);
}

static void
on_moved (KilnDebugPage *self)
{
  const KilnTraceStep *step = kiln_debugger_get_step (self->debugger);
  g_autofree char *count = NULL;
  guint index, n_steps;

  if (step == NULL)
    return;

  index = step - get_item (self)->steps;
  n_steps = get_item (self)->n_steps;
  count = g_strdup_printf ("%u/%u", index + 1, n_steps);
  gtk_label_set_width_chars (self->count, 2 * (int) strlen (strchr (count, '/')) - 1);
  gtk_label_set_text (self->count, count);

  self->updating = TRUE;
  gtk_range_set_range (self->slider, 0, n_steps - 1);
  gtk_range_set_increments (self->slider, 1, MAX (n_steps / 20, 2));
  gtk_range_set_value (self->slider, index);
  self->updating = FALSE;
  update_item (self);
  update_notes (self);
}

static void
on_slid (KilnDebugPage *self)
{
  if (!self->updating && kiln_debugger_get_step (self->debugger) != NULL)
    kiln_debugger_go_to_step (self->debugger,
                              get_item (self)->steps + (guint) gtk_range_get_value (self->slider));
}

static gboolean
show_progress (gpointer user_data)
{
  KilnDebugPage *self = user_data;
  g_autofree char *text = NULL;
  double fraction;

  g_object_get (self->debugger, "progress", &fraction, NULL);
  text = fraction >= 0 ? g_strdup_printf (_ ("Recording a work-group: %.0f%%"), fraction * 100)
                       : g_strdup (_ ("Recording a work-group…"));
  kiln_notice_set_text (self->busy, text);
  if (fraction >= 0)
    gtk_progress_bar_set_fraction (self->progress, fraction);
  else
    gtk_progress_bar_pulse (self->progress);
  return G_SOURCE_CONTINUE;
}

static void
on_changed (KilnDebugPage *self)
{
  const KilnRun *run = kiln_debugger_get_run (self->debugger);
  gboolean is_recording = kiln_debugger_is_recording (self->debugger);

  gtk_stack_set_visible_child_name (self->pages, run != NULL    ? "session"
                                                 : is_recording ? "recording"
                                                                : "failed");
  gtk_label_set_text (self->failure, kiln_debugger_get_failure (self->debugger));
  kiln_notice_set_text (self->stale, kiln_debugger_is_stale (self->debugger) && !is_recording
                                         ? _ ("This record is out of date.")
                                         : NULL);
  kiln_text_buffer_show_text (self->printed, run != NULL ? run->output : "");
  gtk_stack_page_set_visible (self->printf_page, run != NULL && *run->output != '\0');
  update_notes (self);

  g_clear_handle_id (&self->pulse_source, g_source_remove);
  if (is_recording)
    self->pulse_source = g_timeout_add (PULSE_MS, show_progress, self);
  else
    kiln_notice_set_text (self->busy, NULL);
}

static void
on_variable_chosen (KilnDebugPage *self, const char *expression)
{
  kiln_group_view_show (self->group, expression);
}

static void
kiln_debug_page_dispose (GObject *object)
{
  KilnDebugPage *self = KILN_DEBUG_PAGE (object);

  self->updating = TRUE;
  g_clear_handle_id (&self->pulse_source, g_source_remove);
  g_clear_object (&self->debugger);

  G_OBJECT_CLASS (kiln_debug_page_parent_class)->dispose (object);
}

static void
kiln_debug_page_class_init (KilnDebugPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_debug_page_dispose;

  g_type_ensure (KILN_TYPE_GROUP_VIEW);
  g_type_ensure (KILN_TYPE_ITEM_CHOOSER);
  g_type_ensure (KILN_TYPE_MEMORY_VIEW);
  g_type_ensure (KILN_TYPE_NOTICE);
  g_type_ensure (KILN_TYPE_SPLIT);
  g_type_ensure (KILN_TYPE_VARIABLES_VIEW);
  g_type_ensure (KILN_TYPE_WRAP_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/debug/kiln-debug-page.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnDebugPage, pages);
  gtk_widget_class_bind_template_child (widget_class, KilnDebugPage, progress);
  gtk_widget_class_bind_template_child (widget_class, KilnDebugPage, failure);
  gtk_widget_class_bind_template_child (widget_class, KilnDebugPage, item_button);
  gtk_widget_class_bind_template_child (widget_class, KilnDebugPage, item_label);
  gtk_widget_class_bind_template_child (widget_class, KilnDebugPage, chooser);
  gtk_widget_class_bind_template_child (widget_class, KilnDebugPage, slider);
  gtk_widget_class_bind_template_child (widget_class, KilnDebugPage, count);
  gtk_widget_class_bind_template_child (widget_class, KilnDebugPage, notes_button);
  gtk_widget_class_bind_template_child (widget_class, KilnDebugPage, more_button);
  gtk_widget_class_bind_template_child (widget_class, KilnDebugPage, stale);
  gtk_widget_class_bind_template_child (widget_class, KilnDebugPage, busy);
  gtk_widget_class_bind_template_child (widget_class, KilnDebugPage, notes_area);
  gtk_widget_class_bind_template_child (widget_class, KilnDebugPage, notes);
  gtk_widget_class_bind_template_child (widget_class, KilnDebugPage, variables);
  gtk_widget_class_bind_template_child (widget_class, KilnDebugPage, group);
  gtk_widget_class_bind_template_child (widget_class, KilnDebugPage, memory);
  gtk_widget_class_bind_template_child (widget_class, KilnDebugPage, calls);
  gtk_widget_class_bind_template_child (widget_class, KilnDebugPage, breakpoints);
  gtk_widget_class_bind_template_child (widget_class, KilnDebugPage, printf_page);
  gtk_widget_class_bind_template_child (widget_class, KilnDebugPage, printed);
  gtk_widget_class_bind_template_callback (widget_class, on_slid);
  gtk_widget_class_bind_template_callback (widget_class, on_variable_chosen);
  gtk_widget_class_bind_template_callback (widget_class, update_notes);
}

static void
kiln_debug_page_init (KilnDebugPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  kiln_name_inner_buttons (self->item_button, _ ("Choose the Work-Item and the Launch"));
  kiln_name_inner_buttons (self->more_button, _ ("More Ways to Move"));
}

GtkWidget *
kiln_debug_page_new (KilnDebugger *debugger, KilnVariableList *variables, KilnOpener *opener)
{
  KilnDebugPage *self = g_object_new (KILN_TYPE_DEBUG_PAGE, NULL);

  self->debugger = g_object_ref (debugger);
  kiln_item_chooser_bind (self->chooser, debugger);
  kiln_variables_view_bind (self->variables, debugger, variables);
  kiln_group_view_bind (self->group, debugger);
  kiln_memory_view_bind (self->memory, debugger);
  kiln_place_list_show_calls (self->calls, debugger);
  kiln_place_list_show_breakpoints (self->breakpoints, kiln_debugger_get_breakpoints (debugger),
                                    opener);
  kiln_widget_follow (self, debugger, "changed", G_CALLBACK (on_changed));
  kiln_widget_follow (self, debugger, "moved", G_CALLBACK (on_moved));
  return GTK_WIDGET (self);
}

void
kiln_debug_page_ask_for_item (KilnDebugPage *self)
{
  gtk_menu_button_popup (self->item_button);
}

void
kiln_debug_page_ask_for_watch (KilnDebugPage *self)
{
  kiln_variables_view_ask_for_watch (self->variables);
}

void
kiln_debug_page_take_focus (KilnDebugPage *self)
{
  if (kiln_debugger_get_step (self->debugger) != NULL)
    kiln_variables_view_take_focus (self->variables);
  else
    gtk_widget_child_focus (GTK_WIDGET (self), GTK_DIR_TAB_FORWARD);
}
