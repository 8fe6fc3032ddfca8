#include "ui/documents/kiln-include-tree.h"

struct _KilnIncludeTree
{
  GObject parent_instance;

  GtkStringList *roots;
  GHashTable *branches; /* from a path to the GtkStringList of those below it */
  GtkTreeListModel *rows;
  GStrv edges; /* includer and included by turns, to tell a change; a root's includer is "" */
};

G_DEFINE_FINAL_TYPE (KilnIncludeTree, kiln_include_tree, G_TYPE_OBJECT)

static GListModel *
dup_branch (gpointer item, gpointer branches)
{
  GListModel *branch = g_hash_table_lookup (branches, gtk_string_object_get_string (item));

  return branch != NULL ? g_object_ref (branch) : NULL;
}

static GStrv
list_edges (KilnCooked *cooked, const char *entry)
{
  g_autoptr (GStrvBuilder) edges = g_strv_builder_new ();
  g_autoptr (GHashTable) includers = NULL;

  if (cooked == NULL)
    {
      if (entry != NULL)
        g_strv_builder_add_many (edges, "", entry, NULL);
      return g_strv_builder_end (edges);
    }

  includers = kiln_cooked_dup_includers (cooked);
  for (const char *const *path = kiln_cooked_get_paths (cooked); *path != NULL; path++)
    {
      const char *includer = g_hash_table_lookup (includers, *path);

      g_strv_builder_add_many (edges, includer != NULL ? includer : "", *path, NULL);
    }
  return g_strv_builder_end (edges);
}

static void
add_to_branch (KilnIncludeTree *self, const char *includer, const char *path)
{
  if (!g_hash_table_contains (self->branches, includer))
    g_hash_table_insert (self->branches, g_strdup (includer), gtk_string_list_new (NULL));
  gtk_string_list_append (g_hash_table_lookup (self->branches, includer), path);
}

static void
kiln_include_tree_finalize (GObject *object)
{
  KilnIncludeTree *self = KILN_INCLUDE_TREE (object);

  g_object_unref (self->rows);
  g_object_unref (self->roots);
  g_hash_table_unref (self->branches);
  g_strfreev (self->edges);

  G_OBJECT_CLASS (kiln_include_tree_parent_class)->finalize (object);
}

static void
kiln_include_tree_class_init (KilnIncludeTreeClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_include_tree_finalize;
}

static void
kiln_include_tree_init (KilnIncludeTree *self)
{
  self->roots = gtk_string_list_new (NULL);
  self->branches = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  self->rows = gtk_tree_list_model_new (G_LIST_MODEL (g_object_ref (self->roots)), FALSE, TRUE,
                                        dup_branch, g_hash_table_ref (self->branches),
                                        (GDestroyNotify) g_hash_table_unref);
  self->edges = list_edges (NULL, NULL);
}

KilnIncludeTree *
kiln_include_tree_new (void)
{
  return g_object_new (KILN_TYPE_INCLUDE_TREE, NULL);
}

void
kiln_include_tree_update (KilnIncludeTree *self, KilnCooked *cooked, const char *entry)
{
  g_auto (GStrv) edges = list_edges (cooked, entry);

  if (g_strv_equal ((const char *const *) edges, (const char *const *) self->edges))
    return;

  g_strfreev (self->edges);
  self->edges = g_steal_pointer (&edges);
  gtk_string_list_splice (self->roots, 0, g_list_model_get_n_items (G_LIST_MODEL (self->roots)),
                          NULL);
  g_hash_table_remove_all (self->branches);

  /* A root opens as it is added, so the branches come first. */
  for (GStrv edge = self->edges; *edge != NULL; edge += 2)
    if (*edge[0] != '\0')
      add_to_branch (self, edge[0], edge[1]);
  for (GStrv edge = self->edges; *edge != NULL; edge += 2)
    if (*edge[0] == '\0')
      gtk_string_list_append (self->roots, edge[1]);
}

GListModel *
kiln_include_tree_get_rows (KilnIncludeTree *self)
{
  return G_LIST_MODEL (self->rows);
}

guint
kiln_include_tree_count_problems (KilnIncludeTree *self,
                                  const char *path,
                                  KilnProblemList *problems,
                                  KilnSeverity severity)
{
  GtkStringList *branch = g_hash_table_lookup (self->branches, path);
  guint count = kiln_problem_list_count (problems, path, severity);

  for (guint i = 0; branch != NULL && gtk_string_list_get_string (branch, i) != NULL; i++)
    count += kiln_include_tree_count_problems (self, gtk_string_list_get_string (branch, i),
                                               problems, severity);
  return count;
}
