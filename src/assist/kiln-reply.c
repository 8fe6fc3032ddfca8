#include "kiln-reply.h"

#include "kiln-text.h"

void
kiln_reply_init (KilnReply *self)
{
  g_variant_builder_init (&self->symbols, G_VARIANT_TYPE ("a" KILN_WIRE_SYMBOL));
  g_variant_builder_init (&self->diagnostics, G_VARIANT_TYPE ("a" KILN_WIRE_DIAGNOSTIC));
  g_variant_builder_init (&self->inactive, G_VARIANT_TYPE ("a(uu)"));
}

void
kiln_reply_add_symbol (KilnReply *self, const KilnFacts *facts)
{
  g_variant_builder_add_value (&self->symbols, kiln_variant_new_symbol (facts));
}

GVariant *
kiln_reply_end (KilnReply *self)
{
  GVariant *lists[] = { g_variant_builder_end (&self->symbols),
                        g_variant_builder_end (&self->diagnostics),
                        g_variant_builder_end (&self->inactive) };

  return g_variant_new_tuple (lists, G_N_ELEMENTS (lists));
}

static GVariant *
new_texts (const char *const *texts)
{
  GVariantBuilder list;

  g_variant_builder_init (&list, G_VARIANT_TYPE_STRING_ARRAY);
  for (; texts != NULL && *texts != NULL; texts++)
    g_variant_builder_add_value (&list, kiln_variant_new_text (*texts));
  return g_variant_builder_end (&list);
}

GVariant *
kiln_variant_new_symbol (const KilnFacts *facts)
{
  GVariant *fields[] = {
    g_variant_new_uint32 (facts->kind),
    g_variant_new_uint32 (facts->rank),
    kiln_variant_new_text (facts->name),
    new_texts (facts->signatures),
    kiln_variant_new_text (facts->value),
    kiln_variant_new_text (facts->documentation),
    facts->place != NULL ? facts->place : kiln_variant_new_place ("", 0, 0),
  };

  return g_variant_new_tuple (fields, G_N_ELEMENTS (fields));
}

GVariant *
kiln_variant_new_place (const char *path, guint line, guint character)
{
  return g_variant_new ("(^ayuu)", path, line, character);
}

GVariant *
kiln_variant_new_text (const char *text)
{
  if (text == NULL)
    return g_variant_new_string ("");
  return g_variant_new_take_string (kiln_text_for_display (text, strlen (text)));
}
