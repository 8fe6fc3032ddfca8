#include "config.h"

#include "ui/features/search/kiln-rename-dialog.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/search/kiln-match.h"
#include "ui/features/search/kiln-progress-label.h"
#include "workbench/files/kiln-cancellable.h"
#include "workbench/symbols/kiln-rename-check.h"

#define TYPING_DELAY_MS 300

struct _KilnRenameDialog
{
  AdwBin parent_instance;

  GtkEditable *entry;
  GtkWidget *rename_button;
  GtkSpinner *spinner;
  GtkLabel *summary;
  GtkLabel *warnings;
  GtkLabel *problem;
  GtkCheckButton *all_code;
  GtkCheckButton *all_text;
  GtkListView *list;
  GtkSingleSelection *selection;

  KilnRenamer *renamer;
  KilnProgram *program;
  KilnReferences *references; /* This is NULL until the symbol is found to be renamable. */
  GPtrArray *matches;         /* There is a KilnMatch for each of its occurrences. */
  KilnRenaming *renaming;     /* This is NULL unless what is shown has passed the check. */
  char *extent;
  GCancellable *working;
  guint delay_source;
  gboolean is_ticking;   /* The ticks of the rows and those for all are being made to agree. */
  gboolean is_confirmed; /* The user has pressed Enter while the check is under way. */
};

G_DEFINE_FINAL_TYPE (KilnRenameDialog, kiln_rename_dialog, ADW_TYPE_BIN)

static void
show_state (KilnRenameDialog *self, gboolean is_busy, const GError *error)
{
  g_autoptr (GString) warnings = g_string_new (NULL);

  for (guint i = 0; self->renaming != NULL && i < self->renaming->warnings->len; i++)
    g_string_append_printf (warnings, "%s%s", i > 0 ? " " : "",
                            (const char *) self->renaming->warnings->pdata[i]);

  /* The old warnings stay during a check, so that the list does not move under the pointer. */
  if (!is_busy)
    kiln_label_show_text (self->warnings, warnings->str);
  kiln_entry_show_error (GTK_WIDGET (self->entry), self->problem,
                         error != NULL ? error->message : NULL);
  kiln_label_follow_progress (self->summary, NULL);
  kiln_label_show_text (self->summary, self->extent);
  gtk_spinner_set_spinning (self->spinner, is_busy);
  gtk_widget_set_sensitive (self->rename_button,
                            self->references != NULL && (is_busy || self->renaming != NULL));
}

static void
confirm (KilnRenameDialog *self)
{
  self->is_confirmed = gtk_widget_get_sensitive (self->rename_button);
  if (self->renaming == NULL)
    return;

  kiln_renamer_apply (self->renamer, self->renaming, self->program);
  g_clear_pointer (&self->renaming, kiln_renaming_unref);
  kiln_close_dialog (GTK_WIDGET (self));
}

static void
on_checked (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  KilnRenaming *renaming = kiln_rename_check_finish (result, &error);
  KilnRenameDialog *self = user_data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  self->renaming = renaming;
  show_state (self, FALSE, error);

  /* A warning must have been on show before the user agrees. */
  if (self->is_confirmed && renaming != NULL && renaming->warnings->len == 0)
    confirm (self);
}

static void
start_check (gpointer user_data)
{
  KilnRenameDialog *self = user_data;
  g_autoptr (GArray) ticks = kiln_rename_new_ticks (self->references);

  self->delay_source = 0;
  for (guint i = 0; i < ticks->len; i++)
    g_array_index (ticks, gboolean, i) = kiln_match_get_ticked (self->matches->pdata[i]);
  kiln_label_follow_progress (self->summary, self->references->scope);
  kiln_rename_check_async (self->references, gtk_editable_get_text (self->entry), ticks,
                           kiln_cancellable_renew (&self->working), on_checked, self);
}

static const char *
get_new_name (KilnRenameDialog *self)
{
  const char *name = gtk_editable_get_text (self->entry);

  return *name != '\0' && !g_str_equal (name, self->references->name) ? name : NULL;
}

