#include "config.h"

#include "ui/features/run/kiln-run-row.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-widgets.h"

struct _KilnRunRow
{
  GtkListBoxRow parent_instance;

  GtkImage *icon;
  GtkLabel *device;
  GtkLabel *outcome;
  GtkProgressBar *bar;
};

G_DEFINE_FINAL_TYPE (KilnRunRow, kiln_run_row, GTK_TYPE_LIST_BOX_ROW)

static void
kiln_run_row_class_init (KilnRunRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/run/kiln-run-row.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnRunRow, icon);
  gtk_widget_class_bind_template_child (widget_class, KilnRunRow, device);
  gtk_widget_class_bind_template_child (widget_class, KilnRunRow, outcome);
  gtk_widget_class_bind_template_child (widget_class, KilnRunRow, bar);
}

static void
kiln_run_row_init (KilnRunRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
kiln_run_row_new (void)
{
  return g_object_new (KILN_TYPE_RUN_ROW, NULL);
}

void
kiln_image_show_verdict (GtkImage *image, KilnVerdict verdict)
{
  if (verdict == KILN_VERDICT_UNCHECKED || verdict == KILN_VERDICT_UNEARNED ||
      verdict == KILN_VERDICT_SLOW || verdict == KILN_VERDICT_DISAGREE)
    kiln_image_show_severity (image, KILN_SEVERITY_WARNING);
  else if (verdict > KILN_VERDICT_RIGHT)
    kiln_image_show_severity (image, KILN_SEVERITY_ERROR);
  else
    {
      gtk_image_set_from_icon_name (image, "object-select-symbolic");
      gtk_widget_set_css_classes (GTK_WIDGET (image), (const char *[]){ "success", NULL });
    }
}

static void
show_time (KilnRunRow *self, double seconds, double longest, const char *name)
{
  gtk_widget_set_visible (GTK_WIDGET (self->bar), longest > 0);
  gtk_progress_bar_set_fraction (self->bar, longest > 0 ? seconds / longest : 0);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), name);
  kiln_set_accessible_name (self, name);
}

void
kiln_run_row_show (KilnRunRow *self, const KilnRunEntry *entry, double longest)
{
  const KilnRun *run = entry->run;
  const char *device = run->is_check ? C_ ("noun", "Check") : kiln_device_get_label (run->device);
  gboolean is_timed = run->timing.n_launches > 0 && !run->is_check;
  g_autofree char *median = is_timed ? kiln_seconds_describe (run->timing.median) : NULL;
  g_autofree char *timing = is_timed ? kiln_timing_describe (&run->timing) : NULL;
  g_autofree char *name = g_strjoin (" · ", device, entry->status, timing, NULL);

  kiln_image_show_verdict (self->icon, entry->verdict);
  gtk_label_set_text (self->device, device);
  gtk_label_set_text (self->outcome, is_timed && entry->opponent == NULL ? median : entry->status);
  show_time (self, run->timing.median, is_timed ? longest : 0, name);
}

void
kiln_run_row_show_step (KilnRunRow *self, const KilnRun *run, guint index, double longest)
{
  const KilnRunStep *step = run->steps->pdata[index];
  gboolean is_timed = step->seconds > 0 && !run->is_check;
  g_autofree char *title = g_strdup_printf ("%u  %s", step->setup->number, step->signature->name);
  g_autofree char *seconds = is_timed ? kiln_seconds_describe (step->seconds) : NULL;
  g_autofree char *launches =
      g_strdup_printf (ngettext ("%u launch", "%u launches", step->n_launches), step->n_launches);
  g_autofree char *name = g_strjoin (" · ", title, launches, seconds, NULL);

  gtk_widget_set_visible (GTK_WIDGET (self->icon), FALSE);
  gtk_label_set_text (self->device, title);
  gtk_label_set_text (self->outcome, seconds);
  show_time (self, step->seconds, longest, name);
}
