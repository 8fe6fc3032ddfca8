#include "config.h"

#include "ui/features/lessons/kiln-handout-dialog.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-widgets.h"
#include "workbench/files/kiln-cancellable.h"
#include "workbench/lessons/kiln-handout.h"

#define MAX_NAMES 200

struct _KilnHandoutDialog
{
  AdwBin parent_instance;

  GtkWidget *spinner;
  GtkLabel *status;
  GtkLabel *details;
  GtkButton *button;

  char *folder; /* @folder is spelt for display. */
  GCancellable *cancellable;
};

G_DEFINE_FINAL_TYPE (KilnHandoutDialog, kiln_handout_dialog, ADW_TYPE_BIN)

static void
append_names (GString *text, const char *title, GPtrArray *names)
{
  if (names->len > 0)
    g_string_append_printf (text, "%s%s", text->len > 0 ? "\n\n" : "", title);

  for (guint i = 0; i < MIN (names->len, MAX_NAMES); i++)
    {
      g_autofree char *name = g_filename_display_name (names->pdata[i]);

      g_string_append_printf (text, "\n    %s", name);
    }
  if (names->len > MAX_NAMES)
    g_string_append (text, "\n    …");
}

static char *
describe (KilnHandoutDialog *self, const KilnHandout *handout)
{
  g_autofree char *title = g_strdup_printf (_ ("Written to %s:"), self->folder);
  GString *text = g_string_new (NULL);

  append_names (text, title, handout->written);
  append_names (text, _ ("Left behind:"), handout->left_behind);
  return g_string_free (text, FALSE);
}

static void
on_made (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnHandout) handout = kiln_handout_make_finish (result, &error);
  KilnHandoutDialog *self = user_data;
  g_autofree char *details = NULL;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  details = handout != NULL ? describe (self, handout) : g_utf8_make_valid (error->message, -1);
  gtk_widget_set_visible (self->spinner, FALSE);
  gtk_label_set_text (self->status, handout != NULL ? _ ("The Handout Is Ready")
                                                    : _ ("Could Not Hand Out the Lesson"));
  gtk_label_set_text (self->details, details);
  gtk_button_set_label (self->button, _ ("Close"));
  kiln_set_accessible_name (self->button, _ ("Close"));
}

static void
kiln_handout_dialog_unroot (GtkWidget *widget)
{
  kiln_cancellable_clear (&KILN_HANDOUT_DIALOG (widget)->cancellable);

  GTK_WIDGET_CLASS (kiln_handout_dialog_parent_class)->unroot (widget);
}

static void
kiln_handout_dialog_finalize (GObject *object)
{
  g_free (KILN_HANDOUT_DIALOG (object)->folder);

  G_OBJECT_CLASS (kiln_handout_dialog_parent_class)->finalize (object);
}

static void
kiln_handout_dialog_class_init (KilnHandoutDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_handout_dialog_finalize;
  widget_class->unroot = kiln_handout_dialog_unroot;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/lessons/kiln-handout-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnHandoutDialog, spinner);
  gtk_widget_class_bind_template_child (widget_class, KilnHandoutDialog, status);
  gtk_widget_class_bind_template_child (widget_class, KilnHandoutDialog, details);
  gtk_widget_class_bind_template_child (widget_class, KilnHandoutDialog, button);
  gtk_widget_class_bind_template_callback (widget_class, kiln_close_dialog);
}

static void
kiln_handout_dialog_init (KilnHandoutDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
kiln_handout_dialog_show (GtkWidget *parent,
                          KilnLesson *lesson,
                          const char *folder,
                          const KilnSitting *sitting)
{
  KilnHandoutDialog *self = g_object_new (KILN_TYPE_HANDOUT_DIALOG, NULL);

  self->folder = g_filename_display_name (folder);
  kiln_show_dialog (parent, _ ("Hand Out Lesson"), GTK_WIDGET (self), 480, 420);
  kiln_handout_make_async (lesson, folder, sitting, kiln_cancellable_renew (&self->cancellable),
                           on_made, self);
}
