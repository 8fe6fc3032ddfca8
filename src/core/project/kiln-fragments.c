#include "core/project/kiln-fragments.h"

#include <string.h>

#include "core/kiln-paths.h"
#include "core/project/kiln-sketch.h"

typedef struct
{
  char *path;
  const char *listed; /* This is the caller's copy of @path, or NULL for any other header. */
  KilnSketch *sketch;
  gboolean has_names;
  GPtrArray *included; /* This holds Nodes, and is NULL until it is needed. */
  GHashTable *reached; /* This is the set of the Nodes that it is made of, or NULL likewise. */
} Node;

typedef struct
{
  const KilnOptions *options;
  GHashTable *nodes;   /* @nodes maps each path to its Node. */
  GHashTable *by_name; /* @by_name maps a file name to the listed Nodes that have it. */
} Graph;

static void
node_free (Node *node)
{
  g_free (node->path);
  kiln_sketch_free (node->sketch);
  g_clear_pointer (&node->included, g_ptr_array_unref);
  g_clear_pointer (&node->reached, g_hash_table_unref);
  g_free (node);
}

static Node *
ensure_node (Graph *graph, const char *path)
{
  Node *node = g_hash_table_lookup (graph->nodes, path);

  if (node != NULL)
    return node;

  node = g_new0 (Node, 1);
  node->path = g_strdup (path);
  node->sketch = kiln_sketch_read (path, KILN_SKETCH_BRIEF);
  g_hash_table_insert (graph->nodes, node->path, node);
  return node;
}

static Node *
look_in (Graph *graph, const char *folder, const char *name)
{
  g_autofree char *path = kiln_path_normalize (name, folder);

  return g_file_test (path, G_FILE_TEST_IS_REGULAR) ? ensure_node (graph, path) : NULL;
}

/* A folder has no include paths until the user gives some, so a listed file of that name counts. */
static Node *
look_anywhere (Graph *graph, const char *name)
{
  g_autofree char *base = g_path_get_basename (name);
  g_autofree char *tail = g_canonicalize_filename (name, "/");
  GPtrArray *nodes = g_hash_table_lookup (graph->by_name, base);

  for (guint i = 0; nodes != NULL && i < nodes->len; i++)
    if (g_str_has_suffix (((Node *) nodes->pdata[i])->path, tail))
      return nodes->pdata[i];
  return NULL;
}

static Node *
resolve (Graph *graph, const Node *includer, const char *name)
{
  g_autofree char *folder = g_path_get_dirname (includer->path);
  Node *node = look_in (graph, folder, name);

  for (guint i = 0; node == NULL && i < kiln_options_get_length (graph->options); i++)
    if (kiln_options_get (graph->options, i)->kind == KILN_OPTION_INCLUDE_PATH)
      node = look_in (graph, kiln_options_get (graph->options, i)->value, name);
  return node != NULL ? node : look_anywhere (graph, name);
}

static GPtrArray *
get_included (Graph *graph, Node *node)
{
  if (node->included != NULL)
    return node->included;

  node->included = g_ptr_array_new ();
  for (guint i = 0; i < node->sketch->includes->len; i++)
    {
      Node *header = resolve (graph, node, node->sketch->includes->pdata[i]);

      if (header != NULL)
        g_ptr_array_add (node->included, header);
    }
  return node->included;
}

static GHashTable *
get_reached (Graph *graph, Node *start)
{
  g_autoptr (GPtrArray) waiting = NULL;

  if (start->reached != NULL)
    return start->reached;

  start->reached = g_hash_table_new (NULL, NULL);
  waiting = g_ptr_array_new ();
  g_ptr_array_add (waiting, start);
  while (waiting->len > 0)
    {
      Node *node = g_ptr_array_steal_index (waiting, waiting->len - 1);

      if (g_hash_table_add (start->reached, node))
        g_ptr_array_extend (waiting, get_included (graph, node), NULL, NULL);
    }
  return start->reached;
}

static const KilnSketch *
get_names (Node *node)
{
  if (!node->has_names)
    {
      kiln_sketch_free (node->sketch);
      node->sketch = kiln_sketch_read (node->path, KILN_SKETCH_WITH_NAMES);
      node->has_names = TRUE;
    }
  return node->sketch;
}

static gboolean
declares (gpointer node, gpointer unused, gpointer name)
{
  return g_hash_table_contains (get_names (node)->declared, name);
}

static gboolean
leans_on (Graph *graph, Node *node, Node *includer)
{
  GHashTableIter iter;
  gpointer name;

  g_hash_table_iter_init (&iter, get_names (node)->used);
  while (g_hash_table_iter_next (&iter, &name, NULL))
    if (g_hash_table_find (get_reached (graph, node), declares, name) == NULL &&
        g_hash_table_find (get_reached (graph, includer), declares, name) != NULL)
      return TRUE;
  return FALSE;
}

static void
add_fragments_of (Graph *graph, Node *includer, GHashTable *fragments)
{
  GHashTableIter iter;
  Node *node;

  g_hash_table_iter_init (&iter, get_reached (graph, includer));
  while (g_hash_table_iter_next (&iter, (gpointer *) &node, NULL))
    {
      /* Files that include each other would otherwise all be left out. */
      if (node->listed == NULL || g_hash_table_contains (fragments, node->listed) ||
          g_hash_table_contains (get_reached (graph, node), includer))
        continue;
      if (node->sketch->kernels->len == 0 || leans_on (graph, node, includer))
        g_hash_table_add (fragments, (char *) node->listed);
    }
}

static void
add_listed (Graph *graph, const char *path)
{
  Node *node = ensure_node (graph, path);
  char *name = strrchr (node->path, '/') + 1;
  GPtrArray *nodes = g_hash_table_lookup (graph->by_name, name);

  if (nodes == NULL)
    g_hash_table_insert (graph->by_name, name, nodes = g_ptr_array_new ());
  g_ptr_array_add (nodes, node);
  node->listed = path;
}

GHashTable *
kiln_fragments_find (GPtrArray *paths, const KilnOptions *options)
{
  g_autoptr (GHashTable) nodes =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) node_free);
  g_autoptr (GHashTable) by_name =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
  GHashTable *fragments = g_hash_table_new (g_str_hash, g_str_equal);
  Graph graph = { options, nodes, by_name };

  for (guint i = 0; i < paths->len; i++)
    add_listed (&graph, paths->pdata[i]);
  for (guint i = 0; i < paths->len; i++)
    add_fragments_of (&graph, ensure_node (&graph, paths->pdata[i]), fragments);
  return fragments;
}
