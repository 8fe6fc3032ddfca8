#include "config.h"

#include "ui/base/kiln-name-list.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-widgets.h"

#define MAX_NAMES_WITHOUT_SEARCH 8
#define MAX_LISTED_CHARACTERS 48

/* An item is bound again when it is chosen, and the label under the pointer must outlast that. */
static void
set_up_item (GtkListItemFactory *factory, GtkListItem *item, gpointer user_data)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                               PANGO_ELLIPSIZE_MIDDLE, NULL));
}

static void
bind_name (GtkListItemFactory *factory, GtkListItem *item, gpointer is_in_list)
{
  const char *name = gtk_string_object_get_string (gtk_list_item_get_item (item));
  int width = is_in_list ? MIN (g_utf8_strlen (name, -1), MAX_LISTED_CHARACTERS) : -1;

  g_object_set (gtk_list_item_get_child (item), "label", name, "width-chars", width, NULL);
}

static GtkListItemFactory *
create_factory (gboolean is_in_list)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_item), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_name), GINT_TO_POINTER (is_in_list));
  return factory;
}

static gpointer
find_inner (gpointer widget, GType type)
{
  gpointer found = G_TYPE_CHECK_INSTANCE_TYPE (widget, type) ? widget : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_inner (child, type);
  return found;
}

#if !GTK_CHECK_VERSION(4, 12, 0)
/* An older drop-down only finds the start of a name, unless its list's own filter is told. */
static void
match_substrings (GtkDropDown *drop_down)
{
  GtkSelectionModel *selection =
      gtk_list_view_get_model (find_inner (drop_down, GTK_TYPE_LIST_VIEW));
  GListModel *matches = gtk_single_selection_get_model (GTK_SINGLE_SELECTION (selection));

  g_object_set (gtk_filter_list_model_get_filter (GTK_FILTER_LIST_MODEL (matches)), "match-mode",
                GTK_STRING_FILTER_MATCH_MODE_SUBSTRING, NULL);
}
#endif

/* GTK does nothing on Enter in the search field. */
static void
choose_first_match (GtkEditable *search, GtkDropDown *drop_down)
{
  GtkListView *list = find_inner (drop_down, GTK_TYPE_LIST_VIEW);

  /* The field tells of typing only after a pause. */
  g_signal_emit_by_name (search, "search-changed");
  if (*gtk_editable_get_text (search) == '\0' ||
      g_list_model_get_n_items (G_LIST_MODEL (gtk_list_view_get_model (list))) == 0)
    return;

  gtk_selection_model_select_item (gtk_list_view_get_model (list), 0, TRUE);
  g_signal_emit_by_name (list, "activate", 0);
}

static void
prepare (GtkDropDown *drop_down)
{
  g_autoptr (GtkExpression) name =
      gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string");
  g_autoptr (GtkListItemFactory) on_button = create_factory (FALSE);
  g_autoptr (GtkListItemFactory) in_list = create_factory (TRUE);
  g_autoptr (GListModel) model = G_LIST_MODEL (gtk_string_list_new (NULL));
  GtkWidget *search = find_inner (drop_down, GTK_TYPE_SEARCH_ENTRY);

  gtk_drop_down_set_expression (drop_down, name);
  gtk_drop_down_set_factory (drop_down, on_button);
  gtk_drop_down_set_list_factory (drop_down, in_list);
  gtk_drop_down_set_model (drop_down, model);
  kiln_set_accessible_name (search, _ ("Search"));
  g_signal_connect (search, "activate", G_CALLBACK (choose_first_match), drop_down);
}

void
kiln_drop_down_list_names (GtkDropDown *drop_down, const char *const *names)
{
  GListModel *model;

  if (gtk_drop_down_get_expression (drop_down) == NULL)
    prepare (drop_down);

  /* A choice may change the list, and a new model would free the selection that is telling of it.
   */
  model = gtk_drop_down_get_model (drop_down);
  gtk_string_list_splice (GTK_STRING_LIST (model), 0, g_list_model_get_n_items (model), names);
  gtk_drop_down_set_enable_search (drop_down,
                                   g_list_model_get_n_items (model) > MAX_NAMES_WITHOUT_SEARCH);
#if GTK_CHECK_VERSION(4, 12, 0)
  gtk_drop_down_set_search_match_mode (drop_down, GTK_STRING_FILTER_MATCH_MODE_SUBSTRING);
#else
  match_substrings (drop_down);
#endif
}
