#include "ui/arrays/kiln-array-pane.h"

#include "ui/arrays/kiln-histogram-view.h"
#include "ui/arrays/kiln-plot-view.h"
#include "ui/base/kiln-widgets.h"
#include "workbench/files/kiln-cancellable.h"

struct _KilnArrayPane
{
  GtkBox parent_instance;

  GtkLabel *caption;
  GtkStack *stack;
  KilnDataView *table;
  KilnDataView *plot;
  KilnDataView *histogram;
  KilnDataView *image;

  KilnDataView *view; /* the one on show */
  GCancellable *digesting;
  gboolean is_quiet;
};

G_DEFINE_FINAL_TYPE (KilnArrayPane, kiln_array_pane, GTK_TYPE_BOX)

static guint digested_signal;
static guint pointed_signal;

static void
on_pointed (KilnArrayPane *self, KilnDataView *view)
{
  if (view == self->view && !self->is_quiet)
    g_signal_emit (self, pointed_signal, 0);
}

static void
set_digest (KilnArrayPane *self, KilnDigest *digest)
{
  self->is_quiet = TRUE;
  kiln_data_view_set_digest (self->table, digest);
  kiln_data_view_set_digest (self->plot, digest);
  kiln_data_view_set_digest (self->histogram, digest);
  kiln_data_view_set_digest (self->image, digest);
  self->is_quiet = FALSE;
  g_signal_emit (self, digested_signal, 0);
}

static void
on_digested (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnDigest) digest = kiln_digest_new_finish (result);
  KilnArrayPane *self = user_data;

  if (digest == NULL)
    return;

  g_clear_object (&self->digesting);
  set_digest (self, digest);
}

static void
kiln_array_pane_dispose (GObject *object)
{
  kiln_cancellable_clear (&KILN_ARRAY_PANE (object)->digesting);

  G_OBJECT_CLASS (kiln_array_pane_parent_class)->dispose (object);
}

static void
kiln_array_pane_class_init (KilnArrayPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_array_pane_dispose;

  digested_signal = g_signal_new ("digested", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
  pointed_signal = g_signal_new ("pointed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);

  g_type_ensure (KILN_TYPE_HISTOGRAM_VIEW);
  g_type_ensure (KILN_TYPE_IMAGE_VIEW);
  g_type_ensure (KILN_TYPE_PLOT_VIEW);
  g_type_ensure (KILN_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, "/clkiln/arrays/kiln-array-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnArrayPane, caption);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayPane, stack);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayPane, table);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayPane, plot);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayPane, histogram);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayPane, image);
  gtk_widget_class_bind_template_callback (widget_class, on_pointed);
}

static void
kiln_array_pane_init (KilnArrayPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->view = self->table;
}

static gboolean
have_one_shape (const KilnArray *a, const KilnArray *b)
{
  return a->shape.x == b->shape.x && a->shape.y == b->shape.y && a->shape.z == b->shape.z;
}

/* The array beside a film is the same at each frame, and may be large. */
static gboolean
is_on_show (KilnArrayPane *self, const KilnArraySubject *subject)
{
  const KilnDigest *digest = kiln_array_pane_get_digest (self);
  const KilnArraySubject *old = digest != NULL ? &digest->subject : NULL;

  return old != NULL && old->reference == NULL && subject->reference == NULL &&
         old->array->bytes == subject->array->bytes &&
         have_one_shape (old->array, subject->array) && old->component == subject->component &&
         g_str_equal (old->name, subject->name);
}

void
kiln_array_pane_show (KilnArrayPane *self, const KilnArraySubject *subject)
{
  kiln_cancellable_clear (&self->digesting);
  if (subject == NULL)
    set_digest (self, NULL);
  else if (!is_on_show (self, subject))
    {
      self->digesting = g_cancellable_new ();
      kiln_digest_new_async (subject, self->digesting, on_digested, self);
    }
}

gboolean
kiln_array_pane_is_digesting (KilnArrayPane *self)
{
  return self->digesting != NULL;
}

KilnDigest *
kiln_array_pane_get_digest (KilnArrayPane *self)
{
  return kiln_data_view_get_digest (self->table);
}

void
kiln_array_pane_set_caption (KilnArrayPane *self, const char *caption)
{
  kiln_label_show_text (self->caption, caption);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->caption), caption);
}

void
kiln_array_pane_set_view (KilnArrayPane *self, const char *name)
{
  KilnDataView *old = self->view;

  gtk_stack_set_visible_child_name (self->stack, name);
  self->view = KILN_DATA_VIEW (
      gtk_widget_get_template_child (GTK_WIDGET (self), KILN_TYPE_ARRAY_PANE, name));
  self->is_quiet = TRUE;
  if (self->view != old && old != self->histogram && self->view != self->histogram)
    kiln_data_view_set_cursor (self->view, kiln_data_view_get_cursor (old));
  self->is_quiet = FALSE;
}

KilnDataView *
kiln_array_pane_get_view (KilnArrayPane *self)
{
  return self->view;
}

KilnImageView *
kiln_array_pane_get_image (KilnArrayPane *self)
{
  return KILN_IMAGE_VIEW (self->image);
}

KilnTableView *
kiln_array_pane_get_table (KilnArrayPane *self)
{
  return KILN_TABLE_VIEW (self->table);
}

gboolean
kiln_array_pane_matches (KilnArrayPane *self, KilnArrayPane *other)
{
  const KilnDigest *a = kiln_array_pane_get_digest (self), *b = kiln_array_pane_get_digest (other);

  return a != NULL && b != NULL && have_one_shape (a->subject.array, b->subject.array);
}

/* Tables of different types may have different rows and columns. */
static void
follow_scrolling (GtkAdjustment *own, GtkAdjustment *leader)
{
  if (gtk_adjustment_get_upper (own) == gtk_adjustment_get_upper (leader))
    gtk_adjustment_set_value (own, gtk_adjustment_get_value (leader));
}

void
kiln_array_pane_follow (KilnArrayPane *self, KilnArrayPane *leader)
{
  gsize cursor = kiln_data_view_get_cursor (leader->view);

  if (self->view == self->histogram || !kiln_array_pane_matches (self, leader))
    return;

  self->is_quiet = TRUE;
  if (cursor != kiln_data_view_get_cursor (self->view))
    kiln_data_view_set_cursor (self->view, cursor);
  if (self->view == self->image)
    kiln_image_view_follow (KILN_IMAGE_VIEW (self->image), KILN_IMAGE_VIEW (leader->image));
  else if (self->view == self->table)
    {
      GtkScrollable *own = GTK_SCROLLABLE (self->table), *other = GTK_SCROLLABLE (leader->table);

      follow_scrolling (gtk_scrollable_get_hadjustment (own),
                        gtk_scrollable_get_hadjustment (other));
      follow_scrolling (gtk_scrollable_get_vadjustment (own),
                        gtk_scrollable_get_vadjustment (other));
    }
  self->is_quiet = FALSE;
}
