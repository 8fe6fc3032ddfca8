#include "helpers/oclgrind/kiln-origins.h"

#include <string.h>

#include "helpers/oclgrind/kiln-variable.h"

struct _KilnOrigins
{
  GHashTable *origins;
  GHashTable *reported; /* @reported holds the KilnInstructions that read. */
  KilnReportFunc report;
  gconstpointer user_data;
};

static guint
hash_origin (gconstpointer data)
{
  const KilnUnwrittenRead *origin = data;
  gsize hash = GPOINTER_TO_SIZE (origin->instruction) + origin->offset;

  for (gsize i = 0; i < G_N_ELEMENTS (origin->item); i++)
    hash = hash * 65599 + origin->item[i];
  return (guint) hash;
}

static gboolean
origins_equal (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (KilnUnwrittenRead)) == 0;
}

KilnOrigins *
kiln_origins_new (KilnReportFunc report, gconstpointer user_data)
{
  KilnOrigins *self = g_new (KilnOrigins, 1);

  *self = (KilnOrigins){ g_hash_table_new_full (hash_origin, origins_equal, g_free, NULL),
                         g_hash_table_new (NULL, NULL), report, user_data };
  return self;
}

void
kiln_origins_free (KilnOrigins *self)
{
  g_hash_table_unref (self->origins);
  g_hash_table_unref (self->reported);
  g_free (self);
}

KilnTaint
kiln_origins_add (KilnOrigins *self,
                  const KilnStep *step,
                  const KilnVariable *variable,
                  gsize offset,
                  gsize size)
{
  const gsize *id = step->item->id;
  const KilnUnwrittenRead origin = {
    step->instruction, variable, offset, size, { id[0], id[1], id[2] }
  };
  KilnUnwrittenRead *known = g_hash_table_lookup (self->origins, &origin);

  if (known == NULL)
    g_hash_table_add (self->origins, known = g_memdup2 (&origin, sizeof origin));
  return known;
}

/* The text has the form of Oclgrind's own reports, so that one reader serves for all. */
static void
append_access (GString *text, const gsize item[3], const KilnInstruction *instruction)
{
  g_string_append_printf (text, "\tEntity: Global(%zu,%zu,%zu)\n", item[0], item[1], item[2]);
  if (instruction->file != NULL)
    g_string_append_printf (text, "\tAt line %u (column %u) of %s:\n\t\n", instruction->line,
                            instruction->column, instruction->file);
  else
    g_string_append (text, "\tDebugging information not available.\n");
}

void
kiln_origins_report (KilnOrigins *self, KilnTaint taint, const KilnStep *step, KilnUnwrittenUse use)
{
  g_autoptr (GString) text = NULL;
  g_autofree char *name = NULL;

  if (taint == NULL || !g_hash_table_add (self->reported, (gpointer) taint->instruction))
    return;

  if (taint->variable != NULL)
    name = kiln_variable_name_part (taint->variable, taint->offset, taint->size);
  text = g_string_new (NULL);
  g_string_printf (text, KILN_UNWRITTEN_HEADLINE "%s\n\tKernel:\n\t" KILN_UNWRITTEN_USE "%d\n",
                   name != NULL ? name : "", use);
  append_access (text, taint->item, taint->instruction);
  append_access (text, step->item->id, step->instruction);
  self->report (text->str, self->user_data);
}
