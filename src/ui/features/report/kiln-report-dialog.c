#include "config.h"

#include "ui/features/report/kiln-report-dialog.h"

#include <glib/gi18n.h>

#include "core/export/kiln-bundle-folder.h"
#include "core/source/kiln-text.h"
#include "engine/report/kiln-report.h"
#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-widgets.h"
#include "ui/documents/kiln-buffer-fill.h"
#include "ui/features/report/kiln-run-draft.h"
#include "workbench/files/kiln-cancellable.h"
#include "workbench/files/kiln-writes.h"

/* A text view lays out a line in one go, however long it is. */
#define MAX_PREVIEW ((gsize) 250000)

struct _KilnReportDialog
{
  AdwBin parent_instance;

  GtkWidget *write_button;
  GtkStack *stack;
  AdwStatusPage *busy_page;
  AdwStatusPage *error_page;
  GtkLabel *headline;
  GtkLabel *note;
  GtkDropDown *devices;
  GtkDropDown *languages;
  GtkWidget *outside;
  GtkLabel *outside_title;
  GtkScrolledWindow *outside_scroller;
  GtkLabel *outside_paths;
  GtkWidget *withheld;
  GtkLabel *withheld_title;
  GtkScrolledWindow *withheld_scroller;
  GtkLabel *withheld_paths;
  GtkListBox *files;
  GtkLabel *purpose;
  GtkWidget *copy_button;
  GtkTextView *view;
  AdwToastOverlay *toasts;

  GtkWidget *window; /* weak */
  KilnDraft *draft;
  const KilnDraftWords *words;
  GCancellable *filling;
};

G_DEFINE_FINAL_TYPE (KilnReportDialog, kiln_report_dialog, ADW_TYPE_BIN)

static KilnBundle *
get_bundle (KilnReportDialog *self)
{
  return self->draft != NULL ? kiln_draft_get_bundle (self->draft) : NULL;
}

static const KilnBundleFile *
get_selected_file (KilnReportDialog *self)
{
  GtkListBoxRow *row =
      get_bundle (self) != NULL ? gtk_list_box_get_selected_row (self->files) : NULL;

  return row != NULL ? &g_array_index (get_bundle (self)->files, KilnBundleFile,
                                       gtk_list_box_row_get_index (row))
                     : NULL;
}

/* The preview */

static void
on_filled (GObject *source, GAsyncResult *result, gpointer user_data)
{
  KilnReportDialog *self = user_data;

  if (kiln_buffer_fill_finish (GTK_TEXT_BUFFER (source), result, NULL))
    gtk_text_view_set_buffer (self->view, GTK_TEXT_BUFFER (source));
}

static char *
describe_file (const KilnBundleFile *file)
{
  gsize size = g_bytes_get_size (file->contents);
  g_autofree char *shown = g_format_size (MAX_PREVIEW);

  if (size == 0)
    /* Translators: what a file is for */
    return g_strdup_printf (_ ("%s (empty)"), file->purpose);
  if (file->is_data)
    /* Translators: what a file is for */
    return g_strdup_printf (_ ("%s (binary, so it is not shown)"), file->purpose);
  if (size > MAX_PREVIEW)
    /* Translators: what a file is for, and a size */
    return g_strdup_printf (_ ("%s (only the first %s are shown)"), file->purpose, shown);
  return g_strdup (file->purpose);
}

static void
show_preview (KilnReportDialog *self)
{
  const KilnBundleFile *file = get_selected_file (self);
  g_autoptr (GtkTextBuffer) buffer = gtk_text_buffer_new (NULL);
  g_autofree char *description = NULL;
  const char *text;
  gsize size;

  kiln_cancellable_clear (&self->filling);
  if (file == NULL)
    return;

  description = describe_file (file);
  gtk_label_set_text (self->purpose, description);
  gtk_widget_set_sensitive (self->copy_button, !file->is_data);
  text = g_bytes_get_data (file->contents, &size);
  self->filling = g_cancellable_new ();
  kiln_buffer_fill_async (buffer,
                          kiln_text_for_display (text, file->is_data ? 0 : MIN (size, MAX_PREVIEW)),
                          self->filling, on_filled, self);
}

static void
copy_file (KilnReportDialog *self)
{
  const KilnBundleFile *file = get_selected_file (self);
  GdkContentProvider *forms[] = {
    gdk_content_provider_new_for_bytes ("text/plain;charset=utf-8", file->contents),
    gdk_content_provider_new_for_bytes ("text/plain", file->contents),
  };
  g_autoptr (GdkContentProvider) provider =
      gdk_content_provider_new_union (forms, G_N_ELEMENTS (forms));
  AdwToast *toast = adw_toast_new_format (_ ("Copied “%s”"), file->name);

  gdk_clipboard_set_content (gtk_widget_get_clipboard (GTK_WIDGET (self)), provider);
  adw_toast_set_timeout (toast, 2);
  adw_toast_overlay_add_toast (self->toasts, toast);
}

