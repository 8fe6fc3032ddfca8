#include "core/cook/kiln-cooker.h"
#include "core/log/kiln-explanation.h"
#include "core/log/kiln-hints.h"
#include "core/log/kiln-log.h"
#include "kiln-fuzz.h"

static KilnCooked *
cook_program (void)
{
  static const char text[] =
      "#define M(x) \\\n x\n\té M (1)\n#line 9 \"input.cl\"\n#if X\n#include <a.h>\n#endif\n";
  g_autoptr (KilnCooker) cooker = kiln_cooker_new ();
  g_autoptr (GBytes) contents = g_bytes_new_static (text, sizeof text - 1);

  kiln_cooker_set_unsaved (cooker, "/nonexistent/main.cl", contents);
  return kiln_cooker_cook_sources (
      cooker, &(KilnSources){ (const char *[]){ "/nonexistent/main.cl", NULL } }, NULL, NULL, NULL,
      NULL);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autofree char *log = g_strndup ((const char *) data, size);
  g_autoptr (KilnCooked) cooked = cook_program ();
  g_autoptr (GPtrArray) parsed = kiln_log_parse (log);
  g_autoptr (GPtrArray) mapped = kiln_log_map (log, cooked);
  g_autoptr (GBytes) paste = g_bytes_new (data, size);
  g_autoptr (KilnExplanation) explanation =
      kiln_explanation_new (paste, kiln_cooked_get_text (cooked), "dump.cl", NULL);
  g_autoptr (GPtrArray) hints = kiln_hint_array_new ();

  kiln_hints_find (hints, explanation->diagnostics, explanation->unread, explanation->options);
  g_assert_true (g_utf8_validate (explanation->unread, -1, NULL));
  g_assert_cmpuint (mapped->len, >=, parsed->len);
  for (guint i = 0; i < mapped->len; i++)
    {
      const KilnDiagnostic *diagnostic = g_ptr_array_index (mapped, i);

      g_assert_true (g_utf8_validate (diagnostic->message, -1, NULL));
      g_assert_cmpuint (diagnostic->place.line, <=, 7);
    }
  return 0;
}
