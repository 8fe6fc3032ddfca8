#include "config.h"

#include "ui/arrays/kiln-array-viewer.h"

#include <glib/gi18n.h>

#include "ui/arrays/kiln-array-pane.h"
#include "ui/arrays/kiln-film-range.h"
#include "ui/arrays/kiln-histogram-view.h"
#include "ui/arrays/kiln-table-cell.h"
#include "ui/arrays/kiln-tiles.h"
#include "ui/base/kiln-widgets.h"
#include "ui/base/kiln-wrap-layout.h"
#include "workbench/files/kiln-cancellable.h"

#define N_PANES 3

struct _KilnArrayViewer
{
  AdwBin parent_instance;

  KilnTiles *tiles;
  KilnArrayPane *before;
  KilnArrayPane *main;
  KilnArrayPane *after;
  GtkRange *slices;
  GtkWidget *zoom_buttons;
  GtkLabel *slice;
  GtkLabel *readout;
  GtkWidget *scale;
  GtkLabel *darkest;
  GtkLabel *lightest;
  GtkWidget *ramp;
  GtkToggleButton *stretch;
  GtkButton *nans;
  GtkButton *infinities;
  GtkButton *differences;
  GtkWidget *offer;
  GtkLabel *offer_label;

  KilnArrayPane *panes[N_PANES];
  KilnArrayPane *pointed; /* the one that the user has touched last */
  GPtrArray *film;
  int film_component;
  KilnValueRange film_range;
  GCancellable *surveying;
  gboolean has_chosen_stretch;
  gboolean seeks_difference;
  gboolean offers_writer;
  gboolean seeks_cursor;
  gsize cursor; /* that was set or announced last */
};

G_DEFINE_FINAL_TYPE (KilnArrayViewer, kiln_array_viewer, ADW_TYPE_BIN)

static guint switched_signal;
static guint chosen_signal;
static guint activated_signal;

static KilnDigest *
get_digest (KilnArrayViewer *self)
{
  return kiln_array_pane_get_digest (self->main);
}

static KilnDataView *
get_view (KilnArrayViewer *self)
{
  return kiln_array_pane_get_view (self->main);
}

static gboolean
shows_image (KilnArrayViewer *self)
{
  return KILN_IS_IMAGE_VIEW (get_view (self)) && get_digest (self) != NULL;
}

static void
update_readout (KilnArrayViewer *self)
{
  g_autofree char *text = kiln_data_view_dup_readout (kiln_array_pane_get_view (self->pointed));

  if (text == NULL && get_digest (self) != NULL)
    text = kiln_digest_describe (get_digest (self));
  gtk_label_set_text (self->readout, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->readout), text);
}

static void on_slice_chosen (KilnArrayViewer *self);

static void
update_slices (KilnArrayViewer *self)
{
  gsize depth = shows_image (self) ? get_digest (self)->subject.array->shape.z : 1;
  gsize slice = depth > 1 ? kiln_image_view_get_slice (kiln_array_pane_get_image (self->main)) : 0;
  g_autofree char *text = g_strdup_printf ("z = %zu", slice);

  gtk_widget_set_visible (GTK_WIDGET (self->slices), depth > 1);
  gtk_widget_set_visible (GTK_WIDGET (self->slice), depth > 1);
  gtk_label_set_text (self->slice, text);

  g_signal_handlers_block_by_func (self->slices, on_slice_chosen, self);
  gtk_range_set_range (self->slices, 0, (double) depth - 1);
  gtk_range_set_value (self->slices, (double) slice);
  g_signal_handlers_unblock_by_func (self->slices, on_slice_chosen, self);
}

static gboolean
has_differences (KilnArrayViewer *self)
{
  return get_digest (self) != NULL && get_digest (self)->n_different > 0;
}