static void
queue_check (KilnRenameDialog *self)
{
  self->is_confirmed = FALSE;
  kiln_cancellable_clear (&self->working);
  g_clear_handle_id (&self->delay_source, g_source_remove);
  g_clear_pointer (&self->renaming, kiln_renaming_unref);
  if (get_new_name (self) != NULL)
    self->delay_source = g_timeout_add_once (TYPING_DELAY_MS, start_check, self);
  show_state (self, self->delay_source != 0, NULL);
}

static void
on_name_changed (KilnRenameDialog *self)
{
  if (self->references == NULL)
    return;

  for (guint i = 0; i < self->matches->len; i++)
    kiln_match_set_new_name (self->matches->pdata[i], get_new_name (self));
  queue_check (self);
}

static GtkCheckButton *
get_button_for (KilnRenameDialog *self, guint index)
{
  const KilnOccurrence *place =
      &g_array_index (self->references->occurrences, KilnOccurrence, index);

  if (!kiln_occurrence_is_doubtful (place))
    return NULL;
  return kiln_occurrence_may_be_code (place) ? self->all_code : self->all_text;
}

static void
show_ticks (KilnRenameDialog *self, GtkCheckButton *button)
{
  guint n_places = 0, n_ticked = 0;

  for (guint i = 0; i < self->matches->len; i++)
    if (get_button_for (self, i) == button)
      {
        n_places++;
        n_ticked += kiln_match_get_ticked (self->matches->pdata[i]);
      }
  self->is_ticking = TRUE;
  gtk_check_button_set_active (button, n_ticked == n_places);
  gtk_check_button_set_inconsistent (button, n_ticked > 0 && n_ticked < n_places);
  self->is_ticking = FALSE;
}

static void
on_ticks_changed (KilnRenameDialog *self)
{
  if (self->is_ticking)
    return;
  show_ticks (self, self->all_code);
  show_ticks (self, self->all_text);
  queue_check (self);
}

static void
on_all_toggled (KilnRenameDialog *self, GtkCheckButton *button)
{
  if (self->is_ticking)
    return;

  self->is_ticking = TRUE;
  for (guint i = 0; i < self->matches->len; i++)
    if (get_button_for (self, i) == button)
      kiln_match_set_ticked (self->matches->pdata[i], gtk_check_button_get_active (button));
  self->is_ticking = FALSE;
  on_ticks_changed (self);
}

static void
on_row_toggled (GtkListItem *item, GtkCheckButton *button)
{
  if (gtk_list_item_get_item (item) != NULL)
    kiln_match_set_ticked (gtk_list_item_get_item (item), gtk_check_button_get_active (button));
}

static void
on_row_activated (KilnRenameDialog *self, guint position)
{
  g_autoptr (KilnMatch) match = g_list_model_get_item (G_LIST_MODEL (self->selection), position);
  gboolean is_doubtful;

  g_object_get (match, "doubtful", &is_doubtful, NULL);
  if (is_doubtful)
    kiln_match_set_ticked (match, !kiln_match_get_ticked (match));
}

/* The places that need a decision come first. */
static void
list_places (KilnRenameDialog *self, GArray *places)
{
  g_autoptr (GListStore) rows = g_list_store_new (KILN_TYPE_MATCH);
  guint n_doubtful = 0;

  for (guint i = 0; i < places->len; i++)
    {
      const KilnOccurrence *place = &g_array_index (places, KilnOccurrence, i);
      KilnMatch *match = kiln_match_new (place);

      g_ptr_array_add (self->matches, match);
      kiln_match_set_ticked (match, !kiln_occurrence_is_doubtful (place));
      g_list_store_insert (rows, kiln_occurrence_is_doubtful (place) ? n_doubtful++ : i, match);
      if (self->references == NULL || get_button_for (self, i) == NULL)
        continue;
      gtk_widget_set_visible (GTK_WIDGET (get_button_for (self, i)), TRUE);
      g_signal_connect_object (match, "notify::ticked", G_CALLBACK (on_ticks_changed), self,
                               G_CONNECT_SWAPPED);
    }
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (rows));
}

static void
on_found (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnReferences) references = kiln_references_find_finish (result, &error);
  KilnRenameDialog *self = user_data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  if (references != NULL)
    {
      if (kiln_rename_check_symbol (references, &error))
        self->references = kiln_references_ref (references);
      self->extent = kiln_references_summarize (references);
      list_places (self, references->occurrences);
    }
  show_state (self, FALSE, error);
  on_name_changed (self);
}

