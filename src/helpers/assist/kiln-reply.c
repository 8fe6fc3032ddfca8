#include "helpers/assist/kiln-reply.h"

#include "core/source/kiln-text.h"
#include "protocol/kiln-message.h"

void
kiln_reply_init (KilnReply *self)
{
  self->symbols = g_array_new (FALSE, FALSE, sizeof (KilnWireSymbol));
  self->strings = g_string_new (NULL);
  g_variant_builder_init (&self->diagnostics, G_VARIANT_TYPE ("a" KILN_WIRE_DIAGNOSTIC));
  g_variant_builder_init (&self->inactive, G_VARIANT_TYPE ("a(uu)"));
  g_variant_builder_init (&self->uses, G_VARIANT_TYPE ("a" KILN_WIRE_USE));
}

static void
add_text (KilnReply *self, const char *bytes)
{
  g_autoptr (GBytes) raw = g_bytes_new_static (bytes, bytes != NULL ? strlen (bytes) : 0);
  g_autofree char *text = kiln_text_decode (raw, NULL, NULL);

  g_string_append_c (g_string_append (self->strings, text != NULL ? text : ""), '\0');
}

void
kiln_reply_add_symbol (KilnReply *self, const KilnFacts *facts)
{
  g_autoptr (GVariant) place = facts->place != NULL ? g_variant_ref_sink (facts->place) : NULL;
  KilnWireSymbol symbol = { facts->kind, facts->rank };
  const char *path = "";

  if (place != NULL)
    g_variant_get (place, "(^&ayuu)", &path, &symbol.line, &symbol.character);
  g_string_append_len (self->strings, path, strlen (path) + 1);
  add_text (self, facts->name);
  add_text (self, facts->value);
  add_text (self, facts->documentation);
  while (facts->signatures != NULL && facts->signatures[symbol.n_signatures] != NULL)
    add_text (self, facts->signatures[symbol.n_signatures++]);
  g_array_append_val (self->symbols, symbol);
}

GVariant *
kiln_reply_end (KilnReply *self)
{
  g_autoptr (GArray) symbols = self->symbols;
  g_autoptr (GString) strings = self->strings;

  return g_variant_new ("((@*@ay)@*@*@*)",
                        g_variant_new_fixed_array (G_VARIANT_TYPE (KILN_WIRE_SYMBOL), symbols->data,
                                                   symbols->len, sizeof (KilnWireSymbol)),
                        kiln_variant_new_bytes (strings->str, strings->len),
                        g_variant_builder_end (&self->diagnostics),
                        g_variant_builder_end (&self->inactive),
                        g_variant_builder_end (&self->uses));
}

GVariant *
kiln_variant_new_place (const char *path, guint line, guint character)
{
  return g_variant_new ("(^ayuu)", path, line, character);
}

GVariant *
kiln_variant_new_text (const char *text)
{
  return g_variant_new_take_string (kiln_text_for_display (text, strlen (text)));
}
