#include "config.h"

#include "ui/features/cost/kiln-cost-gutter.h"

#include <glib/gi18n.h>

#include "ui/features/cost/kiln-cost-card.h"
#include "ui/features/cost/kiln-cost-picture.h"

#define KEY "kiln-cost-gutter"
#define PADDING 4
#define SCROLLBAR_ROOM 6
#define STALE_OPACITY 0.35
#define MAX_TOOLTIP_SPOTS 2

struct _KilnCostGutter
{
  GtkSourceGutterRenderer parent_instance;

  KilnCosting *costing;
  int count_width;

  /* These say what the width was measured for, and whom the tooltip is about. */
  KilnRun *run;
  const KilnGroupCost *group;
  const KilnLineCost *hovered;
  GtkWidget *card;
};

G_DEFINE_FINAL_TYPE (KilnCostGutter, kiln_cost_gutter, GTK_SOURCE_TYPE_GUTTER_RENDERER)

static const char *
get_path (KilnCostGutter *self)
{
  GtkSourceBuffer *buffer = gtk_source_gutter_renderer_get_buffer (&self->parent_instance);

  return KILN_IS_DOCUMENT (buffer) ? kiln_document_get_path (KILN_DOCUMENT (buffer)) : "";
}

/* Takes the @text. */
static PangoLayout *
lay_out (KilnCostGutter *self, char *text, int *width)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_scale_new (PANGO_SCALE_SMALL));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_get_pixel_size (layout, width, NULL);
  *width += 2 * PADDING;
  g_free (text);
  return layout;
}

static char *
format_count (guint64 count)
{
  return count < 100000    ? g_strdup_printf ("%u×", (guint) count)
         : count < 9999500 ? g_strdup_printf ("%.0fk×", (double) count / 1e3)
                           : g_strdup_printf ("%.0fM×", (double) count / 1e6);
}

/* Paints @text so that it ends at the right of @room, unless there is no @snapshot. Returns its
 * width, and takes the @text. */
static int
paint (KilnCostGutter *self,
       GtkSnapshot *snapshot,
       char *text,
       KilnGrade grade,
       const GdkRectangle *room)
{
  const GdkRGBA color =
      kiln_grade_get_color (GTK_WIDGET (self), grade, grade == KILN_GRADE_IDEAL ? 0.75F : 1);
  const GdkRGBA ground = kiln_grade_get_color (GTK_WIDGET (self), grade, 0.15F);
  int width, height, top;
  g_autoptr (PangoLayout) layout = lay_out (self, text, &width);

  if (snapshot == NULL)
    return width;

  pango_layout_get_pixel_size (layout, NULL, &height);
  top = room->y + (room->height - height) / 2;
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (room->width - width, top));
  if (grade == KILN_GRADE_COSTLY)
    gtk_snapshot_append_color (snapshot, &ground, &GRAPHENE_RECT_INIT (1, 0, width - 2, height));
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (PADDING, 0));
  gtk_snapshot_append_layout (snapshot, layout, &color);
  gtk_snapshot_restore (snapshot);
  return width;
}

static int
paint_figures (KilnCostGutter *self,
               GtkSnapshot *snapshot,
               const KilnLineCost *line,
               GdkRectangle room)
{
  int start = room.width;

  for (guint kind = KILN_N_COST_KINDS; kind-- > 0;)
    if (line->worst[kind] != NULL)
      room.width -= paint (self, snapshot, kiln_line_cost_format (line, kind),
                           kiln_cost_spot_grade (line->worst[kind]), &room);
  return start - room.width;
}

