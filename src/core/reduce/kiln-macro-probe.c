#include "core/reduce/kiln-macro-probe.h"

#include <string.h>

#include "core/reduce/kiln-listing.h"

#define PREFIX "kiln_defines_"

GStrv
kiln_macro_probe_list_tested (const char *text)
{
  g_autoptr (KilnListing) listing = kiln_listing_new (text);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GStrvBuilder) macros = g_strv_builder_new ();
  const KilnLexeme *at = listing->at;

  for (guint head = 1; head <= listing->length; head++)
    if (kiln_lexeme_starts_directive (&at[head], "if ifdef ifndef elif"))
      for (guint i = head + 2; i < at[head].partner; i++)
        if (at[i].kind == KILN_TOKEN_NAME && !kiln_lexeme_is (&at[i], "defined") &&
            g_hash_table_add (seen, (gpointer) at[i].text))
          g_strv_builder_add (macros, at[i].text);
  return g_strv_builder_end (macros);
}

char *
kiln_macro_probe_write (const char *const *macros)
{
  /* Some drivers refuse a program without a kernel, or a kernel without a parameter. */
  GString *text = g_string_new ("kernel void kiln_probe (int kiln_n) {}\n");

  for (; *macros != NULL; macros++)
    g_string_append_printf (text, "#ifdef %s\nkernel void " PREFIX "%s (int kiln_n) {}\n#endif\n",
                            *macros, *macros);
  return g_string_free (text, FALSE);
}

const char *
kiln_macro_probe_read (const char *kernel)
{
  return g_str_has_prefix (kernel, PREFIX) ? kernel + strlen (PREFIX) : NULL;
}
