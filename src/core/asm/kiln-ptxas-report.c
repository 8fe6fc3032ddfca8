#include "core/asm/kiln-ptxas-report.h"

#include <string.h>

#define ENTRY "Compiling entry function '"

/* The driver cuts what ptxas says after so many bytes, which hold about a dozen kernels. */
#define CUT_LENGTH 4095

static int
read_number (const char *text)
{
  return text != NULL && g_ascii_isdigit (*text)
             ? (int) MIN (g_ascii_strtoull (text, NULL, 10), G_MAXINT)
             : -1;
}

static int
read_number_before (const char *text, const char *words)
{
  const char *p = text != NULL ? strstr (text, words) : NULL;

  while (p != NULL && p > text && g_ascii_isdigit (p[-1]))
    p--;
  return read_number (p);
}

gboolean
kiln_ptxas_report_read (KilnPtxasReport *self,
                        const char *log,
                        const char *kernel,
                        const char *function)
{
  g_autofree char *heading = g_strconcat (ENTRY, kernel, "' for 'sm_", NULL);
  g_autofree char *subheading = g_strconcat ("Function properties for ", function, "\n", NULL);
  const char *start = strstr (log, heading);
  g_autofree char *report = NULL;
  const char *end, *frame;

  if (start == NULL)
    return FALSE;

  start += strlen (heading);
  end = strstr (start, ENTRY);
  if (end == NULL && strlen (log) >= CUT_LENGTH && (end = strrchr (start, '\n')) == NULL)
    return FALSE;
  report = end != NULL ? g_strndup (start, end - start) : g_strdup (start);
  frame = strstr (report, subheading);

  *self = (KilnPtxasReport){
    .architecture = read_number (report),
    .registers = read_number_before (report, " registers"),
    .local_memory = MAX (read_number_before (report, " bytes smem"), 0),
    .spill_stores = read_number_before (frame, " bytes spill stores"),
    .spill_loads = read_number_before (frame, " bytes spill loads"),
  };
  return TRUE;
}