static void
kiln_cost_gutter_snapshot_line (GtkSourceGutterRenderer *renderer,
                                GtkSnapshot *snapshot,
                                GtkSourceGutterLines *lines,
                                guint index)
{
  KilnCostGutter *self = KILN_COST_GUTTER (renderer);
  const KilnLineCost *line = kiln_costing_find_line (self->costing, get_path (self), index + 1);
  GdkRectangle room = { .width = gtk_widget_get_width (GTK_WIDGET (self)) - SCROLLBAR_ROOM };
  GtkTextView *view = gtk_source_gutter_lines_get_view (lines);
  GdkRectangle letter;
  GtkTextIter start;

  if (line == NULL)
    return;

  /* The line's own height would take in the messages below it. */
  gtk_source_gutter_lines_get_iter_at_line (lines, &start, index);
  gtk_text_view_get_iter_location (view, &start, &letter);
  gtk_text_view_buffer_to_window_coords (view, GTK_TEXT_WINDOW_RIGHT, 0, letter.y, NULL, &room.y);
  room.height = letter.height;
  paint (self, snapshot, format_count (line->executions), KILN_GRADE_IDEAL, &room);
  room.width -= self->count_width;
  paint_figures (self, snapshot, line, room);
}

static void
measure (KilnCostGutter *self)
{
  const GdkRectangle room = { 0 };
  int figures_width = 0;

  self->count_width = 0;
  for (guint i = 0; self->group != NULL && i < self->group->lines->len; i++)
    {
      const KilnLineCost *line = self->group->lines->pdata[i];
      int count, figures;

      if (g_strcmp0 (line->where->place.path, get_path (self)) != 0)
        continue;
      count = paint (self, NULL, format_count (line->executions), KILN_GRADE_IDEAL, &room);
      figures = paint_figures (self, NULL, line, room);
      self->count_width = MAX (self->count_width, count);
      figures_width = MAX (figures_width, figures);
    }
  gtk_widget_set_size_request (
      GTK_WIDGET (self),
      self->count_width > 0 ? PADDING + figures_width + self->count_width + SCROLLBAR_ROOM : 0, -1);
}

static void
on_changed (KilnCostGutter *self)
{
  const KilnGroupCost *group = kiln_costing_get_group (self->costing);

  self->hovered = NULL;
  gtk_widget_set_opacity (GTK_WIDGET (self),
                          kiln_costing_is_stale (self->costing) ? STALE_OPACITY : 1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (group == self->group)
    return;

  /* The run is held, so that no other group can come to have this one's address. */
  g_clear_pointer (&self->run, kiln_run_unref);
  if ((self->group = group) != NULL)
    self->run = kiln_run_ref ((KilnRun *) kiln_costing_get_run (self->costing));
  measure (self);
}

static void
kiln_cost_gutter_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  KilnCostGutter *self = KILN_COST_GUTTER (widget);

  GTK_WIDGET_CLASS (kiln_cost_gutter_parent_class)->css_changed (widget, change);
  measure (self);
}

static gboolean
kiln_cost_gutter_query_tooltip (GtkWidget *widget,
                                int x,
                                int y,
                                gboolean by_key,
                                GtkTooltip *tooltip)
{
  KilnCostGutter *self = KILN_COST_GUTTER (widget);
  GtkTextView *view = GTK_TEXT_VIEW (gtk_source_gutter_renderer_get_view (&self->parent_instance));
  const KilnLineCost *line;
  GtkTextIter iter;
  guint number;

  gtk_text_view_window_to_buffer_coords (view, GTK_TEXT_WINDOW_RIGHT, x, y, NULL, &y);
  gtk_text_view_get_line_at_y (view, &iter, y, NULL);
  number = gtk_text_iter_get_line (&iter) + 1;
  if ((line = kiln_costing_find_line (self->costing, get_path (self), number)) == NULL)
    return FALSE;

  if (line != self->hovered)
    {
      g_clear_object (&self->card);
      self->card =
          g_object_ref_sink (kiln_cost_card_new (self->group, line, number, MAX_TOOLTIP_SPOTS));
      kiln_cost_append_text (GTK_BOX (self->card),
                             kiln_costing_is_stale (self->costing)
                                 ? _ ("The code or the set-up has changed since.")
                                 : _ ("These figures come from a model of a GPU."),
                             "caption");
      self->hovered = line;
    }
  gtk_tooltip_set_custom (tooltip, self->card);
  return TRUE;
}

static gboolean
kiln_cost_gutter_query_activatable (GtkSourceGutterRenderer *renderer,
                                    GtkTextIter *iter,
                                    GdkRectangle *area)
{
  KilnCostGutter *self = KILN_COST_GUTTER (renderer);

  return kiln_costing_find_line (self->costing, get_path (self),
                                 gtk_text_iter_get_line (iter) + 1) != NULL;
}