/* The bundle */

static GtkWidget *
create_row (const KilnBundleFile *file)
{
  g_autofree char *size = g_format_size (g_bytes_get_size (file->contents));
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 18);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  GtkWidget *name_label = gtk_label_new (file->name);
  GtkWidget *size_label = gtk_label_new (size);

  gtk_label_set_xalign (GTK_LABEL (name_label), 0);
  gtk_widget_set_hexpand (name_label, TRUE);
  gtk_widget_set_css_classes (size_label, (const char *[]){ "dim-label", "caption", NULL });
  gtk_box_append (GTK_BOX (box), name_label);
  gtk_box_append (GTK_BOX (box), size_label);
  kiln_set_accessible_name (row, file->name);
  return row;
}

static void
show_files (KilnReportDialog *self, const KilnBundle *bundle)
{
  kiln_list_box_remove_from (self->files, 0);
  for (guint i = 0; i < bundle->files->len; i++)
    gtk_list_box_append (self->files,
                         create_row (&g_array_index (bundle->files, KilnBundleFile, i)));
  gtk_list_box_select_row (self->files, gtk_list_box_get_row_at_index (self->files, 0));
}

/* Returns how many @paths there are; NULL is none. */
static guint
list_paths (GtkScrolledWindow *scroller, GtkLabel *label, const char *const *paths)
{
  guint count = paths != NULL ? g_strv_length ((GStrv) paths) : 0;
  g_autofree char *lines = count > 0 ? g_strjoinv ("\n", (GStrv) paths) : g_strdup ("");
  g_autofree char *valid = g_utf8_make_valid (lines, -1);

  gtk_label_set_text (label, valid);
  /* A scroll bar, even a hidden one, is as tall as three lines. */
  gtk_scrolled_window_set_policy (scroller, GTK_POLICY_AUTOMATIC,
                                  count > 3 ? GTK_POLICY_AUTOMATIC : GTK_POLICY_NEVER);
  return count;
}

static void
show_outside_paths (KilnReportDialog *self, const KilnBundle *bundle)
{
  guint count = list_paths (self->outside_scroller, self->outside_paths,
                            (const char *const *) bundle->outside->pdata);
  g_autofree char *title =
      g_strdup_printf (ngettext ("It holds %u file from outside the project",
                                 "It holds %u files from outside the project", count),
                       count);

  gtk_widget_set_visible (self->outside, count > 0);
  gtk_label_set_text (self->outside_title, title);
}

static void
allow_private (KilnReportDialog *self)
{
  kiln_draft_allow_private (self->draft);
}

static gboolean
is_prepared (KilnReportDialog *self)
{
  return get_bundle (self) != NULL ||
         (self->draft != NULL && kiln_draft_get_error (self->draft) != NULL);
}

static void
on_device_selected (KilnReportDialog *self)
{
  KilnDevice *device = gtk_drop_down_get_selected_item (self->devices);

  if (is_prepared (self) && device != NULL && device != kiln_draft_get_device (self->draft))
    kiln_draft_choose_device (self->draft, device);
}

static const KilnScriptLanguage *
get_language (KilnReportDialog *self)
{
  return KILN_IS_RUN_DRAFT (self->draft)
             ? kiln_run_draft_get_language (KILN_RUN_DRAFT (self->draft))
             : NULL;
}

static void
on_language_selected (KilnReportDialog *self)
{
  if (get_language (self) != NULL)
    kiln_run_draft_choose_language (
        KILN_RUN_DRAFT (self->draft),
        kiln_script_languages[gtk_drop_down_get_selected (self->languages)]);
}

static void
show_bundle (KilnReportDialog *self, const KilnBundle *bundle)
{
  GListModel *devices = G_LIST_MODEL (kiln_draft_get_devices (self->draft));

  gtk_label_set_text (self->headline, bundle->headline);
  gtk_label_set_text (self->note, bundle->note != NULL ? bundle->note : "");
  gtk_widget_set_visible (GTK_WIDGET (self->note), bundle->note != NULL);
  gtk_widget_set_css_classes (
      GTK_WIDGET (self->note),
      (const char *[]){ bundle->note_is_warning ? "warning" : "dim-label", NULL });
  show_outside_paths (self, bundle);
  show_files (self, bundle);

  for (guint i = 0; i < g_list_model_get_n_items (devices); i++)
    {
      g_autoptr (KilnDevice) device = g_list_model_get_item (devices, i);

      if (device == kiln_draft_get_device (self->draft))
        gtk_drop_down_set_selected (self->devices, i);
    }
}

