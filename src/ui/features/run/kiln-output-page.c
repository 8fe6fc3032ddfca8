#include "config.h"

#include "ui/features/run/kiln-output-page.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "ui/arrays/kiln-array-viewer.h"
#include "ui/base/kiln-split.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/run/kiln-output-save.h"
#include "ui/features/run/kiln-run-summary.h"

#define PRINTF_VIEW "printf"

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
  GtkStack *stack;
  KilnArrayViewer *viewer;
  GtkTextBuffer *printed;

  KilnLauncher *launcher;
  KilnDocumentList *documents;
  KilnProgramList *programs;
  GSimpleAction *view_action;
  KilnRun *run;                /* on show */
  const KilnRunBuffer *buffer; /* of that run, or NULL */

  /* What the user chose, which outlasts a run; NULL leaves it to the page. */
  char *chosen_buffer;
  char *chosen_view;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (KilnOutputPage, kiln_output_page, ADW_TYPE_BIN)

/* Keeps the selection if the items stay the same. */
static void
set_items (GtkDropDown *drop_down, GStrvBuilder *builder)
{
  g_auto (GStrv) items = g_strv_builder_end (builder);
  GtkStringList *list = GTK_STRING_LIST (gtk_drop_down_get_model (drop_down));
  guint length = g_list_model_get_n_items (G_LIST_MODEL (list));
  gboolean is_same = length == g_strv_length (items);

  for (guint i = 0; i < length && is_same; i++)
    is_same = g_str_equal (gtk_string_list_get_string (list, i), items[i]);
  if (!is_same)
    gtk_string_list_splice (list, 0, length, (const char *const *) items);
}

static int
rank_buffer (KilnOutputPage *self, const KilnRunEntry *entry, const KilnRunBuffer *buffer)
{
  return 8 * (g_strcmp0 (buffer->name, self->chosen_buffer) == 0) + 4 * (buffer == entry->odd_one) +
         2 * !!buffer->changed + !!buffer->is_output;
}

static void
list_buffers (KilnOutputPage *self, const KilnRunEntry *entry)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  guint selected = 0;

  self->buffer = NULL;
  for (guint i = 0; i < self->run->buffers->len; i++)
    {
      const KilnRunBuffer *buffer = g_ptr_array_index (self->run->buffers, i);

      g_strv_builder_add (names, buffer->name);
      if (self->buffer == NULL ||
          rank_buffer (self, entry, buffer) > rank_buffer (self, entry, self->buffer))
        {
          self->buffer = buffer;
          selected = i;
        }
    }
  set_items (self->buffers, names);
  gtk_drop_down_set_selected (self->buffers, selected);
}

static void
show_buffer (KilnOutputPage *self, const KilnRunEntry *entry)
{
  const KilnRunBuffer *buffer = self->buffer;
  const KilnRunBuffer *other =
      entry->opponent != NULL ? kiln_run_find_buffer (entry->opponent, buffer->name) : NULL;
  g_autoptr (KilnArray) array = kiln_array_reshape (buffer->array, buffer->picture);
  g_autoptr (GStrvBuilder) components = g_strv_builder_new ();
  KilnArraySubject subject = { .name = buffer->name,
                               .array = array,
                               .tolerance = buffer->tolerance };

  g_strv_builder_add (components, C_ ("components of a vector", "All"));
  for (guint i = 0; i < array->type.width && array->type.width > 1; i++)
    g_strv_builder_add (components, kiln_element_type_get_component_name (array->type, i));
  set_items (self->components, components);
  subject.component =
      (int) MIN (gtk_drop_down_get_selected (self->components), array->type.width) - 1;

  if (buffer->expected != NULL)
    {
      subject.reference = buffer->expected;
      /* Translators: as in “out[3] = 4 (expected: 5)” */
      subject.reference_name = _ ("expected");
    }
  else if (other != NULL)
    {
      subject.reference = other->array;
      if (buffer == entry->odd_one)
        subject.tolerance = entry->odd_tolerance;
      subject.reference_name = (char *) kiln_device_get_label (entry->opponent->device);
    }
  kiln_array_viewer_show (self->viewer, &subject);
}

static void
show_printed (KilnOutputPage *self)
{
  g_autofree char *text =
      g_strjoin ("\n", self->run->output,
                 self->run->output_was_cut ? _ ("… the rest is left out") : NULL, NULL);
  g_autofree char *old = NULL;

  /* Setting it again would scroll back to its start. */
  g_object_get (self->printed, "text", &old, NULL);
  if (!g_str_equal (text, old))
    gtk_text_buffer_set_text (self->printed, text, -1);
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
  return self->buffer->picture.y > 1 ? "image" : "table";
}