static void
kiln_cost_gutter_activate (GtkSourceGutterRenderer *renderer,
                           GtkTextIter *iter,
                           GdkRectangle *area,
                           guint button,
                           GdkModifierType state,
                           int n_presses)
{
  KilnCostGutter *self = KILN_COST_GUTTER (renderer);

  kiln_costing_select (self->costing, kiln_costing_find_line (self->costing, get_path (self),
                                                              gtk_text_iter_get_line (iter) + 1));
  gtk_widget_activate_action (GTK_WIDGET (self), "win.reveal-costs", NULL);
}

static void
kiln_cost_gutter_finalize (GObject *object)
{
  KilnCostGutter *self = KILN_COST_GUTTER (object);

  g_clear_object (&self->card);
  g_clear_pointer (&self->run, kiln_run_unref);
  g_object_unref (self->costing);

  G_OBJECT_CLASS (kiln_cost_gutter_parent_class)->finalize (object);
}

static void
kiln_cost_gutter_class_init (KilnCostGutterClass *klass)
{
  GtkSourceGutterRendererClass *renderer_class = GTK_SOURCE_GUTTER_RENDERER_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_cost_gutter_finalize;
  GTK_WIDGET_CLASS (klass)->css_changed = kiln_cost_gutter_css_changed;
  GTK_WIDGET_CLASS (klass)->query_tooltip = kiln_cost_gutter_query_tooltip;
  renderer_class->snapshot_line = kiln_cost_gutter_snapshot_line;
  renderer_class->query_activatable = kiln_cost_gutter_query_activatable;
  renderer_class->activate = kiln_cost_gutter_activate;
}

static void
kiln_cost_gutter_init (KilnCostGutter *self)
{
  gtk_widget_add_css_class (GTK_WIDGET (self), "cost-gutter");
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}

static void
attach (KilnCosting *costing, KilnFrontEditor *front)
{
  GtkTextView *view = kiln_front_editor_get_view (front);
  KilnCostGutter *self;

  if (kiln_costing_get_group (costing) == NULL || kiln_front_editor_get_document (front) == NULL ||
      g_object_get_data (G_OBJECT (view), KEY) != NULL)
    return;

  self = g_object_new (KILN_TYPE_COST_GUTTER, NULL);
  self->costing = g_object_ref (costing);
  g_object_set_data (G_OBJECT (view), KEY, self);
  gtk_source_gutter_insert (
      gtk_source_view_get_gutter (GTK_SOURCE_VIEW (view), GTK_TEXT_WINDOW_RIGHT),
      &self->parent_instance, 0);
  g_signal_connect_object (costing, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);

  /* The gutter shades the cursor's line, but redraws only if one of its renderers asks. */
  g_signal_connect_object (gtk_text_view_get_buffer (view), "cursor-moved",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
  on_changed (self);
}

static void
on_cursor_moved (KilnFrontEditor *front, KilnCosting *costing)
{
  KilnDocument *document = kiln_front_editor_get_document (front);
  const KilnLineCost *line;
  GtkTextIter cursor;

  if (document == NULL || kiln_costing_get_group (costing) == NULL)
    return;

  attach (costing, front);
  gtk_text_buffer_get_iter_at_mark (GTK_TEXT_BUFFER (document), &cursor,
                                    gtk_text_buffer_get_insert (GTK_TEXT_BUFFER (document)));
  line = kiln_costing_find_line (costing, kiln_document_get_path (document),
                                 gtk_text_iter_get_line (&cursor) + 1);
  if (line != NULL && line->spots->len > 0)
    kiln_costing_select (costing, line);
}

void
kiln_cost_gutter_install (KilnFrontEditor *front, KilnCosting *costing)
{
  g_signal_connect_object (costing, "changed", G_CALLBACK (attach), front, G_CONNECT_DEFAULT);
  g_signal_connect_object (front, "cursor-moved", G_CALLBACK (on_cursor_moved), costing,
                           G_CONNECT_DEFAULT);
}
