#include "helpers/oclgrind/kiln-writes.h"

struct _KilnWrites
{
  GHashTable *users; /* This maps the key of a pointer to the instructions that take it. */
  GHashTable *slots; /* These are the keys of the private variables. */
};

/* A Walk has the registers that hold the pointer, and the slots that it has been stored in. */
typedef struct
{
  const KilnWrites *writes;
  GHashTable *seen;
  GPtrArray *pending;
} Walk;

/* These functions only read through the operand at the index. */
static const struct
{
  const char *prefix;
  guint index;
} readers[] = {
  { "vload", 1 },
  { "prefetch", 0 },
  { "llvm.memcpy", 1 },
  { "async_work_group", 1 },
};

static const char *const passers[] = { "getelementptr", "bitcast", "addrspacecast",
                                       "phi",           "select",  NULL };

KilnWrites *
kiln_writes_new (void)
{
  KilnWrites *self = g_new (KilnWrites, 1);

  *self =
      (KilnWrites){ g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref),
                    g_hash_table_new (NULL, NULL) };
  return self;
}

void
kiln_writes_free (KilnWrites *self)
{
  g_hash_table_unref (self->users);
  g_hash_table_unref (self->slots);
  g_free (self);
}

void
kiln_writes_add (KilnWrites *self, const KilnInstruction *instruction)
{
  if (g_str_equal (instruction->operation, "alloca"))
    g_hash_table_add (self->slots, (gpointer) instruction->result.key);

  for (guint i = 0; i < instruction->n_operands; i++)
    if (instruction->operands[i].is_pointer)
      {
        gpointer key = (gpointer) instruction->operands[i].key;

        if (!g_hash_table_contains (self->users, key))
          g_hash_table_insert (self->users, key, g_ptr_array_new ());
        g_ptr_array_add (g_hash_table_lookup (self->users, key), (gpointer) instruction);
      }
}

static gboolean
reach (Walk *self, gconstpointer key)
{
  if (g_hash_table_add (self->seen, (gpointer) key))
    g_ptr_array_add (self->pending, (gpointer) key);
  return TRUE;
}

/* These return FALSE if the operand at @index is written through, or goes out of sight. */

static gboolean
follow_slot (Walk *self, const KilnInstruction *user, guint index)
{
  if (user->opcode == KILN_OPCODE_LOAD)
    return reach (self, user->result.key);
  return user->opcode == KILN_OPCODE_STORE && index == 1;
}

static gboolean
follow_pointer (Walk *self, const KilnInstruction *user, guint index)
{
  if (user->onward == KILN_ONWARD_CALL)
    return user->parameters[index] != NULL && reach (self, user->parameters[index]);
  if (user->opcode == KILN_OPCODE_STORE)
    return index == 0 && g_hash_table_contains (self->writes->slots, user->operands[1].key) &&
           reach (self, user->operands[1].key);
  if (g_strv_contains (passers, user->operation))
    return reach (self, user->result.key);

  for (gsize i = 0; user->builtin != NULL && i < G_N_ELEMENTS (readers); i++)
    if (g_str_has_prefix (user->builtin, readers[i].prefix))
      return index == readers[i].index;
  return g_str_equal (user->operation, "load") || g_str_equal (user->operation, "icmp");
}

gboolean
kiln_writes_are_possible (const KilnWrites *self, gconstpointer key)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();
  Walk walk = { self, seen, pending };

  reach (&walk, key);
  for (guint i = 0; i < pending->len; i++)
    {
      const GPtrArray *users = g_hash_table_lookup (self->users, pending->pdata[i]);
      gboolean is_slot = g_hash_table_contains (self->slots, pending->pdata[i]);

      for (guint j = 0; users != NULL && j < users->len; j++)
        {
          const KilnInstruction *user = users->pdata[j];

          for (guint k = 0; k < user->n_operands; k++)
            if (user->operands[k].key == pending->pdata[i] &&
                !(is_slot ? follow_slot : follow_pointer) (&walk, user, k))
              return TRUE;
        }
    }
  return FALSE;
}
