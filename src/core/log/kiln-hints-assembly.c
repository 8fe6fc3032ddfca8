/* NVIDIA's assembler reads the compiler's output and the user's inline assembly as one text, so
 * only the source tells whose its errors are. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/kiln-regex.h"
#include "core/log/kiln-hints.h"
#include "core/source/kiln-host-language.h"
#include "core/source/kiln-lexer.h"

#define ASSEMBLER_ERROR                                                                            \
  "line \\d+; (?:error|fatal) |Ptx assembly aborted|Arguments mismatch for instruction"            \
  "|Error parsing inline asm"

static gboolean
has_inline_assembly (KilnCooked *cooked)
{
  const char *end = g_bytes_get_data (kiln_cooked_get_text (cooked), NULL);

  for (const char *start; end != NULL && *(start = kiln_lexer_skip_space (end)) != '\0';)
    {
      end = kiln_lexer_skip_piece (start);
      if (kiln_word_is_among (start, end - start, "asm __asm __asm__"))
        return TRUE;
    }
  return FALSE;
}

void
kiln_hints_find_in_assembly (GPtrArray *hints, const char *log, KilnCooked *cooked)
{
  if (hints->len > 0 || log == NULL || !kiln_regex_matches (ASSEMBLER_ERROR, log, 0))
    return;

  if (cooked == NULL)
    kiln_hint_array_add (
        hints, "compiler-bug",
        _ ("The assembler refused the compiled code. If the source has inline assembly, look for the mistake there. If not, the compiler is at fault: try -cl-opt-disable, or another driver."));
  else if (has_inline_assembly (cooked))
    kiln_hint_array_add (
        hints, "inline-assembly",
        _ ("The assembler refused the source’s inline assembly. Check the instructions, types and operands of its asm statements. The log’s line numbers are those of the compiled code."));
  else
    kiln_hint_array_add (
        hints, "compiler-bug",
        _ ("The assembler refused the compiler’s own output, which is a bug in the driver. Try -cl-opt-disable, or another driver."));
}
