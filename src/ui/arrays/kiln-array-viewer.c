#include "config.h"

#include "ui/arrays/kiln-array-viewer.h"

#include <glib/gi18n.h>

#include "ui/arrays/kiln-histogram-view.h"
#include "ui/arrays/kiln-image-view.h"
#include "ui/arrays/kiln-plot-view.h"
#include "ui/arrays/kiln-table-view.h"
#include "workbench/files/kiln-cancellable.h"

struct _KilnArrayViewer
{
  AdwBin parent_instance;

  GtkStack *stack;
  KilnDataView *table;
  KilnDataView *plot;
  KilnDataView *histogram;
  KilnDataView *image;
  GtkLabel *readout;
  GtkWidget *scale;
  GtkLabel *darkest;
  GtkLabel *lightest;
  GtkWidget *ramp;
  GtkToggleButton *stretch;
  GtkButton *nans;
  GtkButton *infinities;
  GtkButton *differences;

  KilnDataView *view; /* the one on show */
  KilnDigest *digest;
  GCancellable *digesting;
  gboolean seeks_difference;
};

G_DEFINE_FINAL_TYPE (KilnArrayViewer, kiln_array_viewer, ADW_TYPE_BIN)

static guint switched_signal;

static void
update_readout (KilnArrayViewer *self)
{
  g_autofree char *text = NULL;

  if (self->digest != NULL && (text = kiln_data_view_dup_readout (self->view)) == NULL)
    text = kiln_digest_describe (self->digest);
  gtk_label_set_text (self->readout, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->readout), text);
}

static void
update_scale (KilnArrayViewer *self)
{
  KilnImageView *image = KILN_IMAGE_VIEW (self->image);
  gboolean is_shown = self->view == self->image && self->digest != NULL;
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  KilnValueRange range;

  kiln_image_view_set_stretched (image, gtk_toggle_button_get_active (self->stretch));
  gtk_widget_set_visible (self->scale, is_shown);
  if (!is_shown)
    return;

  range = kiln_image_view_get_range (image);
  gtk_label_set_text (self->darkest, g_ascii_formatd (text, sizeof text, "%.5g", range.min));
  gtk_label_set_text (self->lightest, g_ascii_formatd (text, sizeof text, "%.5g", range.max));
  if (kiln_image_view_is_heat_map (image))
    gtk_widget_add_css_class (self->ramp, "heat");
  else
    gtk_widget_remove_css_class (self->ramp, "heat");
}

static void
show_count (GtkButton *button, gsize count, char *text)
{
  gtk_button_set_label (button, text);
  gtk_widget_set_visible (GTK_WIDGET (button), count > 0);
  g_free (text);
}

static void
set_digest (KilnArrayViewer *self, KilnDigest *digest)
{
  gsize n_nan = digest != NULL ? digest->statistics.n_nan : 0;
  gsize n_infinite = digest != NULL ? digest->statistics.n_infinite : 0;
  gsize n_different = digest != NULL ? digest->n_different : 0;
  gboolean counts_vectors = digest != NULL && digest->n_components > 1;

  g_clear_pointer (&self->digest, kiln_digest_unref);
  self->digest = digest;
  kiln_data_view_set_digest (self->table, digest);
  kiln_data_view_set_digest (self->plot, digest);
  kiln_data_view_set_digest (self->histogram, digest);
  kiln_data_view_set_digest (self->image, digest);
  update_scale (self);

  show_count (self->nans, n_nan, g_strdup_printf (ngettext ("%zu NaN", "%zu NaN", n_nan), n_nan));
  show_count (self->infinities, n_infinite,
              g_strdup_printf (ngettext ("%zu infinite", "%zu infinite", n_infinite), n_infinite));
  show_count (self->differences, n_different,
              g_strdup_printf (counts_vectors ? ngettext ("%zu vector differs",
                                                          "%zu vectors differ", n_different)
                                              : ngettext ("%zu differs", "%zu differ", n_different),
                               n_different));
}

/* The histogram has no place for an element. */
static void
go_to (KilnArrayViewer *self, gsize element)
{
  if (self->view == self->histogram)
    kiln_array_viewer_set_view (self, "table");
  kiln_data_view_set_cursor (self->view, element);
}

static void
go_to_next (KilnArrayViewer *self, GtkButton *button)
{
  KilnOddity oddity = button == self->nans         ? KILN_ODDITY_NAN
                      : button == self->infinities ? KILN_ODDITY_INFINITE
                                                   : KILN_ODDITY_DIFFERENT;
  gsize cursor = kiln_data_view_get_cursor (self->view);
  gsize length = self->digest->subject.array->length;
  gsize start = cursor < length && self->view != self->histogram ? cursor + 1 : 0;
  const guint8 *oddities = self->digest->oddities;
  const guint8 *next = memchr (oddities + start, oddity, length - start);

  if (next == NULL)
    next = memchr (oddities, oddity, start);
  if (next != NULL)
    go_to (self, next - oddities);
  else if (oddity == KILN_ODDITY_DIFFERENT)
    go_to (self, self->digest->first_different);
}

