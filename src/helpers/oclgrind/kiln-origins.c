#include "helpers/oclgrind/kiln-origins.h"

#include <string.h>

#include "helpers/oclgrind/kiln-variable.h"

struct _KilnOrigins
{
  GHashTable *origins;
  GHashTable *reported; /* Each key is the address of a KilnInstruction plus a KilnBreach. */
  GStringChunk *details;
  KilnReportFunc report;
  gconstpointer user_data;
};

static guint
hash_origin (gconstpointer data)
{
  const KilnCause *origin = data;
  gsize hash =
      GPOINTER_TO_SIZE (origin->instruction) + origin->offset + GPOINTER_TO_SIZE (origin->details);

  for (gsize i = 0; i < G_N_ELEMENTS (origin->item); i++)
    hash = hash * 65599 + origin->item[i];
  return (guint) hash;
}

static gboolean
origins_equal (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (KilnCause)) == 0;
}

KilnOrigins *
kiln_origins_new (KilnReportFunc report, gconstpointer user_data)
{
  KilnOrigins *self = g_new (KilnOrigins, 1);

  *self =
      (KilnOrigins){ g_hash_table_new_full (hash_origin, origins_equal, g_free, NULL),
                     g_hash_table_new (NULL, NULL), g_string_chunk_new (256), report, user_data };
  return self;
}

void
kiln_origins_free (KilnOrigins *self)
{
  g_hash_table_unref (self->origins);
  g_hash_table_unref (self->reported);
  g_string_chunk_free (self->details);
  g_free (self);
}

static KilnTaint
intern (KilnOrigins *self, const KilnStep *step, KilnCause origin)
{
  KilnCause *known;

  origin.instruction = step->instruction;
  memcpy (origin.item, step->item->id, sizeof origin.item);
  known = g_hash_table_lookup (self->origins, &origin);
  if (known == NULL)
    g_hash_table_add (self->origins, known = g_memdup2 (&origin, sizeof origin));
  return known;
}

KilnTaint
kiln_origins_add (KilnOrigins *self,
                  const KilnStep *step,
                  const KilnVariable *variable,
                  gsize offset,
                  gsize size)
{
  return intern (self, step, (KilnCause){ .variable = variable, .offset = offset, .size = size });
}

KilnTaint
kiln_origins_add_breach (KilnOrigins *self,
                         const KilnStep *step,
                         KilnBreach breach,
                         const char *details)
{
  return intern (self, step,
                 (KilnCause){ .breach = breach,
                              .details = g_string_chunk_insert_const (self->details, details) });
}

/* Returns NULL if there is nothing new to report. */
static GString *
start_report (KilnOrigins *self, KilnTaint taint)
{
  g_autofree char *name = NULL;

  if (taint == NULL ||
      !g_hash_table_add (self->reported, (char *) taint->instruction + taint->breach))
    return NULL;

  if (taint->breach != KILN_BREACH_NONE)
    return g_string_append (
        kiln_report_text_new (KILN_BREACH_HEADLINE "%c", (int) ('A' + taint->breach)),
        taint->details);
  if (taint->variable != NULL)
    name = kiln_variable_name_part (taint->variable, taint->offset, taint->size);
  return kiln_report_text_new (KILN_UNWRITTEN_HEADLINE "%s", name != NULL ? name : "");
}

void
kiln_origins_report_breach (KilnOrigins *self, KilnTaint breach)
{
  g_autoptr (GString) text = start_report (self, breach);

  if (text == NULL)
    return;

  kiln_report_text_add_access (text, breach->item, NULL, breach->instruction);
  self->report (text->str, self->user_data);
}

void
kiln_origins_report (KilnOrigins *self, KilnTaint taint, const KilnStep *step, KilnValueUse use)
{
  g_autoptr (GString) text = start_report (self, taint);

  if (text == NULL)
    return;

  g_string_append_printf (text, "\t" KILN_USE_LABEL "%d\n", use);
  kiln_report_text_add_access (text, taint->item, NULL, taint->instruction);
  kiln_report_text_add_access (text, step->item->id, NULL, step->instruction);
  self->report (text->str, self->user_data);
}
