#include "core/cook/kiln-logic.h"

#define MAX_STEPS_PER_OPERATION 512
#define MAX_NODES 1000000
#define N_MEMOS 1024

/* Newer unknowns lie nearer the root, so that entering a nested group takes one step. */
typedef struct _KilnConditionNode
{
  guint unknown; /* @unknown is 0 in the two leaves. */
  guint id;
  KilnCondition if_true;
  KilnCondition if_false;
} Node;

typedef struct
{
  KilnCondition test, then, otherwise, result;
} Memo;

struct _KilnLogic
{
  GHashTable *nodes;
  GHashTable *named;
  guint n_unknowns;
  guint steps_left;
  guint64 *work;
  Memo memos[N_MEMOS];
};

static const Node leaves[] = { { .id = 0 }, { .id = 1 } };

const KilnCondition KILN_NEVER = &leaves[0];
const KilnCondition KILN_ALWAYS = &leaves[1];

static guint
mix (guint a, guint b, guint c)
{
  return (a * 2654435761U + b) * 40503U + c;
}

static guint
hash_node (gconstpointer data)
{
  const Node *node = data;

  return mix (node->unknown, node->if_true->id, node->if_false->id);
}

static gboolean
equal_nodes (gconstpointer a, gconstpointer b)
{
  const Node *x = a, *y = b;

  return x->unknown == y->unknown && x->if_true == y->if_true && x->if_false == y->if_false;
}

KilnLogic *
kiln_logic_new (guint64 *work)
{
  KilnLogic *self = g_new0 (KilnLogic, 1);

  self->nodes = g_hash_table_new_full (hash_node, equal_nodes, g_free, NULL);
  self->named = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->work = work;
  return self;
}

void
kiln_logic_free (KilnLogic *self)
{
  g_hash_table_unref (self->nodes);
  g_hash_table_unref (self->named);
  g_free (self);
}

static KilnCondition
get_node (KilnLogic *self, guint unknown, KilnCondition if_true, KilnCondition if_false)
{
  Node wanted = { unknown, g_hash_table_size (self->nodes) + G_N_ELEMENTS (leaves), if_true,
                  if_false };
  Node *node;

  if (if_true == if_false)
    return if_true;
  node = g_hash_table_lookup (self->nodes, &wanted);
  if (node == NULL)
    g_hash_table_add (self->nodes, node = g_memdup2 (&wanted, sizeof wanted));
  return node;
}

KilnCondition
kiln_logic_new_unknown (KilnLogic *self)
{
  return get_node (self, ++self->n_unknowns, KILN_ALWAYS, KILN_NEVER);
}

KilnCondition
kiln_logic_get_unknown (KilnLogic *self, const char *key)
{
  KilnCondition unknown = g_hash_table_lookup (self->named, key);

  if (unknown == NULL)
    {
      unknown = kiln_logic_new_unknown (self);
      g_hash_table_insert (self->named, g_strdup (key), (gpointer) unknown);
    }
  return unknown;
}

static KilnCondition
given (KilnCondition condition, guint unknown, gboolean value)
{
  if (condition->unknown != unknown)
    return condition;
  return value ? condition->if_true : condition->if_false;
}

/* Returns NULL once the steps are used up. */
static KilnCondition
choose (KilnLogic *self, KilnCondition test, KilnCondition then, KilnCondition otherwise)
{
  KilnCondition halves[2];
  Memo *memo;
  guint top;

  then = then == test ? KILN_ALWAYS : then;
  otherwise = otherwise == test ? KILN_NEVER : otherwise;
  if (test->unknown == 0 || then == otherwise)
    return test == KILN_ALWAYS ? then : otherwise;
  if (then == KILN_ALWAYS && otherwise == KILN_NEVER)
    return test;

  memo = &self->memos[mix (test->id, then->id, otherwise->id) % N_MEMOS];
  if (memo->test == test && memo->then == then && memo->otherwise == otherwise)
    return memo->result;
  if (self->steps_left == 0)
    return NULL;
  self->steps_left--;
  *self->work += 4;

  top = MAX (then->unknown, otherwise->unknown);
  top = MAX (top, test->unknown);
  for (int value = FALSE; value <= TRUE; value++)
    {
      halves[value] = choose (self, given (test, top, value), given (then, top, value),
                              given (otherwise, top, value));
      if (halves[value] == NULL)
        return NULL;
    }

  *memo = (Memo){ test, then, otherwise, get_node (self, top, halves[TRUE], halves[FALSE]) };
  return memo->result;
}

KilnCondition
kiln_logic_choose (KilnLogic *self, KilnCondition test, KilnCondition then, KilnCondition otherwise)
{
  KilnCondition result;

  self->steps_left = g_hash_table_size (self->nodes) < MAX_NODES ? MAX_STEPS_PER_OPERATION : 1;
  result = choose (self, test, then, otherwise);
  return result != NULL ? result : kiln_logic_new_unknown (self);
}
