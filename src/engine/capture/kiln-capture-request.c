#include "config.h"

#include "engine/capture/kiln-capture-request.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/kiln-memory.h"
#include "core/kiln-paths.h"
#include "core/kiln-regex.h"

#define MAX_BUDGET 1e18

KilnCaptureRequest *
kiln_capture_request_new (void)
{
  KilnCaptureRequest *self = g_new0 (KilnCaptureRequest, 1);

  self->budget = KILN_DEFAULT_CAPTURE_BUDGET;
  return self;
}

KilnCaptureRequest *
kiln_capture_request_copy (const KilnCaptureRequest *self)
{
  KilnCaptureRequest *copy = g_memdup2 (self, sizeof *self);

  copy->folder = g_strdup (self->folder);
  copy->command = g_strdupv (self->command);
  copy->working_folder = g_strdup (self->working_folder);
  copy->variables = g_strdupv (self->variables);
  copy->kernels = g_strdupv (self->kernels);
  return copy;
}

void
kiln_capture_request_free (KilnCaptureRequest *self)
{
  g_free (self->folder);
  g_strfreev (self->command);
  g_free (self->working_folder);
  g_strfreev (self->variables);
  g_strfreev (self->kernels);
  g_free (self);
}

static gboolean
is_assignment (const char *word)
{
  gsize length = strspn (word, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");

  return length > 0 && word[length] == '=';
}

gboolean
kiln_capture_request_set_command (KilnCaptureRequest *self,
                                  const char *const *words,
                                  GError **error)
{
  g_autoptr (GStrvBuilder) variables = g_strv_builder_new ();

  for (; *words != NULL && is_assignment (*words); words++)
    g_strv_builder_add (variables, *words);
  if (*words == NULL)
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                           _ ("The command names no program."));
      return FALSE;
    }

  g_strfreev (self->variables);
  g_strfreev (self->command);
  self->variables = g_strv_builder_end (variables);
  self->command = g_strdupv ((GStrv) words);
  return TRUE;
}

/* Returns whether @text has more than words and quotes, such as a pipe, a variable or a pattern. */
static gboolean
needs_shell (const char *text)
{
  char quote = '\0';

  for (const char *at = text; *at != '\0'; at++)
    if (*at == quote)
      quote = '\0';
    else if (quote == '\'')
      continue;
    else if (*at == '\\' && at[1] != '\0')
      at++;
    else if (strchr (quote == '"' ? "$`" : "$`|&;<>()*?[", *at) != NULL ||
             (quote == '\0' && g_str_has_prefix (at, "=~")))
      return TRUE;
    else if (quote == '\0' && (*at == '"' || *at == '\''))
      quote = *at;
  return FALSE;
}

gboolean
kiln_capture_request_parse_command (KilnCaptureRequest *self, const char *text, GError **error)
{
  g_auto (GStrv) words = NULL;

  if (needs_shell (text))
    return kiln_capture_request_set_command (self, (const char *[]){ "sh", "-c", text, NULL },
                                             error);
  if (*text == '\0')
    return kiln_capture_request_set_command (self, (const char *[]){ NULL }, error);
  if (!g_shell_parse_argv (text, NULL, &words, error))
    return FALSE;

  /* A shell would hide the signal that ends the application, so “~” alone does not call for one. */
  for (char **word = words; *word != NULL; word++)
    kiln_take_string (word, kiln_path_expand_home (*word));
  return kiln_capture_request_set_command (self, (const char *const *) words, error);
}

/* An empty @text is no limit. */
static gboolean
read_launch_number (char *text, guint64 *number)
{
  *number = 0;
  return *g_strstrip (text) == '\0' ||
         g_ascii_string_to_unsigned (text, 10, 1, G_MAXINT64, number, NULL);
}

gboolean
kiln_capture_request_parse_launches (KilnCaptureRequest *self, const char *text, GError **error)
{
  g_auto (GStrv) ends = g_regex_split_simple ("-|–", text, 0, 0);
  guint count = g_strv_length (ends);
  guint64 first;
  guint64 last;

  if ((count == 1 || count == 2) && read_launch_number (ends[0], &first) &&
      read_launch_number (ends[count - 1], &last) && (last == 0 ? first > 0 : first <= last))
    {
      self->first_launch = first;
      self->last_launch = last;
      return TRUE;
    }

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("“%s” is not a range of launches such as 10-20. The first launch is 1."), text);
  return FALSE;
}

static double
measure_unit (const char *prefix, gboolean is_binary, gboolean has_bytes)
{
  static const char prefixes[] = "kmgt";
  double size = 1;

  if (*prefix == '\0')
    return has_bytes ? 1 : 1e6;
  for (const char *p = strchr (prefixes, g_ascii_tolower (*prefix)); p >= prefixes; p--)
    size *= is_binary ? 1024 : 1000;
  return size;
}

gboolean
kiln_capture_request_parse_budget (KilnCaptureRequest *self, const char *text, GError **error)
{
  g_autoptr (GRegex) syntax = kiln_regex_new (
      "^\\s*([0-9]+(?:\\.[0-9]+)?)[\\s\u00a0]*(?:([kKmMgGtT])(i?))?([bB]?)\\s*$", 0);
  g_auto (GStrv) parts = g_utf8_validate (text, -1, NULL) ? g_regex_split (syntax, text, 0) : NULL;
  double size = 0;

  if (parts != NULL && g_strv_length (parts) > 4)
    size = g_ascii_strtod (parts[1], NULL) *
           measure_unit (parts[2], *parts[3] != '\0', *parts[4] != '\0');
  if (size >= 1 && size <= MAX_BUDGET)
    {
      self->budget = (guint64) size;
      return TRUE;
    }

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("“%s” is not a size such as 500M or 1.5G."), text);
  return FALSE;
}
