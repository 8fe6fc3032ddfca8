#include "helpers/oclgrind/kiln-report-text.h"

GString *
kiln_report_text_new (const char *format, ...)
{
  GString *self = g_string_new (NULL);
  va_list arguments;

  va_start (arguments, format);
  g_string_vprintf (self, format, arguments);
  va_end (arguments);
  return g_string_append (self, "\n\tKernel:\n");
}

void
kiln_report_text_add_access (GString *self,
                             const gsize item[3],
                             const gsize group[3],
                             const KilnInstruction *instruction)
{
  g_string_append_printf (self, "\tEntity: Global(%zu,%zu,%zu)", item[0], item[1], item[2]);
  if (group != NULL)
    g_string_append_printf (self, " Group(%zu,%zu,%zu)", group[0], group[1], group[2]);
  if (instruction->file != NULL)
    g_string_append_printf (self, "\n\tAt line %u (column %u) of %s:\n\t\n", instruction->line,
                            instruction->column, instruction->file);
  else
    g_string_append (self, "\n\tDebugging information not available.\n");
}
