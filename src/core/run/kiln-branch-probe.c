#include "core/run/kiln-branch-probe.h"

#include <string.h>

#include "core/run/kiln-directive-walk.h"

#define PREFIX "kiln_branch_probe_"

/* NVIDIA cannot build a kernel without parameters under -cl-kernel-arg-info. */
static void
append_kernel (GString *text, guint line)
{
  g_string_append_printf (text, "__kernel void " PREFIX "%u (int " PREFIX "unused) {}\n", line);
}

GBytes *
kiln_branch_probe_write (KilnCooked *cooked, const KilnOptions *options)
{
  g_autoptr (KilnDirectiveWalk) walk = kiln_directive_walk_new (cooked, options, NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean is_needed = FALSE;

  /* Some drivers refuse a program without a kernel. */
  append_kernel (text, 0);
  for (KilnDirective *directive; (directive = kiln_directive_walk_next (walk)) != NULL;)
    {
      KilnCondition reach = kiln_macros_get_reach (kiln_directive_walk_get_macros (walk));

      if (directive->kind <= KILN_DIRECTIVE_UNDEF || directive->kind >= KILN_DIRECTIVE_PUSH_MACRO)
        g_string_append_len (text, directive->start, directive->end - directive->start);
      if (directive->kind <= KILN_DIRECTIVE_ELSE && reach != KILN_ALWAYS && reach != KILN_NEVER)
        {
          append_kernel (text, directive->line);
          is_needed = TRUE;
        }
    }
  return is_needed ? g_string_free_to_bytes (g_steal_pointer (&text)) : NULL;
}

void
kiln_branch_probe_read (const char *kernel, GHashTable *taken)
{
  guint64 line;

  if (g_str_has_prefix (kernel, PREFIX) &&
      g_ascii_string_to_unsigned (kernel + strlen (PREFIX), 10, 1, G_MAXUINT, &line, NULL))
    g_hash_table_add (taken, GUINT_TO_POINTER (line));
}
