#include "ui/features/assembly/kiln-asm-list.h"

#include "core/kiln-memory.h"
#include "ui/base/kiln-widgets.h"
#include "ui/editor/kiln-cursor.h"
#include "ui/features/assembly/kiln-asm-cell.h"

/* So many rows stay above the one that is scrolled to. */
#define CONTEXT_ROWS 3

#define NO_ROW G_MAXUINT

/* KilnAsmSlots is a list of blank items, one for each row. A new table changes only its length, so
 * the view keeps its place and its widgets. */
#define KILN_TYPE_ASM_SLOTS (kiln_asm_slots_get_type ())
G_DECLARE_FINAL_TYPE (KilnAsmSlots, kiln_asm_slots, KILN, ASM_SLOTS, GObject)

struct _KilnAsmSlots
{
  GObject parent_instance;

  guint length;
};

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return KILN_ASM_SLOTS (model)->length;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < KILN_ASM_SLOTS (model)->length ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (KilnAsmSlots,
                               kiln_asm_slots,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
kiln_asm_slots_class_init (KilnAsmSlotsClass *klass)
{
}

static void
kiln_asm_slots_init (KilnAsmSlots *self)
{
}

static void
set_length (KilnAsmSlots *self, guint length)
{
  guint kept = MIN (self->length, length), removed = self->length - kept;

  self->length = length;
  if (removed > 0 || length > kept)
    g_list_model_items_changed (G_LIST_MODEL (self), kept, removed, length - kept);
}

struct _KilnAsmList
{
  AdwBin parent_instance;

  GtkScrolledWindow *scroller;
  GtkListView *view;

  KilnAsmWatch *watch;
  KilnFrontEditor *front;
  KilnOpener *opener;

  KilnAsmTable *table;
  char *kernel; /* @kernel is the one that @table is for. */
  KilnAsmSlots *slots;
  GHashTable *items; /* @items is the set of GtkListItems that show a row. */

  char *path; /* @path and @line are the cursor's. */
  guint line;
  char *function;
  guint wanted_row;
  guint scroll_tick;
};

G_DEFINE_FINAL_TYPE (KilnAsmList, kiln_asm_list, ADW_TYPE_BIN)

static GParamSpec *function_property;

static const KilnAsmRow *
get_row (KilnAsmList *self, guint position)
{
  return &g_array_index (self->table->rows, KilnAsmRow, position);
}

/* Returns the present number of an instruction's source line, or 0. */
static guint
follow (KilnAsmList *self, const KilnAsmRow *row, guint side)
{
  const KilnAsmLine *line = row->lines[side];

  return line != NULL && line->place.path != NULL
             ? kiln_asm_side_follow (kiln_asm_watch_get_side (self->watch, side), &line->place)
             : 0;
}

static gboolean
is_linked (KilnAsmList *self, const KilnAsmRow *row, guint side)
{
  return self->path != NULL && row->lines[side] != NULL &&
         g_strcmp0 (row->lines[side]->place.path, self->path) == 0 &&
         follow (self, row, side) == self->line;
}

static void
show_item (KilnAsmList *self, GtkListItem *item)
{
  guint position = gtk_list_item_get_position (item);
  GtkWidget *cell = gtk_widget_get_first_child (gtk_list_item_get_child (item));

  for (guint side = 0; side < 2 && position < self->table->rows->len; side++)
    {
      const KilnAsmRow *row = get_row (self, position);

      gtk_widget_set_visible (cell, side == 0 || kiln_asm_watch_is_comparing (self->watch));
      if (!gtk_widget_get_visible (cell))
        break;
      kiln_asm_cell_show (KILN_ASM_CELL (cell), self->table, position, side,
                          follow (self, row, side));
      kiln_widget_set_style (cell, "linked", is_linked (self, row, side));
      cell = gtk_widget_get_next_sibling (cell);
    }
}

static void
show_items (KilnAsmList *self)
{
  GHashTableIter iter;
  gpointer item;

  g_hash_table_iter_init (&iter, self->items);
  while (g_hash_table_iter_next (&iter, &item, NULL))
    show_item (self, item);
}

static void
on_setup (KilnAsmList *self, GtkListItem *item)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, NULL);

  for (guint side = 0; side < 2; side++)
    gtk_box_append (box, g_object_new (KILN_TYPE_ASM_CELL, NULL));
  gtk_list_item_set_child (item, GTK_WIDGET (box));
  kiln_list_item_activate_on_click (item);
}

static void
on_bind (KilnAsmList *self, GtkListItem *item)
{
  g_hash_table_add (self->items, item);
  show_item (self, item);
}

