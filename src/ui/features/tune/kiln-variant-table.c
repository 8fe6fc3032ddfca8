#include "config.h"

#include "ui/features/tune/kiln-variant-table.h"

#include <glib/gi18n.h>

#include "engine/run/kiln-run.h"
#include "ui/base/kiln-widgets.h"
#include "workbench/tuning/kiln-ranking-words.h"

#define MAX_VALUE_CHARS 16

/* A column from 0 on is that of an axis. */
enum
{
  COLUMN_TIME = -1,
  COLUMN_REGISTERS = -2,
  COLUMN_SPILLS = -3,
  COLUMN_VERDICT = -4,
};

#define KILN_TYPE_VARIANT_ROW (kiln_variant_row_get_type ())
G_DECLARE_FINAL_TYPE (KilnVariantRow, kiln_variant_row, KILN, VARIANT_ROW, GObject)

/* A row lasts for as long as it shows the same, so that the table keeps its place as a sweep goes
 * on.
 */
struct _KilnVariantRow
{
  GObject parent_instance;

  KilnMacroSpace *space;
  KilnVariant *variant;
  const char *standing;
  gboolean is_winner;
  guint index;
};

struct _KilnVariantTable
{
  AdwBin parent_instance;

  GtkColumnView *view;
  GListStore *rows;
  GtkSingleSelection *selection;
  char *heading; /* This names the axes that have columns. */
  GtkColumnViewColumn *registers;
  GtkColumnViewColumn *spills;
};

G_DEFINE_FINAL_TYPE (KilnVariantRow, kiln_variant_row, G_TYPE_OBJECT)
G_DEFINE_FINAL_TYPE (KilnVariantTable, kiln_variant_table, ADW_TYPE_BIN)

static guint selected_signal;

static void
kiln_variant_row_finalize (GObject *object)
{
  kiln_macro_space_unref (KILN_VARIANT_ROW (object)->space);
  kiln_variant_unref (KILN_VARIANT_ROW (object)->variant);

  G_OBJECT_CLASS (kiln_variant_row_parent_class)->finalize (object);
}

static void
kiln_variant_row_class_init (KilnVariantRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_variant_row_finalize;
}

static void
kiln_variant_row_init (KilnVariantRow *self)
{
}

/* Cells */

static char *
describe_cell (const KilnVariantRow *row, int column)
{
  const KilnVariant *variant = row->variant;

  switch (column)
    {
    case COLUMN_TIME:
      return variant->seconds > 0 ? kiln_seconds_describe (variant->seconds) : g_strdup ("✕");
    case COLUMN_REGISTERS:
      return variant->registers >= 0 ? g_strdup_printf ("%" G_GINT64_FORMAT, variant->registers)
                                     : NULL;
    case COLUMN_SPILLS:
      return variant->spills >= 0 ? g_format_size_full (variant->spills, G_FORMAT_SIZE_IEC_UNITS)
                                  : NULL;
    case COLUMN_VERDICT:
      return g_strdup (row->standing);
    default:
      return g_strdup (kiln_macro_space_get_value (row->space, variant->point, column));
    }
}

/* Values that are no numbers go in the order in which the user gave them. */
static double
get_sort_key (const KilnVariantRow *row, int column)
{
  double number;
  char *end;

  switch (column)
    {
    case COLUMN_TIME:
      return row->variant->seconds > 0 ? row->variant->seconds : G_MAXDOUBLE;
    case COLUMN_REGISTERS:
      return (double) row->variant->registers;
    case COLUMN_SPILLS:
      return (double) row->variant->spills;
    case COLUMN_VERDICT:
      return row->index;
    default:
      number = g_ascii_strtod (kiln_macro_space_get_value (row->space, row->variant->point, column),
                               &end);
      return *end == '\0' ? number
                          : kiln_macro_space_get_place (row->space, row->variant->point, column);
    }
}

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer column)
{
  double one = get_sort_key (a, GPOINTER_TO_INT (column));
  double other = get_sort_key (b, GPOINTER_TO_INT (column));

  return (one > other) - (one < other);
}