static void
update_view (KilnOutputPage *self)
{
  g_autofree char *view = g_strdup (pick_view (self));
  gboolean shows_array = self->buffer != NULL && !g_str_equal (view, PRINTF_VIEW);

  g_simple_action_set_state (self->view_action, g_variant_new_string (view));
  gtk_stack_set_visible_child_name (self->stack, shows_array ? "array" : PRINTF_VIEW);
  gtk_widget_set_visible (GTK_WIDGET (self->components),
                          shows_array && self->buffer->array->type.width > 1);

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
  const KilnRunEntry *entry = kiln_run_list_get_selected (kiln_launcher_get_runs (self->launcher));
  gboolean is_empty = entry == NULL && !kiln_launcher_is_busy (self->launcher) &&
                      kiln_launcher_get_verdict (self->launcher) == KILN_VERDICT_NONE;

  gtk_stack_set_visible_child_name (self->pages, is_empty ? "empty" : "results");
  gtk_widget_set_visible (self->data, self->run != NULL);
  gtk_widget_set_sensitive (self->toolbar, has_data (entry));
  if (!has_data (entry))
    gtk_widget_set_opacity (GTK_WIDGET (self->stack), 0.25);
  else
    gtk_widget_set_opacity (GTK_WIDGET (self->stack), is_left_behind (self->launcher) ? 0.7 : 1);
}

static void
update (KilnOutputPage *self)
{
  const KilnRunEntry *entry = kiln_run_list_get_selected (kiln_launcher_get_runs (self->launcher));

  if (has_data (entry))
    {
      g_clear_pointer (&self->run, kiln_run_unref);
      self->run = kiln_run_ref (entry->run);

      self->updating = TRUE;
      list_buffers (self, entry);
      if (self->buffer != NULL)
        show_buffer (self, entry);
      self->updating = FALSE;

      show_printed (self);
      update_view (self);
      gtk_widget_set_visible (GTK_WIDGET (self->buffers), self->buffer != NULL);
      gtk_widget_set_sensitive (self->array_buttons, self->buffer != NULL);
      gtk_widget_set_visible (self->printf_button, *self->run->output != '\0');
      gtk_widget_action_set_enabled (GTK_WIDGET (self), "buffer.save", self->buffer != NULL);
    }
  update_state (self);
}

static void
on_setup_switched (KilnOutputPage *self)
{
  self->buffer = NULL;
  g_clear_pointer (&self->run, kiln_run_unref);
  g_clear_pointer (&self->chosen_buffer, g_free);
  g_clear_pointer (&self->chosen_view, g_free);
  kiln_array_viewer_clear (self->viewer);
  update_state (self);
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
  if (!self->updating)
    update (self);
}

static void
on_viewer_switched (KilnOutputPage *self, const char *view)
{
  if (self->updating)
    return;
  kiln_take_string (&self->chosen_view, g_strdup (view));
  update_view (self);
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
  const KilnRunEntry *entry = kiln_run_list_get_selected (kiln_launcher_get_runs (self->launcher));

  kiln_take_string (&self->chosen_buffer, g_strdup (entry->odd_one->name));
  if (g_str_equal (pick_view (self), PRINTF_VIEW))
    kiln_take_string (&self->chosen_view, g_strdup ("table"));
  gtk_drop_down_set_selected (self->components, 0);
  update (self);
  kiln_array_viewer_go_to_difference (self->viewer);
}

static void
save_buffer (GtkWidget *widget, const char *action, GVariant *extension)
{
  KilnOutputPage *self = KILN_OUTPUT_PAGE (widget);

  if (self->buffer != NULL)
    kiln_output_save (widget, self->documents, self->programs, self->buffer,
                      self->run->setup->folder, g_variant_get_string (extension, NULL));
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

  G_OBJECT_CLASS (kiln_output_page_parent_class)->finalize (object);
}

static void
kiln_output_page_class_init (KilnOutputPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_output_page_finalize;

  gtk_widget_class_install_action (widget_class, "buffer.save", "s", save_buffer);
  gtk_widget_class_install_action (widget_class, "buffer.go-to-difference", NULL, go_to_difference);

  g_type_ensure (KILN_TYPE_ARRAY_VIEWER);
  g_type_ensure (KILN_TYPE_RUN_SUMMARY);
  g_type_ensure (KILN_TYPE_SPLIT);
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
  gtk_widget_class_bind_template_child (widget_class, KilnOutputPage, stack);
  gtk_widget_class_bind_template_child (widget_class, KilnOutputPage, viewer);
  gtk_widget_class_bind_template_child (widget_class, KilnOutputPage, printed);
  gtk_widget_class_bind_template_callback (widget_class, on_buffer_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_component_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_viewer_switched);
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
}

GtkWidget *
kiln_output_page_new (KilnLauncher *launcher,
                      KilnDocumentList *documents,
                      KilnProgramList *programs)
{
  KilnOutputPage *self = g_object_new (KILN_TYPE_OUTPUT_PAGE, NULL);

  self->launcher = g_object_ref (launcher);
  self->documents = g_object_ref (documents);
  self->programs = g_object_ref (programs);
  kiln_run_summary_bind (self->summary, launcher);
  g_signal_connect_object (launcher, "notify::verdict", G_CALLBACK (update_state), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (launcher, "notify::busy", G_CALLBACK (update_state), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (launcher, "notify::renewing", G_CALLBACK (update_state), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (launcher, "notify::has-old-runs", G_CALLBACK (update_state), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (launcher, "notify::obstacle", G_CALLBACK (update_state), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (kiln_launcher_get_runs (launcher), "changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (kiln_launcher_get_form (launcher), "switched",
                           G_CALLBACK (on_setup_switched), self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}