static void
on_unbind (KilnAsmList *self, GtkListItem *item)
{
  g_hash_table_remove (self->items, item);
}

static void
on_activated (KilnAsmList *self, guint position)
{
  const KilnAsmRow *row = get_row (self, position);
  guint side = follow (self, row, 0) == 0;
  guint line = follow (self, row, side);

  if (line > 0)
    kiln_opener_show (self->opener, row->lines[side]->place.path, (KilnPosition){ line, 0 });
}

/* Scrolling. All rows have one height, so the adjustment tells which are in sight. */

static void
find_rows_in_sight (KilnAsmList *self, guint *first, guint *end)
{
  GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment (self->scroller);
  double rows_per_pixel = self->slots->length / MAX (gtk_adjustment_get_upper (scroll), 1);

  *first = (guint) (gtk_adjustment_get_value (scroll) * rows_per_pixel + 0.5);
  *end = MIN (*first + (guint) (gtk_adjustment_get_page_size (scroll) * rows_per_pixel + 0.5),
              self->slots->length);
}

static gboolean
scroll_when_laid_out (GtkWidget *widget, GdkFrameClock *clock, gpointer has_waited)
{
  KilnAsmList *self = KILN_ASM_LIST (widget);
  GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment (self->scroller);
  guint first, end, context;

  /* A tick comes before its frame's layout. */
  if ((*(guint *) has_waited)++ == 0)
    return G_SOURCE_CONTINUE;

  find_rows_in_sight (self, &first, &end);
  context = MIN (CONTEXT_ROWS, (end - first) / 3);
  gtk_adjustment_set_value (scroll, gtk_adjustment_get_upper (scroll) /
                                        MAX (self->slots->length, 1) *
                                        (self->wanted_row - MIN (self->wanted_row, context)));
  self->scroll_tick = 0;
  return G_SOURCE_REMOVE;
}

static void
scroll_to (KilnAsmList *self, guint position)
{
  self->wanted_row = position;
  if (self->scroll_tick == 0)
    self->scroll_tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_when_laid_out,
                                                      g_new0 (guint, 1), g_free);
}

static guint
find_linked_row (KilnAsmList *self, guint first, guint end)
{
  for (guint i = first; i < end; i++)
    if (is_linked (self, get_row (self, i), 0) || is_linked (self, get_row (self, i), 1))
      return i;
  return NO_ROW;
}

/* Returns the name of the function that the row at @position belongs to. */
static const char *
get_function (KilnAsmList *self, guint position)
{
  const KilnAsmLine *line;

  do
    line = get_row (self, position)->lines[get_row (self, position)->lines[0] == NULL];
  while (line->kind != KILN_ASM_HEADING && position-- > 0);
  return line->text;
}

/* Finds the first of those rows that belongs to the function @name. */
static guint
find_function_row (KilnAsmList *self, const char *name, guint first, guint end)
{
  for (guint i = first; name != NULL && i < end; i++)
    {
      const KilnAsmLine *line = get_row (self, i)->lines[get_row (self, i)->lines[0] == NULL];

      if ((i == first || line->kind == KILN_ASM_HEADING) &&
          g_str_equal (get_function (self, i), name))
        return i;
    }
  return NO_ROW;
}

/* Finds the cursor's row, and prefers one from @first up to @end. A line without instructions, such
 * as a signature, stands for its function. */
static guint
find_cursor_row (KilnAsmList *self, guint first, guint end)
{
  KilnDocument *document = kiln_front_editor_get_document (self->front);
  guint position = find_linked_row (self, first, end);
  g_autofree char *name = NULL;

  if (position == NO_ROW)
    position = find_linked_row (self, 0, self->slots->length);
  if (position != NO_ROW || document == NULL)
    return position;

  name = kiln_cursor_dup_function (GTK_TEXT_BUFFER (document));
  position = find_function_row (self, name, first, end);
  return position != NO_ROW ? position : find_function_row (self, name, 0, self->slots->length);
}

static void
note_function (KilnAsmList *self, guint position)
{
  const char *name = get_function (self, position);

  if (g_strcmp0 (name, self->function) == 0)
    return;
  kiln_take_string (&self->function, g_strdup (name));
  g_object_notify_by_pspec (G_OBJECT (self), function_property);
}

/* The list stays where it is if it already shows the line. */
static void
reveal_line (KilnAsmList *self)
{
  guint first, end, position;

  find_rows_in_sight (self, &first, &end);
  position = find_cursor_row (self, first, end);
  if (position == NO_ROW)
    return;
  if (position < first || position >= end)
    scroll_to (self, position);
  note_function (self, position);
}