static void
kiln_rename_dialog_unmap (GtkWidget *widget)
{
  KILN_RENAME_DIALOG (widget)->is_confirmed = FALSE;

  GTK_WIDGET_CLASS (kiln_rename_dialog_parent_class)->unmap (widget);
}

static void
kiln_rename_dialog_dispose (GObject *object)
{
  KilnRenameDialog *self = KILN_RENAME_DIALOG (object);

  kiln_cancellable_clear (&self->working);
  g_clear_handle_id (&self->delay_source, g_source_remove);
  g_clear_pointer (&self->renaming, kiln_renaming_unref);
  g_clear_pointer (&self->references, kiln_references_unref);
  g_clear_pointer (&self->matches, g_ptr_array_unref);
  g_clear_pointer (&self->extent, g_free);
  g_clear_object (&self->program);
  g_clear_object (&self->renamer);

  G_OBJECT_CLASS (kiln_rename_dialog_parent_class)->dispose (object);
}

static void
kiln_rename_dialog_class_init (KilnRenameDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_rename_dialog_dispose;
  widget_class->unmap = kiln_rename_dialog_unmap;

  g_type_ensure (KILN_TYPE_MATCH);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/search/kiln-rename-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnRenameDialog, entry);
  gtk_widget_class_bind_template_child (widget_class, KilnRenameDialog, rename_button);
  gtk_widget_class_bind_template_child (widget_class, KilnRenameDialog, spinner);
  gtk_widget_class_bind_template_child (widget_class, KilnRenameDialog, summary);
  gtk_widget_class_bind_template_child (widget_class, KilnRenameDialog, warnings);
  gtk_widget_class_bind_template_child (widget_class, KilnRenameDialog, problem);
  gtk_widget_class_bind_template_child (widget_class, KilnRenameDialog, all_code);
  gtk_widget_class_bind_template_child (widget_class, KilnRenameDialog, all_text);
  gtk_widget_class_bind_template_child (widget_class, KilnRenameDialog, list);
  gtk_widget_class_bind_template_child (widget_class, KilnRenameDialog, selection);
  gtk_widget_class_bind_template_callback (widget_class, confirm);
  gtk_widget_class_bind_template_callback (widget_class, kiln_close_dialog);
  gtk_widget_class_bind_template_callback (widget_class, on_all_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_name_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
kiln_rename_dialog_init (KilnRenameDialog *self)
{
  g_autoptr (GtkBuilderScope) scope = gtk_builder_cscope_new ();
  g_autoptr (GtkListItemFactory) factory = NULL;

  self->matches = g_ptr_array_new_with_free_func (g_object_unref);
  gtk_widget_init_template (GTK_WIDGET (self));

  gtk_builder_cscope_add_callback_symbol (GTK_BUILDER_CSCOPE (scope), "on_row_toggled",
                                          G_CALLBACK (on_row_toggled));
  factory = gtk_builder_list_item_factory_new_from_resource (
      scope, "/clkiln/features/search/kiln-rename-row.ui");
  gtk_list_view_set_factory (self->list, factory);
  kiln_list_leave_on_tab (self->list);
}

void
kiln_rename_dialog_show (GtkWidget *parent,
                         KilnRenamer *renamer,
                         KilnProgram *program,
                         KilnScope *scope,
                         KilnPlace place,
                         const char *name)
{
  KilnRenameDialog *self = g_object_new (KILN_TYPE_RENAME_DIALOG, NULL);
  g_autofree char *title = g_strdup_printf (_ ("Rename “%s”"), name);

  self->renamer = g_object_ref (renamer);
  self->program = g_object_ref (program);
  gtk_editable_set_text (self->entry, name);
  kiln_references_find_async (scope, &(KilnSymbolQuery){ place }, KILN_REACH_TIED,
                              kiln_cancellable_renew (&self->working), on_found, self);
  kiln_label_follow_progress (self->summary, scope);
  kiln_show_dialog (parent, title, GTK_WIDGET (self), 820, 500);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}