static void
note_cursor (KilnArrayViewer *self)
{
  gsize cursor = kiln_array_viewer_get_cursor (self);
  const char *offer = cursor != KILN_NO_ITEM ? _ ("Who Wrote This?") : _ ("Debug First Difference");

  gtk_widget_set_visible (self->offer, self->offers_writer &&
                                           (cursor != KILN_NO_ITEM || has_differences (self)));
  if (!g_str_equal (gtk_label_get_text (self->offer_label), offer))
    {
      gtk_label_set_text (self->offer_label, offer);
      kiln_set_accessible_name (self->offer, offer);
    }
  if (self->seeks_cursor || cursor == self->cursor)
    return;

  self->cursor = cursor;
  if (cursor != KILN_NO_ITEM)
    g_signal_emit (self, chosen_signal, 0);
}

static void
activate (GtkWidget *widget, const char *action, GVariant *parameter)
{
  KilnArrayViewer *self = KILN_ARRAY_VIEWER (widget);

  if (kiln_array_viewer_get_cursor (self) == KILN_NO_ITEM && has_differences (self))
    kiln_array_viewer_go_to_difference (self);
  if (kiln_array_viewer_get_cursor (self) != KILN_NO_ITEM)
    g_signal_emit (self, activated_signal, 0);
}

static void
on_pointed (KilnArrayViewer *self, KilnArrayPane *pane)
{
  self->pointed = pane;
  for (guint i = 0; i < N_PANES; i++)
    if (self->panes[i] != pane)
      kiln_array_pane_follow (self->panes[i], pane);
  update_readout (self);
  update_slices (self);
  note_cursor (self);
}

static void
on_slice_chosen (KilnArrayViewer *self)
{
  kiln_image_view_set_slice (kiln_array_pane_get_image (self->main),
                             (gsize) gtk_range_get_value (self->slices));
  on_pointed (self, self->main);
}

/* An input of another type or of far larger values has a scale of its own. */
static gboolean
shares_scale (KilnArrayViewer *self, KilnArrayPane *pane)
{
  const KilnDigest *digest = kiln_array_pane_get_digest (pane), *shown = get_digest (self);

  if (digest == NULL || pane != self->before)
    return digest != NULL;
  return digest->subject.array->type.scalar == shown->subject.array->type.scalar &&
         !kiln_value_range_is_drowned_by (kiln_value_range_join (self->film_range, shown->colors),
                                          digest->colors);
}

static void
share_scale (KilnArrayViewer *self)
{
  KilnValueRange all = self->film_range;

  for (guint i = 0; i < N_PANES; i++)
    if (shares_scale (self, self->panes[i]))
      all = kiln_value_range_join (all, kiln_array_pane_get_digest (self->panes[i])->colors);

  for (guint i = 0; i < N_PANES; i++)
    {
      KilnImageView *image = kiln_array_pane_get_image (self->panes[i]);

      kiln_image_view_set_stretched (image, gtk_toggle_button_get_active (self->stretch));
      kiln_image_view_share_range (image,
                                   shares_scale (self, self->panes[i]) ? all : KILN_EMPTY_RANGE);
    }
}

static void
update_scale (KilnArrayViewer *self)
{
  KilnImageView *image = kiln_array_pane_get_image (self->main);
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  KilnValueRange range;

  gtk_widget_set_visible (self->scale, shows_image (self));
  if (!shows_image (self))
    return;

  share_scale (self);
  range = kiln_image_view_get_range (image);
  gtk_label_set_text (self->darkest, g_ascii_formatd (text, sizeof text, "%.5g", range.min));
  gtk_label_set_text (self->lightest, g_ascii_formatd (text, sizeof text, "%.5g", range.max));
  if (kiln_image_view_is_heat_map (image))
    gtk_widget_add_css_class (self->ramp, "heat");
  else
    gtk_widget_remove_css_class (self->ramp, "heat");
}

static void
on_stretch_toggled (KilnArrayViewer *self)
{
  self->has_chosen_stretch = TRUE;
  update_scale (self);
}

/* Measurements are seldom between 0 and 1, and would be a blank picture. */
static void
suggest_stretch (KilnArrayViewer *self)
{
  if (self->has_chosen_stretch)
    return;

  gtk_toggle_button_set_active (self->stretch,
                                get_digest (self) != NULL && get_digest (self)->is_clipped);
  self->has_chosen_stretch = FALSE;
}

