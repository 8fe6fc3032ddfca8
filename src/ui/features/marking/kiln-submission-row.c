#include "config.h"

#include "ui/features/marking/kiln-submission-row.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-widgets.h"

struct _KilnSubmissionRow
{
  GtkBox parent_instance;

  GtkImage *icon;
  GtkLabel *score;
  GtkLabel *name;
  GtkLabel *verdict;
  GtkLabel *reason;

  KilnSubmission *submission;
};

G_DEFINE_FINAL_TYPE (KilnSubmissionRow, kiln_submission_row, GTK_TYPE_BOX)

static const char *
describe (KilnSubmission *submission)
{
  static const char *const states[] = {
    [KILN_SUBMISSION_WAITING] = N_ ("waiting"),
    [KILN_SUBMISSION_RUNNING] = N_ ("being marked"),
    [KILN_SUBMISSION_STOPPED] = N_ ("not marked"),
  };
  const KilnMarkGrade *grade = kiln_submission_get_decisive (submission);

  return grade != NULL ? kiln_grade_describe (grade) : _ (states[submission->state]);
}

static void
show_icon (KilnSubmissionRow *self, const KilnMarkGrade *grade)
{
  if (grade == NULL)
    kiln_image_show_icon (self->icon,
                          self->submission->state == KILN_SUBMISSION_STOPPED
                              ? "process-stop-symbolic"
                              : "content-loading-symbolic",
                          "dim-label");
  else if (grade->reason == NULL)
    kiln_image_show_icon (self->icon, "object-select-symbolic", "success");
  else
    kiln_image_show_severity (self->icon,
                              grade->is_unchecked ? KILN_SEVERITY_WARNING : KILN_SEVERITY_ERROR);
}

/* Lists each set-up with its verdict and its own reason. */
static char *
dup_details (KilnSubmission *submission)
{
  const KilnMarkGrade *decisive = kiln_submission_get_decisive (submission);
  GString *text = g_string_new (submission->name);

  for (guint i = 0; i < submission->grades->len; i++)
    {
      const KilnMarkGrade *grade = submission->grades->pdata[i];

      g_string_append_printf (text, "\n%s: %s", grade->setup,
                              grade->reason != NULL && grade->status != KILN_RUN_NOT_BUILT
                                  ? grade->reason
                                  : kiln_grade_describe (grade));
    }
  if (decisive != NULL && decisive->hint != NULL)
    g_string_append_printf (text, "\n\n%s", decisive->hint);
  return g_string_free (text, FALSE);
}

/* A hint may cast doubt on the mark, so it must not wait in the tooltip. */
static char *
dup_explanation (KilnSubmission *submission)
{
  g_autofree char *reason = kiln_submission_dup_reason (submission);

  return reason != NULL
             ? g_strjoin ("\n", reason, kiln_submission_get_decisive (submission)->hint, NULL)
             : NULL;
}

static void
update (KilnSubmissionRow *self)
{
  KilnSubmission *submission = self->submission;
  const KilnMarkGrade *grade = kiln_submission_get_decisive (submission);
  g_autofree char *score =
      grade != NULL ? g_strdup_printf ("%u/%u", kiln_submission_count_passed (submission),
                                       submission->grades->len)
                    : g_strdup ("");
  g_autofree char *reason = dup_explanation (submission);
  g_autofree char *details = dup_details (submission);
  g_autofree char *spoken =
      g_strjoin (", ", submission->name, describe (submission), score, reason, NULL);
  GtkWidget *list_row = gtk_widget_get_parent (GTK_WIDGET (self));

  show_icon (self, grade);
  gtk_label_set_text (self->score, score);
  gtk_label_set_text (self->name, submission->name);
  gtk_label_set_text (self->verdict, describe (submission));
  kiln_label_show_text (self->reason, reason);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), details);

  /* A screen reader reads the list's own row, which has the focus. */
  if (list_row != NULL)
    kiln_set_accessible_name (list_row, spoken);
}

static void
kiln_submission_row_finalize (GObject *object)
{
  g_clear_object (&KILN_SUBMISSION_ROW (object)->submission);

  G_OBJECT_CLASS (kiln_submission_row_parent_class)->finalize (object);
}

static void
kiln_submission_row_class_init (KilnSubmissionRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_submission_row_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/marking/kiln-submission-row.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnSubmissionRow, icon);
  gtk_widget_class_bind_template_child (widget_class, KilnSubmissionRow, score);
  gtk_widget_class_bind_template_child (widget_class, KilnSubmissionRow, name);
  gtk_widget_class_bind_template_child (widget_class, KilnSubmissionRow, verdict);
  gtk_widget_class_bind_template_child (widget_class, KilnSubmissionRow, reason);
}

static void
kiln_submission_row_init (KilnSubmissionRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
kiln_submission_row_show (KilnSubmissionRow *self, KilnSubmission *submission)
{
  if (self->submission != NULL)
    g_signal_handlers_disconnect_by_data (self->submission, self);
  g_set_object (&self->submission, submission);
  g_signal_connect_object (submission, "notify::state", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  update (self);
}
