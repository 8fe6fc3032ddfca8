#include "config.h"

#include "kiln-console.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#include "kiln-text.h"

#define CONTROL_PICTURES 0x2400
#define REPLACEMENT_CHARACTER 0xfffd

static const char *const style_codes[] = {
  [KILN_STYLE_BOLD] = "\033[1m",       [KILN_STYLE_ERROR] = "\033[1;31m",
  [KILN_STYLE_WARNING] = "\033[1;35m", [KILN_STYLE_NOTE] = "\033[1;36m",
  [KILN_STYLE_GOOD] = "\033[1;32m",
};

/* The first failure on standard output. stdio remembers that there was one, but not which. */
static int output_errno;

static void
put (FILE *stream, const void *bytes, gsize length)
{
  if (length > 0 && fwrite (bytes, 1, length, stream) < length && stream == stdout &&
      output_errno == 0)
    output_errno = errno;
}

static gboolean
wants_colour (FILE *stream)
{
  const char *refusal = g_getenv ("NO_COLOR");

  return (refusal == NULL || *refusal == '\0') && g_strcmp0 (g_getenv ("TERM"), "dumb") != 0 &&
         isatty (fileno (stream));
}

gunichar
kiln_console_make_harmless (gunichar c)
{
  gboolean reorders_text = (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);

  if (c < ' ')
    return c == '\t' || c == '\n' ? c : CONTROL_PICTURES + c;
  return g_unichar_iscntrl (c) || reorders_text ? REPLACEMENT_CHARACTER : c;
}

guint
kiln_console_measure (gunichar c)
{
  c = kiln_console_make_harmless (c);
  if (g_unichar_iszerowidth (c))
    return 0;
  return g_unichar_iswide (c) ? 2 : 1;
}

G_GNUC_PRINTF (3, 0)
static void
print_valist (FILE *stream, KilnStyle style, const char *format, va_list values)
{
  g_autofree char *raw = g_strdup_vprintf (format, values);
  g_autofree char *valid = kiln_text_for_display (raw, strlen (raw));
  gboolean coloured = style != KILN_STYLE_PLAIN && wants_colour (stream);
  g_autoptr (GString) text = g_string_new (coloured ? style_codes[style] : "");

  for (const char *p = valid; *p != '\0'; p = g_utf8_next_char (p))
    if (p[0] != '\r' || p[1] != '\n')
      g_string_append_unichar (text, kiln_console_make_harmless (g_utf8_get_char (p)));
  if (coloured)
    g_string_append (text, "\033[0m");
  put (stream, text->str, text->len);
}

void
kiln_print (FILE *stream, const char *format, ...)
{
  va_list values;

  va_start (values, format);
  print_valist (stream, KILN_STYLE_PLAIN, format, values);
  va_end (values);
}

void
kiln_print_styled (FILE *stream, KilnStyle style, const char *format, ...)
{
  va_list values;

  va_start (values, format);
  print_valist (stream, style, format, values);
  va_end (values);
}

void
kiln_print_block (FILE *stream, const char *title, const char *text)
{
  if (text[strspn (text, " \t\r\n")] == '\0')
    return;

  kiln_print (stream, "  %s\n", title);
  while (*text != '\0')
    {
      int length = strchrnul (text, '\n') - text;

      kiln_print (stream, "    %.*s\n", length, text);
      text += length + (text[length] == '\n');
    }
}

static void
flush_output (void)
{
  if (fflush (stdout) != 0 && output_errno == 0)
    output_errno = errno;
}

void
kiln_complain (const char *format, ...)
{
  va_list values;

  /* Where both streams go to one log, they should keep their order. */
  flush_output ();
  kiln_print (stderr, "clkiln: ");
  va_start (values, format);
  print_valist (stderr, KILN_STYLE_PLAIN, format, values);
  va_end (values);
  kiln_print (stderr, "\n");
}

void
kiln_console_write (const void *bytes, gsize length)
{
  put (stdout, bytes, length);
}

gboolean
kiln_console_flush (void)
{
  static gboolean complained;

  flush_output ();
  if (output_errno != 0 && !complained)
    kiln_complain (_ ("Cannot write to standard output: %s"), g_strerror (output_errno));
  complained = output_errno != 0;
  return output_errno == 0;
}