static gboolean
lines_up (KilnArrayViewer *self, KilnArrayPane *pane)
{
  const KilnDigest *digest = kiln_array_pane_get_digest (pane);

  return kiln_array_pane_matches (pane, self->main) && !kiln_digest_shows_fields (digest) &&
         digest->subject.array->length > 0 &&
         digest->n_components == get_digest (self)->n_components;
}

/* Tables that are compared get the same columns, and room for a whole element if there is any. */
static void
arrange_tables (KilnArrayViewer *self)
{
  gsize n_digits = 0;
  double width = 0;

  for (guint i = 0; i < N_PANES; i++)
    if (lines_up (self, self->panes[i]))
      {
        gsize own = kiln_table_cell_guess_digits (kiln_array_pane_get_digest (self->panes[i]));

        n_digits = MAX (n_digits, own);
      }

  for (guint i = 0; i < N_PANES; i++)
    {
      KilnTableView *table = kiln_array_pane_get_table (self->panes[i]);
      double own;

      kiln_table_view_set_least_digits (table, lines_up (self, self->panes[i]) ? n_digits : 0);
      own = KILN_IS_TABLE_VIEW (get_view (self)) ? kiln_table_view_measure_element (table) : 0;
      width = MAX (width, own);
    }
  kiln_tiles_set_wanted_width (self->tiles, (int) width);
}

static void
show_count (GtkButton *button, gsize count, char *text)
{
  gtk_button_set_label (button, text);
  gtk_widget_set_visible (GTK_WIDGET (button), count > 0);
  g_free (text);
}

static char *
describe_differences (const KilnDigest *digest)
{
  gsize count = digest != NULL ? digest->n_different : 0;

  if (digest != NULL && kiln_digest_shows_fields (digest))
    return g_strdup_printf (ngettext ("%zu struct differs", "%zu structs differ", count), count);
  if (digest != NULL && digest->n_components > 1)
    return g_strdup_printf (ngettext ("%zu vector differs", "%zu vectors differ", count), count);
  return g_strdup_printf (ngettext ("%zu differs", "%zu differ", count), count);
}

static void
update_counts (KilnArrayViewer *self)
{
  const KilnDigest *digest = get_digest (self);
  gsize n_nan = digest != NULL ? digest->statistics.n_nan : 0;
  gsize n_infinite = digest != NULL ? digest->statistics.n_infinite : 0;
  gsize n_different = digest != NULL ? digest->n_different : 0;

  show_count (self->nans, n_nan, g_strdup_printf (ngettext ("%zu NaN", "%zu NaN", n_nan), n_nan));
  show_count (self->infinities, n_infinite,
              g_strdup_printf (ngettext ("%zu infinite", "%zu infinite", n_infinite), n_infinite));
  show_count (self->differences, n_different, describe_differences (digest));
}

/* The histogram has no place for an element. */
static void
go_to (KilnArrayViewer *self, gsize element)
{
  if (KILN_IS_HISTOGRAM_VIEW (get_view (self)))
    kiln_array_viewer_set_view (self, "table");
  kiln_data_view_set_cursor (get_view (self), element);
}

static void
go_to_next (KilnArrayViewer *self, GtkButton *button)
{
  KilnOddity oddity = button == self->nans         ? KILN_ODDITY_NAN
                      : button == self->infinities ? KILN_ODDITY_INFINITE
                                                   : KILN_ODDITY_DIFFERENT;
  gsize cursor = kiln_data_view_get_cursor (get_view (self));
  gsize length = get_digest (self)->subject.array->length;
  gsize start = cursor < length && !KILN_IS_HISTOGRAM_VIEW (get_view (self)) ? cursor + 1 : 0;
  const guint8 *oddities = get_digest (self)->oddities;
  const guint8 *next = memchr (oddities + start, oddity, length - start);

  if (next == NULL)
    next = memchr (oddities, oddity, start);
  if (next != NULL)
    go_to (self, next - oddities);
  else if (oddity == KILN_ODDITY_DIFFERENT)
    go_to (self, get_digest (self)->first_different);
}