static void
set_up_cell (GtkListItemFactory *factory, GtkListItem *item, gpointer column)
{
  GtkWidget *label = gtk_label_new (NULL);

  gtk_label_set_xalign (GTK_LABEL (label), 0);
  gtk_widget_add_css_class (label, "numeric");
  gtk_list_item_set_child (item, label);
}

static void
bind_cell (GtkListItemFactory *factory, GtkListItem *item, gpointer column)
{
  const KilnVariantRow *row = gtk_list_item_get_item (item);
  GtkLabel *label = GTK_LABEL (gtk_list_item_get_child (item));
  g_autofree char *text = describe_cell (row, GPOINTER_TO_INT (column));
  gboolean is_long = GPOINTER_TO_INT (column) >= 0 && strlen (text) > MAX_VALUE_CHARS;
  gboolean is_result =
      GPOINTER_TO_INT (column) == COLUMN_VERDICT || GPOINTER_TO_INT (column) == COLUMN_TIME;

  gtk_label_set_text (label, text != NULL ? text : "");
  gtk_label_set_ellipsize (label, is_long ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE);
  gtk_label_set_max_width_chars (label, is_long ? MAX_VALUE_CHARS : -1);
  gtk_widget_set_tooltip_text (GTK_WIDGET (label), row->variant->reason);
  kiln_widget_set_style (label, "error", is_result && row->variant->reason != NULL);
  kiln_widget_set_style (label, "success", is_result && row->is_winner);
}

/* Columns */

static GtkColumnViewColumn *
add_column (KilnVariantTable *self, const char *title, int column)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) added = gtk_column_view_column_new (title, factory);
  g_autoptr (GtkSorter) sorter =
      GTK_SORTER (gtk_custom_sorter_new (compare_rows, GINT_TO_POINTER (column), NULL));

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_cell), GINT_TO_POINTER (column));
  g_signal_connect (factory, "bind", G_CALLBACK (bind_cell), GINT_TO_POINTER (column));
  gtk_column_view_column_set_sorter (added, sorter);
  gtk_column_view_column_set_expand (added, column == COLUMN_VERDICT);
  gtk_column_view_append_column (self->view, added);
  return added;
}

static char *
name_axes (const KilnMacroSpace *space)
{
  GString *names = g_string_new (NULL);

  for (guint i = 0; i < space->n_axes; i++)
    g_string_append_printf (names, "%s ", space->axes[i].name);
  return g_string_free (names, FALSE);
}

static void
fit_columns (KilnVariantTable *self, const KilnMacroSpace *space)
{
  GListModel *columns = gtk_column_view_get_columns (self->view);
  g_autofree char *heading = name_axes (space);

  if (g_strcmp0 (heading, self->heading) == 0)
    return;

  g_list_store_remove_all (self->rows);
  gtk_column_view_sort_by_column (self->view, NULL, GTK_SORT_ASCENDING);
  while (g_list_model_get_n_items (columns) > 0)
    {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, 0);

      gtk_column_view_remove_column (self->view, column);
    }

  /* The time comes first, so that many macros cannot push it out of sight. */
  add_column (self, _ ("Time"), COLUMN_TIME);
  for (guint i = 0; i < space->n_axes; i++)
    add_column (self, space->axes[i].name, (int) i);
  self->registers = add_column (self, _ ("Registers"), COLUMN_REGISTERS);
  self->spills = add_column (self, _ ("Spills"), COLUMN_SPILLS);
  add_column (self, _ ("Verdict"), COLUMN_VERDICT);
  g_free (self->heading);
  self->heading = g_steal_pointer (&heading);
}

/* Rows */

