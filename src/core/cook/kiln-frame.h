#pragma once

#include "core/cook/kiln-cook-writer.h"
#include "core/cook/kiln-finder.h"

G_BEGIN_DECLS

/* A KilnFrame is one inclusion of a file, on its way to the output. The text is copied lazily, up
 * to each place where Kiln changes it, and #line is written only where a driver would otherwise
 * lose count. */
typedef struct
{
  KilnCookWriter *output;
  const KilnFile *file;
  guint inclusion;
  guint depth;

  const char *position; /* @position is the first text that is neither copied nor dropped. */
  guint line;           /* @line is the line of @position. */
  gboolean in_step;     /* A driver's line count agrees with @line. */
  guint n_detours;      /* The output has left the file's own line count this often. */

  /* @numberings are the ways in which the user's #line directives may number the lines here. */
  GArray *numberings;

  guint n_marked_numberings;
  const char *sure_name; /* @sure_name is the last name that was set unconditionally. */

  /* The macro @name_macro holds any name that was set since then. It may be NULL. */
  char *name_macro;
} KilnFrame;

/* Starts a frame. @include is the directive in @parent that leads here. Both are NULL for a top
 * file. */
void kiln_frame_init (KilnFrame *self,
                      KilnCookWriter *output,
                      const KilnFile *file,
                      KilnFrame *parent,
                      const KilnDirective *include);
void kiln_frame_clear (KilnFrame *self);

void kiln_frame_copy_through (KilnFrame *self, const KilnDirective *directive);
void kiln_frame_copy_rest (KilnFrame *self);

/* Copies an #elif, #else or #endif that a driver may reach by skipping #line directives. */
void kiln_frame_copy_after_detour (KilnFrame *self, const KilnDirective *directive);

/* Leaves out @directive, but for its comments. */
void kiln_frame_drop (KilnFrame *self, const KilnDirective *directive);

/* Puts the one line @text in the place of @directive, at the same line number. */
void kiln_frame_replace (KilnFrame *self, const KilnDirective *directive, const char *text);

/* These add whole lines that stand for @directive, which must be next or just dropped. The second
 * gives the first of them its line number, for a line that a driver may complain about. */
void kiln_frame_insert (KilnFrame *self, const KilnDirective *directive, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
void kiln_frame_insert_numbered (KilnFrame *self, const KilnDirective *directive, const char *text);

/* Follows the user's #line @directive, which gives the next line @number and, unless NULL, @name.
 * If it @is_conditional, later #line directives of Kiln's will ask whether it was reached. */
void kiln_frame_renumber (KilnFrame *self,
                          KilnDirective *directive,
                          guint number,
                          const char *name,
                          gboolean is_conditional);

/* Returns what the line map records for @line of this file. */
KilnSpan kiln_frame_describe_line (KilnFrame *self, guint line);

G_END_DECLS
