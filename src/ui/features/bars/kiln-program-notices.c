#include "config.h"

#include "ui/features/bars/kiln-program-notices.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "core/kiln-paths.h"
#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-notice.h"

struct _KilnProgramNotices
{
  AdwBin parent_instance;

  KilnNotice *held_back;
  KilnNotice *trial;
  KilnNotice *absent;
  KilnNotice *header;

  KilnProgramList *programs;
  KilnDeviceSelection *devices;
  char *absent_names;
  char *header_folder; /* The notice offers this, spelt from the folder that options start from. */
};

/* Consent is for these very options, should the program change while the question is open. */
typedef struct
{
  KilnProgram *program;
  char *options;
} Review;

G_DEFINE_FINAL_TYPE (KilnProgramNotices, kiln_program_notices, ADW_TYPE_BIN)

static void
update_held_back (KilnProgramNotices *self)
{
  KilnProgram *program = kiln_program_list_get_active (self->programs);
  g_autofree char *options = program != NULL ? kiln_program_dup_held_back (program) : NULL;

  kiln_notice_set_text (
      self->held_back,
      options != NULL ? _ ("This project has options that Kiln does not know. They are held back.")
                      : NULL);
}

static void
update_trial (KilnProgramNotices *self)
{
  KilnProgram *program = kiln_program_list_get_active (self->programs);

  kiln_notice_set_text (
      self->trial,
      program != NULL && kiln_program_is_on_trial (program)
          ? _ ("These options are on trial, in place of the usual ones. They go when the file is closed.")
          : NULL);
}

static void
on_keep_clicked (KilnProgramNotices *self)
{
  kiln_program_end_trial (kiln_program_list_get_active (self->programs), TRUE);
}

static void
on_revert_clicked (KilnProgramNotices *self)
{
  kiln_program_list_give_up_trial (self->programs);
}

static void
update_absent (KilnProgramNotices *self)
{
  g_auto (GStrv) absent = kiln_device_selection_dup_absent (self->devices);
  g_autofree char *names = g_strjoinv (", ", absent);
  g_autofree char *text = NULL;

  /* It stays dismissed until there is news. */
  if (g_strcmp0 (names, self->absent_names) == 0)
    return;

  if (absent[0] != NULL)
    text = g_strdup_printf (ngettext ("A preferred device is not available: %s",
                                      "Some preferred devices are not available: %s",
                                      g_strv_length (absent)),
                            names);
  kiln_notice_set_text (self->absent, text);
  kiln_take_string (&self->absent_names, g_steal_pointer (&names));
}

static void
on_dismiss_clicked (KilnProgramNotices *self)
{
  kiln_notice_set_text (self->absent, NULL);
}

static const char *
find_header_folder (GListModel *problems)
{
  for (guint i = 0; i < g_list_model_get_n_items (problems); i++)
    {
      g_autoptr (KilnProblem) problem = g_list_model_get_item (problems, i);

      if (kiln_problem_get_diagnostic (problem)->header_folder != NULL)
        return kiln_problem_get_diagnostic (problem)->header_folder;
    }
  return NULL;
}

static void
update_header (KilnProgramNotices *self, GListModel *problems)
{
  KilnProgram *program = kiln_program_list_get_active (self->programs);
  const char *folder = program != NULL ? find_header_folder (problems) : NULL;
  g_autofree char *base = NULL;
  g_autofree char *name = NULL;
  g_autofree char *text = NULL;

  g_clear_pointer (&self->header_folder, g_free);
  if (folder != NULL)
    {
      base = kiln_program_get_root (program) != NULL
                 ? g_strdup (kiln_program_get_root (program))
                 : g_path_get_dirname (kiln_program_get_entry (program));
      self->header_folder = kiln_path_relative (folder, base);
      name = g_filename_display_name (folder);
      text = g_strdup_printf (_ ("A header that was not found is in “%s”."), name);
    }
  kiln_notice_set_text (self->header, text);
}

static void
on_add_path_clicked (KilnProgramNotices *self)
{
  KilnProgram *program = kiln_program_list_get_active (self->programs);
  g_autofree char *folder = g_steal_pointer (&self->header_folder);

  kiln_notice_set_text (self->header, NULL);
  if (program != NULL && folder != NULL)
    kiln_option_form_add_item (kiln_program_get_form (program), KILN_OPTION_INCLUDE_PATH, folder);
}

static void
on_reviewed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Review *review = user_data;
  g_autoptr (KilnProgram) program = review->program;
  g_autofree char *shown = review->options;
  g_autofree char *current = kiln_program_dup_held_back (program);

  if (g_str_equal (kiln_ask_finish (result), "allow") && g_strcmp0 (shown, current) == 0)
    kiln_program_trust (program);
}

static void
on_review_clicked (KilnProgramNotices *self)
{
  const KilnResponse responses[] = { { "allow", _ ("_Allow"), ADW_RESPONSE_DESTRUCTIVE },
                                     { NULL } };
  Review *review = g_new0 (Review, 1);
  g_autofree char *body = NULL;

  review->program = g_object_ref (kiln_program_list_get_active (self->programs));
  review->options = kiln_program_dup_held_back (review->program);
  body = g_strdup_printf (
      _ ("Some options make a driver write files or load code. Allow these only if you trust the project:\n\n%s"),
      review->options);
  kiln_ask_async (GTK_WIDGET (self), _ ("Allow These Options?"), body, NULL, responses, on_reviewed,
                  review);
}

static void
kiln_program_notices_dispose (GObject *object)
{
  KilnProgramNotices *self = KILN_PROGRAM_NOTICES (object);

  g_clear_object (&self->programs);
  g_clear_object (&self->devices);
  g_clear_pointer (&self->absent_names, g_free);
  g_clear_pointer (&self->header_folder, g_free);

  G_OBJECT_CLASS (kiln_program_notices_parent_class)->dispose (object);
}

static void
kiln_program_notices_class_init (KilnProgramNoticesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_program_notices_dispose;

  g_type_ensure (KILN_TYPE_NOTICE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/bars/kiln-program-notices.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnProgramNotices, held_back);
  gtk_widget_class_bind_template_child (widget_class, KilnProgramNotices, absent);
  gtk_widget_class_bind_template_child (widget_class, KilnProgramNotices, trial);
  gtk_widget_class_bind_template_child (widget_class, KilnProgramNotices, header);
  gtk_widget_class_bind_template_callback (widget_class, on_add_path_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_keep_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_revert_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_review_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_dismiss_clicked);
}

static void
kiln_program_notices_init (KilnProgramNotices *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
kiln_program_notices_bind (KilnProgramNotices *self,
                           KilnProgramList *programs,
                           KilnDeviceSelection *devices,
                           KilnProblemList *problems)
{
  self->programs = g_object_ref (programs);
  self->devices = g_object_ref (devices);
  g_signal_connect_object (programs, "active-changed", G_CALLBACK (update_held_back), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (programs, "active-changed", G_CALLBACK (update_trial), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (problems, "changed", G_CALLBACK (update_header), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (devices, "changed", G_CALLBACK (update_absent), self, G_CONNECT_SWAPPED);
}
