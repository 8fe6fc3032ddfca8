#include "engine/processes/kiln-verdict.h"

#include "core/source/kiln-text.h"

int
kiln_verdict_get_code (GVariant *verdict)
{
  int code;

  g_variant_get_child (verdict, 0, "i", &code);
  return code;
}

char *
kiln_verdict_dup_log (GVariant *verdict)
{
  g_autoptr (GVariant) log = g_variant_get_child_value (verdict, 1);
  gsize size = g_variant_get_size (log);

  return size > 0 ? kiln_text_for_display (g_variant_get_data (log), size) : g_strdup ("");
}
