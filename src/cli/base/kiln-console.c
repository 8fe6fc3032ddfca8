#include "config.h"

#include "cli/base/kiln-console.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "core/source/kiln-text.h"

#define CONTROL_PICTURES 0x2400
#define REPLACEMENT_CHARACTER 0xfffd
#define DEFAULT_COLUMNS 80
#define ERASE_LINE "\r\033[K"

static const char *const style_codes[] = {
  [KILN_STYLE_BOLD] = "\033[1m",       [KILN_STYLE_ERROR] = "\033[1;31m",
  [KILN_STYLE_WARNING] = "\033[1;35m", [KILN_STYLE_NOTE] = "\033[1;36m",
  [KILN_STYLE_GOOD] = "\033[1;32m",
};

/* The first failure on standard output. stdio remembers that there was one, but not which. */
static int output_errno;

static gboolean shows_progress;

static void
put (FILE *stream, const void *bytes, gsize length)
{
  kiln_console_clear_progress ();
  if (length > 0 && fwrite (bytes, 1, length, stream) < length && stream == stdout &&
      output_errno == 0)
    output_errno = errno;
}

static gboolean
is_terminal (FILE *stream)
{
  return g_strcmp0 (g_getenv ("TERM"), "dumb") != 0 && isatty (fileno (stream));
}

static gboolean
wants_colour (FILE *stream)
{
  const char *refusal = g_getenv ("NO_COLOR");

  return (refusal == NULL || *refusal == '\0') && is_terminal (stream);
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
kiln_print_notes (FILE *stream, const char *indent, const GPtrArray *notes)
{
  for (guint i = 0; i < notes->len; i++)
    {
      kiln_print (stream, "%s", indent);
      kiln_print (stream, _ ("Note: %s\n"), (const char *) notes->pdata[i]);
    }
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

static guint
count_columns (void)
{
  struct winsize size = { 0 };

  return ioctl (STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col
                                                                          : DEFAULT_COLUMNS;
}

void
kiln_console_show_progress (const char *format, ...)
{
  g_autofree char *raw = NULL;
  g_autofree char *valid = NULL;
  g_autoptr (GString) line = NULL;
  guint room;
  va_list values;

  if (!is_terminal (stderr))
    return;

  va_start (values, format);
  raw = g_strdup_vprintf (format, values);
  va_end (values);
  valid = g_strdelimit (kiln_text_for_display (raw, strlen (raw)), "\t\n", ' ');

  /* A line that wraps could not be erased. */
  line = g_string_new (ERASE_LINE);
  room = count_columns () - 1;
  for (const char *p = valid; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if (kiln_console_measure (c) > room)
        break;
      room -= kiln_console_measure (c);
      g_string_append_unichar (line, kiln_console_make_harmless (c));
    }

  flush_output ();
  shows_progress = fputs (line->str, stderr) != EOF;
}

void
kiln_console_clear_progress (void)
{
  if (shows_progress)
    (void) fputs (ERASE_LINE, stderr);
  shows_progress = FALSE;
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