static KilnVariantRow *
make_row (KilnRanking *ranking, guint index, GHashTable *old_rows)
{
  KilnVariant *variant = ranking->variants->pdata[index];
  const char *standing = kiln_ranking_describe_standing (ranking, index);
  KilnVariantRow *row = g_hash_table_lookup (old_rows, variant);

  if (row != NULL && row->standing == standing)
    g_object_ref (row);
  else
    {
      row = g_object_new (KILN_TYPE_VARIANT_ROW, NULL);
      row->space = kiln_macro_space_ref (ranking->space);
      row->variant = kiln_variant_ref (variant);
      row->standing = standing;
      row->is_winner = ranking->is_final && index < ranking->n_winners;
    }
  row->index = index;
  return row;
}

void
kiln_variant_table_show (KilnVariantTable *self, KilnRanking *ranking)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GHashTable) old_rows = g_hash_table_new_full (NULL, NULL, NULL, g_object_unref);
  guint n_old;

  if (ranking == NULL)
    {
      g_list_store_remove_all (self->rows);
      return;
    }

  fit_columns (self, ranking->space);
  gtk_column_view_column_set_visible (self->registers, kiln_ranking_has_registers (ranking));
  gtk_column_view_column_set_visible (self->spills, kiln_ranking_has_spills (ranking));

  n_old = g_list_model_get_n_items (G_LIST_MODEL (self->rows));
  for (guint i = 0; i < n_old; i++)
    {
      KilnVariantRow *row = g_list_model_get_item (G_LIST_MODEL (self->rows), i);

      g_hash_table_insert (old_rows, row->variant, row);
    }
  for (guint i = 0; i < ranking->variants->len; i++)
    g_ptr_array_add (rows, make_row (ranking, i, old_rows));
  g_list_store_splice (self->rows, 0, n_old, rows->pdata, rows->len);
}

int
kiln_variant_table_get_selected (KilnVariantTable *self)
{
  const KilnVariantRow *row = gtk_single_selection_get_selected_item (self->selection);

  return row != NULL ? (int) row->index : -1;
}

void
kiln_variant_table_select (KilnVariantTable *self, guint index)
{
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->selection)); i++)
    {
      g_autoptr (KilnVariantRow) row = g_list_model_get_item (G_LIST_MODEL (self->selection), i);

      if (row->index == index)
        gtk_single_selection_set_selected (self->selection, i);
    }
}

static void
on_selected (KilnVariantTable *self)
{
  g_signal_emit (self, selected_signal, 0);
}

static void
kiln_variant_table_finalize (GObject *object)
{
  g_free (KILN_VARIANT_TABLE (object)->heading);

  G_OBJECT_CLASS (kiln_variant_table_parent_class)->finalize (object);
}

static void
kiln_variant_table_class_init (KilnVariantTableClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_variant_table_finalize;
  selected_signal = g_signal_new ("selected", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_variant_table_init (KilnVariantTable *self)
{
  GtkWidget *scroller = gtk_scrolled_window_new ();
  g_autoptr (GtkSingleSelection) selection = NULL;

  self->view = GTK_COLUMN_VIEW (gtk_column_view_new (NULL));
  self->rows = g_list_store_new (KILN_TYPE_VARIANT_ROW);
  self->selection = selection = gtk_single_selection_new (G_LIST_MODEL (gtk_sort_list_model_new (
      G_LIST_MODEL (self->rows), g_object_ref (gtk_column_view_get_sorter (self->view)))));
  gtk_single_selection_set_autoselect (selection, FALSE);
  g_signal_connect_object (selection, "notify::selected-item", G_CALLBACK (on_selected), self,
                           G_CONNECT_SWAPPED);

  gtk_column_view_set_model (self->view, GTK_SELECTION_MODEL (selection));
  gtk_column_view_set_reorderable (self->view, FALSE);
  gtk_widget_add_css_class (GTK_WIDGET (self->view), "data-table");
  gtk_widget_add_css_class (GTK_WIDGET (self->view), "variants");
  kiln_set_accessible_name (self->view, _ ("Variants"));
  kiln_list_leave_on_tab (self->view);
  gtk_scrolled_window_set_child (GTK_SCROLLED_WINDOW (scroller), GTK_WIDGET (self->view));
  adw_bin_set_child (ADW_BIN (self), scroller);
}
