#include "config.h"

#include "ui/features/panels/kiln-standing-row.h"

#include <glib/gi18n.h>

#include "engine/triage/kiln-summary.h"
#include "ui/base/kiln-widgets.h"

struct _KilnStandingRow
{
  GtkBox parent_instance;

  GtkImage *icon;
  GtkLabel *name;
  GtkLabel *errors;

  KilnProgramStanding *standing;
};

G_DEFINE_FINAL_TYPE (KilnStandingRow, kiln_standing_row, GTK_TYPE_BOX)

static const struct
{
  const char *icon;
  const char *style;
  const char *words;
} looks[] = {
  [KILN_PROGRAM_PENDING] = { "content-loading-symbolic", "dim-label", N_ ("not checked yet") },
  [KILN_PROGRAM_PARSED] = { "object-select-symbolic", "dim-label",
                            N_ ("clang finds no error; not built yet") },
  [KILN_PROGRAM_BUILT] = { "object-select-symbolic", "success", N_ ("builds") },
  [KILN_PROGRAM_BROKEN] = { "dialog-error-symbolic", "error", NULL },
};

static void
update (KilnStandingRow *self)
{
  KilnProgramVerdict state = kiln_program_standing_get_state (self->standing);
  guint n_errors = kiln_program_standing_count_errors (self->standing);
  g_autofree char *count = n_errors > 0 ? g_strdup_printf ("%u", n_errors) : NULL;
  g_autofree char *words =
      n_errors > 0 ? kiln_summarize_counts (n_errors, 0) : g_strdup (_ (looks[state].words));
  g_autofree char *text =
      g_strdup_printf ("%s: %s", kiln_program_standing_get_name (self->standing), words);
  GtkWidget *list_row = gtk_widget_get_parent (GTK_WIDGET (self));

  kiln_image_show_icon (self->icon, looks[state].icon, looks[state].style);
  gtk_label_set_text (self->name, kiln_program_standing_get_name (self->standing));
  kiln_label_show_text (self->errors, count);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), text);

  /* A screen reader reads the list's own row, which has the focus. */
  if (list_row != NULL)
    kiln_set_accessible_name (list_row, text);
}

static void
kiln_standing_row_finalize (GObject *object)
{
  g_clear_object (&KILN_STANDING_ROW (object)->standing);

  G_OBJECT_CLASS (kiln_standing_row_parent_class)->finalize (object);
}

static void
kiln_standing_row_class_init (KilnStandingRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_standing_row_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/panels/kiln-standing-row.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnStandingRow, icon);
  gtk_widget_class_bind_template_child (widget_class, KilnStandingRow, name);
  gtk_widget_class_bind_template_child (widget_class, KilnStandingRow, errors);
}

static void
kiln_standing_row_init (KilnStandingRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
kiln_standing_row_show (KilnStandingRow *self, KilnProgramStanding *standing)
{
  if (self->standing != NULL)
    g_signal_handlers_disconnect_by_data (self->standing, self);
  g_set_object (&self->standing, standing);
  g_signal_connect_object (standing, "notify", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}
