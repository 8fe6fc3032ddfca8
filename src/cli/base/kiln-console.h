#pragma once

#include <glib.h>
#include <stdio.h>

G_BEGIN_DECLS

typedef enum
{
  KILN_STYLE_PLAIN,
  KILN_STYLE_BOLD,
  KILN_STYLE_ERROR,
  KILN_STYLE_WARNING,
  KILN_STYLE_NOTE,
  KILN_STYLE_GOOD,
} KilnStyle;

/* All text goes out through these. Sources, logs and names are other people's bytes, so each
 * control character but the tab and the newline is shown as a picture of itself. */
void kiln_print (FILE *stream, const char *format, ...) G_GNUC_PRINTF (2, 3);
void kiln_print_styled (FILE *stream, KilnStyle style, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* Prints @title, and under it the lines of @text, indented. It prints nothing if @text is blank. */
void kiln_print_block (FILE *stream, const char *title, const char *text);

/* Prints each of the sentences in @notes on a line of its own, after @indent. */
void kiln_print_notes (FILE *stream, const char *indent, const GPtrArray *notes);

/* Prints a line on standard error, after the program's name. */
void kiln_complain (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Shows one line on standard error, which each call replaces, and any other output erases. It shows
 * only on a terminal. */
void kiln_console_show_progress (const char *format, ...) G_GNUC_PRINTF (1, 2);
void kiln_console_clear_progress (void);

/* Writes the exact bytes to standard output. */
void kiln_console_write (const void *bytes, gsize length);

/* Complains and gives FALSE if anything for standard output was lost. */
gboolean kiln_console_flush (void);

/* These return the character that is printed for @c, and the cells that it takes. */
gunichar kiln_console_make_harmless (gunichar c);
guint kiln_console_measure (gunichar c);

G_END_DECLS