static void
on_cursor_moved (KilnAsmList *self)
{
  KilnDocument *document = kiln_front_editor_get_document (self->front);
  const char *path = document != NULL ? kiln_document_get_path (document) : NULL;
  guint line =
      path != NULL ? kiln_cursor_get_position (kiln_front_editor_get_view (self->front)).line : 0;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) ||
      (line == self->line && g_strcmp0 (path, self->path) == 0))
    return;

  kiln_take_string (&self->path, g_strdup (path));
  self->line = line;
  show_items (self);
  reveal_line (self);
}

static void
on_table_changed (KilnAsmList *self)
{
  g_autoptr (KilnAsmTable) old = self->table;
  const char *kernel = kiln_asm_watch_get_kernel (self->watch);

  self->table = kiln_asm_table_ref (kiln_asm_watch_get_table (self->watch));
  kiln_widget_set_style (self, "comparing", kiln_asm_watch_is_comparing (self->watch));
  set_length (self->slots, self->table->rows->len);
  show_items (self);

  /* After a mere edit the list stays, since the user may have scrolled away on purpose. */
  if (old == NULL || old->rows->len == 0 || g_strcmp0 (kernel, self->kernel) != 0 ||
      (old->sides[1] == NULL) != (self->table->sides[1] == NULL))
    {
      guint position = find_cursor_row (self, 0, 0);

      kiln_take_string (&self->kernel, g_strdup (kernel));
      scroll_to (self, position != NO_ROW ? position : 0);
      if (position != NO_ROW)
        note_function (self, position);
    }
}

static void
kiln_asm_list_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (kiln_asm_list_parent_class)->map (widget);
  on_cursor_moved (KILN_ASM_LIST (widget));
}

static void
kiln_asm_list_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_string (value, KILN_ASM_LIST (object)->function);
}

static void
kiln_asm_list_finalize (GObject *object)
{
  KilnAsmList *self = KILN_ASM_LIST (object);

  g_clear_object (&self->watch);
  g_clear_object (&self->front);
  g_clear_object (&self->opener);
  g_clear_pointer (&self->table, kiln_asm_table_unref);
  g_object_unref (self->slots);
  g_hash_table_unref (self->items);
  g_free (self->kernel);
  g_free (self->path);
  g_free (self->function);

  G_OBJECT_CLASS (kiln_asm_list_parent_class)->finalize (object);
}

static void
kiln_asm_list_class_init (KilnAsmListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_asm_list_finalize;
  G_OBJECT_CLASS (klass)->get_property = kiln_asm_list_get_property;
  widget_class->map = kiln_asm_list_map;

  function_property =
      g_param_spec_string ("function", NULL, NULL, NULL, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (G_OBJECT_CLASS (klass), 1, function_property);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/assembly/kiln-asm-list.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnAsmList, scroller);
  gtk_widget_class_bind_template_child (widget_class, KilnAsmList, view);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
  gtk_widget_class_bind_template_callback (widget_class, on_unbind);
}

static void
kiln_asm_list_init (KilnAsmList *self)
{
  g_autoptr (GtkNoSelection) model = NULL;

  self->slots = g_object_new (KILN_TYPE_ASM_SLOTS, NULL);
  self->items = g_hash_table_new (NULL, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));

  model = gtk_no_selection_new (G_LIST_MODEL (g_object_ref (self->slots)));
  gtk_list_view_set_model (self->view, GTK_SELECTION_MODEL (model));
  kiln_list_leave_on_tab (self->view);
}

void
kiln_asm_list_bind (KilnAsmList *self,
                    KilnAsmWatch *watch,
                    KilnFrontEditor *front,
                    KilnOpener *opener)
{
  self->watch = g_object_ref (watch);
  self->front = g_object_ref (front);
  self->opener = g_object_ref (opener);
  g_signal_connect_object (watch, "notify::table", G_CALLBACK (on_table_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (front, "cursor-moved", G_CALLBACK (on_cursor_moved), self,
                           G_CONNECT_SWAPPED);
  on_table_changed (self);
}

const char *
kiln_asm_list_get_function (KilnAsmList *self)
{
  return self->function;
}

static gboolean
starts_difference (KilnAsmList *self, guint position)
{
  return get_row (self, position)->difference == KILN_DIFFERENCE_INSTRUCTION &&
         (position == 0 || get_row (self, position - 1)->difference != KILN_DIFFERENCE_INSTRUCTION);
}

void
kiln_asm_list_show_next_difference (KilnAsmList *self)
{
  guint first, end;

  find_rows_in_sight (self, &first, &end);
  for (guint i = 0; i < self->slots->length; i++)
    if (starts_difference (self, (end + i) % self->slots->length))
      {
        scroll_to (self, (end + i) % self->slots->length);
        return;
      }
}