static void
on_digested (KilnArrayViewer *self, KilnArrayPane *pane)
{
  arrange_tables (self);
  on_pointed (self, self->main);
  suggest_stretch (self);
  update_scale (self);
  update_counts (self);
  if (self->seeks_cursor)
    kiln_array_viewer_set_cursor (self, self->cursor);
  if (self->seeks_difference)
    kiln_array_viewer_go_to_difference (self);
}

static void
on_film_surveyed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  KilnArrayViewer *self = user_data;
  KilnValueRange range;

  if (!kiln_film_range_find_finish (result, &range))
    return;

  g_clear_object (&self->surveying);
  self->film_range = range;
  update_scale (self);
}

static void
zoom (GtkWidget *widget, const char *action, GVariant *factor)
{
  KilnArrayViewer *self = KILN_ARRAY_VIEWER (widget);
  KilnImageView *image = kiln_array_pane_get_image (self->main);

  if (g_variant_get_double (factor) > 0)
    kiln_image_view_zoom_by (image, g_variant_get_double (factor));
  else
    kiln_image_view_fit (image);
  on_pointed (self, self->main);
}

static void
kiln_array_viewer_dispose (GObject *object)
{
  KilnArrayViewer *self = KILN_ARRAY_VIEWER (object);

  kiln_cancellable_clear (&self->surveying);
  g_clear_pointer (&self->film, g_ptr_array_unref);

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
  chosen_signal = g_signal_new ("chosen", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 0);
  activated_signal = g_signal_new ("activated", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                                   NULL, NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_install_action (widget_class, "viewer.activate", NULL, activate);
  gtk_widget_class_install_action (widget_class, "viewer.zoom", "d", zoom);
  for (gsize i = 0; i < G_N_ELEMENTS (zoom_keys); i++)
    gtk_widget_class_add_binding_action (widget_class, zoom_keys[i].key, 0, "viewer.zoom", "d",
                                         zoom_keys[i].factor);

  g_type_ensure (KILN_TYPE_ARRAY_PANE);
  g_type_ensure (KILN_TYPE_TILES);
  g_type_ensure (KILN_TYPE_WRAP_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class, "/clkiln/arrays/kiln-array-viewer.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, tiles);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, before);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, main);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, after);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, slices);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, zoom_buttons);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, slice);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, readout);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, scale);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, darkest);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, lightest);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, ramp);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, stretch);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, nans);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, infinities);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, differences);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, offer);
  gtk_widget_class_bind_template_child (widget_class, KilnArrayViewer, offer_label);
  gtk_widget_class_bind_template_callback (widget_class, on_digested);
  gtk_widget_class_bind_template_callback (widget_class, on_pointed);
  gtk_widget_class_bind_template_callback (widget_class, on_slice_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_stretch_toggled);
  gtk_widget_class_bind_template_callback (widget_class, go_to_next);
}

static void
kiln_array_viewer_init (KilnArrayViewer *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->panes[0] = self->before;
  self->panes[1] = self->pointed = self->main;
  self->panes[2] = self->after;
  self->film_range = KILN_EMPTY_RANGE;
  self->cursor = KILN_NO_ITEM;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "viewer.zoom", FALSE);
}

void
kiln_array_viewer_show (KilnArrayViewer *self, const KilnArraySubject *subject)
{
  kiln_array_pane_show (self->main, subject);
}

void
kiln_array_viewer_clear (KilnArrayViewer *self)
{
  kiln_array_viewer_set_film (self, NULL, KILN_ALL_COMPONENTS);
  kiln_array_viewer_show_beside (self, KILN_SIDE_BEFORE, NULL, NULL);
  kiln_array_viewer_show_beside (self, KILN_SIDE_AFTER, NULL, NULL);
  self->has_chosen_stretch = FALSE;
  kiln_array_pane_show (self->main, NULL);
  kiln_image_view_fit (kiln_array_pane_get_image (self->main));
}

gboolean
kiln_array_viewer_is_ready (KilnArrayViewer *self)
{
  return !kiln_array_pane_is_digesting (self->main) && self->surveying == NULL;
}

void
kiln_array_viewer_show_beside (KilnArrayViewer *self,
                               KilnSide side,
                               const KilnArraySubject *subject,
                               const char *caption)
{
  KilnArrayPane *pane = side == KILN_SIDE_BEFORE ? self->before : self->after;

  gtk_widget_set_visible (GTK_WIDGET (pane), subject != NULL);
  kiln_array_pane_set_caption (pane, caption);
  kiln_array_pane_show (pane, subject);
}

void
kiln_array_viewer_set_caption (KilnArrayViewer *self, const char *caption)
{
  kiln_array_pane_set_caption (self->main, caption);
}

void
kiln_array_viewer_set_film (KilnArrayViewer *self, GPtrArray *frames, int component)
{
  if (frames == self->film && component == self->film_component)
    return;

  kiln_cancellable_clear (&self->surveying);
  g_clear_pointer (&self->film, g_ptr_array_unref);
  self->film_component = component;
  self->film_range = KILN_EMPTY_RANGE;
  update_scale (self);
  if (frames == NULL)
    return;

  self->film = g_ptr_array_ref (frames);
  self->surveying = g_cancellable_new ();
  kiln_film_range_find_async (frames, component, self->surveying, on_film_surveyed, self);
}

void
kiln_array_viewer_stretch (KilnArrayViewer *self)
{
  self->has_chosen_stretch = TRUE;
  gtk_toggle_button_set_active (self->stretch, TRUE);
}

void
kiln_array_viewer_set_view (KilnArrayViewer *self, const char *name)
{
  KilnDataView *old = get_view (self);

  for (guint i = 0; i < N_PANES; i++)
    kiln_array_pane_set_view (self->panes[i], name);
  if (get_view (self) == old)
    return;

  gtk_widget_set_visible (self->zoom_buttons, KILN_IS_IMAGE_VIEW (get_view (self)));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "viewer.zoom",
                                 KILN_IS_IMAGE_VIEW (get_view (self)));
  arrange_tables (self);
  on_pointed (self, self->main);
  update_scale (self);
  g_signal_emit (self, switched_signal, 0, name);
}