static void
update (KilnReportDialog *self)
{
  const KilnBundle *bundle = get_bundle (self);
  const char *error = kiln_draft_get_error (self->draft);
  guint n_devices = g_list_model_get_n_items (G_LIST_MODEL (kiln_draft_get_devices (self->draft)));
  g_autofree char *markup = g_markup_escape_text (error != NULL ? error : "", -1);
  gboolean is_data;
  guint n_withheld = list_paths (self->withheld_scroller, self->withheld_paths,
                                 kiln_draft_get_withheld_paths (self->draft, &is_data));

  gtk_widget_set_sensitive (self->write_button, bundle != NULL);
  gtk_label_set_text (
      self->withheld_title,
      is_data
          ? _ ("These files from outside the project may be private, and the run needs them. Include them?")
          : _ ("These files from outside the project may be private, so an #error takes their place. Include them?"));
  gtk_widget_set_visible (GTK_WIDGET (self->languages), get_language (self) != NULL);
  gtk_widget_set_visible (self->withheld, is_prepared (self) && n_withheld > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->devices), is_prepared (self) && n_devices > 1);
  adw_status_page_set_title (self->error_page, is_data && n_withheld > 0
                                                   ? _ ("Include the Data to Go On")
                                                   : _ (self->words->empty));
  adw_status_page_set_description (self->error_page, markup);
  gtk_stack_set_visible_child_name (self->stack, bundle != NULL  ? "report"
                                                 : error != NULL ? "error"
                                                                 : "busy");
  if (bundle != NULL)
    {
      show_bundle (self, bundle);
      gtk_widget_grab_focus (GTK_WIDGET (gtk_list_box_get_selected_row (self->files)));
    }
}

/* Writing */

static gboolean
is_on_show (KilnReportDialog *self)
{
  return self->draft != NULL && gtk_widget_get_mapped (GTK_WIDGET (self));
}

/* A report has a project to open, and a host program has none. */
static void
announce (KilnReportDialog *self, const char *folder)
{
  g_autofree char *name = g_filename_display_basename (folder);
  g_autofree char *project = g_build_filename (folder, KILN_REPORT_PROJECT, NULL);
  g_autoptr (GVariant) target = g_variant_ref_sink (g_variant_new_bytestring (project));
  g_autofree char *action = g_action_print_detailed_name ("win.open-path", target);
  g_autoptr (GString) text = g_string_new (_ (self->words->written));

  g_string_replace (text, "%s", name, 1);
  if (self->words == &kiln_report_words)
    kiln_show_lasting_toast (self->window, text->str, _ ("_Open"), action);
  else
    kiln_show_toast (self->window, "%s", text->str);
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnReportDialog) self = user_data;
  g_autoptr (GError) error = NULL;
  g_autofree char *folder = kiln_bundle_write_finish (result, &error);

  kiln_writes_end (folder != NULL);
  if (self->window == NULL || !gtk_widget_get_visible (self->window))
    return;

  if (folder == NULL)
    kiln_show_error (is_on_show (self) ? GTK_WIDGET (self) : self->window,
                     _ (self->words->not_written), error->message);
  else
    announce (self, folder);

  if (is_on_show (self) && folder != NULL)
    kiln_close_dialog (GTK_WIDGET (self));
  else if (is_on_show (self))
    gtk_widget_set_sensitive (self->write_button, get_bundle (self) != NULL);
}

void
kiln_report_dialog_write (KilnReportDialog *self, const char *parent)
{
  g_autofree char *name = g_path_get_basename (kiln_draft_get_proposal (self->draft));
  g_autofree char *folder = g_build_filename (parent, name, NULL);

  g_return_if_fail (get_bundle (self) != NULL);

  gtk_widget_set_sensitive (self->write_button, FALSE);
  kiln_writes_begin ();
  kiln_bundle_write_async (get_bundle (self), folder, on_written, g_object_ref (self));
}

static void
on_parent_chosen (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnReportDialog) self = user_data;
  g_auto (GStrv) paths = kiln_choose_finish (result);

  if (paths != NULL && is_on_show (self) && get_bundle (self) != NULL)
    kiln_report_dialog_write (self, paths[0]);
}