static void
on_digested (GObject *source, GAsyncResult *result, gpointer user_data)
{
  KilnDigest *digest = kiln_digest_new_finish (result);
  KilnArrayViewer *self = user_data;

  if (digest == NULL)
    return;

  g_clear_object (&self->digesting);
  set_digest (self, digest);
  if (self->seeks_difference)
    kiln_array_viewer_go_to_difference (self);
}

static void
zoom (GtkWidget *widget, const char *action, GVariant *factor)
{
  KilnImageView *image = KILN_IMAGE_VIEW (KILN_ARRAY_VIEWER (widget)->image);

  if (g_variant_get_double (factor) > 0)
    kiln_image_view_zoom_by (image, g_variant_get_double (factor));
  else
    kiln_image_view_fit (image);
}

static void
kiln_array_viewer_dispose (GObject *object)
{
  KilnArrayViewer *self = KILN_ARRAY_VIEWER (object);

  kiln_cancellable_clear (&self->digesting);
  g_clear_pointer (&self->digest, kiln_digest_unref);

  G_OBJECT_CLASS (kiln_array_viewer_parent_class)->dispose (object);
}

static void
kiln_array_viewer_class_init (KilnArrayViewerClass *klass)
{
  static const struct
  {
    guint key;
    double factor;
  } zoom_keys[] = { { GDK_KEY_plus, 2 },    { GDK_KEY_equal, 2 },         { GDK_KEY_KP_Add, 2 },
                    { GDK_KEY_minus, 0.5 }, { GDK_KEY_KP_Subtract, 0.5 }, { GDK_KEY_0, 0 } };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_array_viewer_dispose;

  switched_signal = g_signal_new ("switched", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);

  gtk_widget_class_install_action (widget_class, "viewer.zoom", "d", zoom);
  for (gsize i = 0; i < G_N_ELEMENTS (zoom_keys); i++)
    gtk_widget_class_add_binding_action (widget_class, zoom_keys[i].key, 0, "viewer.zoom", "d",
                                         zoom_keys[i].factor);

  g_type_ensure (KILN_TYPE_HISTOGRAM_VIEW);
  g_type_ensure (KILN_TYPE_IMAGE_VIEW);
  g_type_ensure (KILN_TYPE_PLOT_VIEW);
  g_type_ensure (KILN_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, "/clkiln/arrays/kiln-array-viewer.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, stack);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, table);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, plot);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, histogram);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, image);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, readout);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, scale);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, darkest);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, lightest);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, ramp);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, stretch);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, nans);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, infinities);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, differences);
  gtk_widget_class_bind_template_callback (widget_class, update_readout);
  gtk_widget_class_bind_template_callback (widget_class, update_scale);
  gtk_widget_class_bind_template_callback (widget_class, go_to_next);
}

static void
kiln_array_viewer_init (KilnArrayViewer *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->view = self->table;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "viewer.zoom", FALSE);
}

void
kiln_array_viewer_show (KilnArrayViewer *self, const KilnArraySubject *subject)
{
  kiln_cancellable_renew (&self->digesting);
  kiln_digest_new_async (subject, self->digesting, on_digested, self);
}

void
kiln_array_viewer_clear (KilnArrayViewer *self)
{
  kiln_cancellable_clear (&self->digesting);
  set_digest (self, NULL);
  gtk_toggle_button_set_active (self->stretch, FALSE);
  kiln_image_view_fit (KILN_IMAGE_VIEW (self->image));
}

void
kiln_array_viewer_set_view (KilnArrayViewer *self, const char *name)
{
  KilnDataView *old = self->view;

  gtk_stack_set_visible_child_name (self->stack, name);
  self->view = KILN_DATA_VIEW (
      gtk_widget_get_template_child (GTK_WIDGET (self), KILN_TYPE_ARRAY_VIEWER, name));
  if (self->view != old && old != self->histogram && self->view != self->histogram)
    kiln_data_view_set_cursor (self->view, kiln_data_view_get_cursor (old));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "viewer.zoom", self->view == self->image);
  update_readout (self);
  update_scale (self);
  if (self->view != old)
    g_signal_emit (self, switched_signal, 0, name);
}

void
kiln_array_viewer_go_to_difference (KilnArrayViewer *self)
{
  self->seeks_difference = self->digesting != NULL;
  if (self->seeks_difference || self->digest == NULL || self->digest->n_different == 0)
    return;

  go_to (self, self->digest->first_different);
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
}