void
kiln_array_viewer_offer_writer (KilnArrayViewer *self)
{
  self->offers_writer = TRUE;
}

gsize
kiln_array_viewer_get_cursor (KilnArrayViewer *self)
{
  return KILN_IS_HISTOGRAM_VIEW (get_view (self)) ? KILN_NO_ITEM
                                                  : kiln_data_view_get_cursor (get_view (self));
}

void
kiln_array_viewer_set_cursor (KilnArrayViewer *self, gsize element)
{
  self->cursor = element;
  self->seeks_cursor = kiln_array_pane_is_digesting (self->main);
  if (!self->seeks_cursor && !KILN_IS_HISTOGRAM_VIEW (get_view (self)))
    kiln_data_view_set_cursor (get_view (self), element);
}

char *
kiln_array_viewer_dup_cell (KilnArrayViewer *self)
{
  const KilnDigest *digest = get_digest (self);
  gsize element = kiln_array_viewer_get_cursor (self);
  guint component;

  if (element == KILN_NO_ITEM)
    return NULL;

  component = digest->n_components > 1 ? kiln_digest_find_difference (digest, element) : 0;
  if (component == digest->n_components)
    return g_strdup_printf ("%s[%zu]", digest->subject.name, element);
  return kiln_array_format_place (digest->subject.array, digest->subject.name,
                                  element * kiln_array_get_width (digest->subject.array) +
                                      digest->first_component + component);
}

void
kiln_array_viewer_go_to_difference (KilnArrayViewer *self)
{
  self->seeks_difference = kiln_array_pane_is_digesting (self->main);
  if (self->seeks_difference || get_digest (self) == NULL || get_digest (self)->n_different == 0)
    return;

  go_to (self, get_digest (self)->first_different);
  gtk_widget_grab_focus (GTK_WIDGET (get_view (self)));
}