static void
choose_parent (KilnReportDialog *self)
{
  kiln_choose_async (GTK_WIDGET (self), KILN_CHOOSE_FOLDER, _ (self->words->where),
                     kiln_draft_get_proposal (self->draft), on_parent_chosen, g_object_ref (self));
}

static void
kiln_report_dialog_dispose (GObject *object)
{
  KilnReportDialog *self = KILN_REPORT_DIALOG (object);

  kiln_cancellable_clear (&self->filling);
  g_clear_object (&self->draft);
  g_clear_weak_pointer (&self->window);

  G_OBJECT_CLASS (kiln_report_dialog_parent_class)->dispose (object);
}

static void
kiln_report_dialog_class_init (KilnReportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_report_dialog_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/report/kiln-report-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnReportDialog, write_button);
  gtk_widget_class_bind_template_child (widget_class, KilnReportDialog, stack);
  gtk_widget_class_bind_template_child (widget_class, KilnReportDialog, error_page);
  gtk_widget_class_bind_template_child (widget_class, KilnReportDialog, headline);
  gtk_widget_class_bind_template_child (widget_class, KilnReportDialog, note);
  gtk_widget_class_bind_template_child (widget_class, KilnReportDialog, devices);
  gtk_widget_class_bind_template_child (widget_class, KilnReportDialog, outside);
  gtk_widget_class_bind_template_child (widget_class, KilnReportDialog, outside_title);
  gtk_widget_class_bind_template_child (widget_class, KilnReportDialog, outside_scroller);
  gtk_widget_class_bind_template_child (widget_class, KilnReportDialog, outside_paths);
  gtk_widget_class_bind_template_child (widget_class, KilnReportDialog, withheld);
  gtk_widget_class_bind_template_child (widget_class, KilnReportDialog, withheld_scroller);
  gtk_widget_class_bind_template_child (widget_class, KilnReportDialog, withheld_paths);
  gtk_widget_class_bind_template_child (widget_class, KilnReportDialog, files);
  gtk_widget_class_bind_template_child (widget_class, KilnReportDialog, purpose);
  gtk_widget_class_bind_template_child (widget_class, KilnReportDialog, view);
  gtk_widget_class_bind_template_child (widget_class, KilnReportDialog, toasts);
  gtk_widget_class_bind_template_child (widget_class, KilnReportDialog, busy_page);
  gtk_widget_class_bind_template_child (widget_class, KilnReportDialog, languages);
  gtk_widget_class_bind_template_child (widget_class, KilnReportDialog, withheld_title);
  gtk_widget_class_bind_template_child (widget_class, KilnReportDialog, copy_button);
  gtk_widget_class_bind_template_callback (widget_class, allow_private);
  gtk_widget_class_bind_template_callback (widget_class, choose_parent);
  gtk_widget_class_bind_template_callback (widget_class, copy_file);
  gtk_widget_class_bind_template_callback (widget_class, kiln_close_dialog);
  gtk_widget_class_bind_template_callback (widget_class, on_device_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_language_selected);
  gtk_widget_class_bind_template_callback (widget_class, show_preview);
}

static char *
dup_label (KilnDevice *device)
{
  return g_strdup (kiln_device_get_label (device));
}

static void
kiln_report_dialog_init (KilnReportDialog *self)
{
  GtkExpression *label = gtk_cclosure_expression_new (G_TYPE_STRING, NULL, 0, NULL,
                                                      G_CALLBACK (dup_label), NULL, NULL);

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drop_down_set_expression (self->devices, label);
  gtk_expression_unref (label);

  for (const KilnScriptLanguage *const *language = kiln_script_languages; *language != NULL;
       language++)
    gtk_string_list_append (GTK_STRING_LIST (gtk_drop_down_get_model (self->languages)),
                            (*language)->title);
  kiln_name_inner_buttons (self->languages, _ ("Language"));
}

void
kiln_report_dialog_show (GtkWidget *window, const char *title, KilnDraft *draft)
{
  KilnReportDialog *self = g_object_new (KILN_TYPE_REPORT_DIALOG, NULL);

  self->words = kiln_draft_get_words (draft);
  adw_status_page_set_title (self->busy_page, _ (self->words->busy));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->devices), _ (self->words->devices));
  kiln_set_accessible_name (GTK_WIDGET (self->devices), _ (self->words->devices));
  kiln_name_inner_buttons (self->devices, _ (self->words->devices));

  g_set_weak_pointer (&self->window, window);
  gtk_drop_down_set_model (self->devices, G_LIST_MODEL (kiln_draft_get_devices (draft)));
  self->draft = g_object_ref (draft);
  g_signal_connect_object (draft, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  kiln_show_dialog (window, title, GTK_WIDGET (self), 900, 560);
}
