#pragma once

#include "workbench/problems/kiln-problem.h"

G_BEGIN_DECLS

/* A KilnMark says where an editor shows a problem: at its own place, on an #include that leads to
 * it, or in the file that a dump was made from. */
typedef struct
{
  KilnProblem *problem;
  KilnPosition position;
  gboolean on_include;
  gboolean on_original;
} KilnMark;

/* A KilnMarkTable holds the marks of each file, which follow its edits. It borrows their
 * problems. */
typedef struct _KilnMarkTable KilnMarkTable;

KilnMarkTable *kiln_mark_table_new (void);
void kiln_mark_table_free (KilnMarkTable *self);

void kiln_mark_table_add (KilnMarkTable *self, const char *path, KilnMark mark);

/* Ends the adding: it sorts the marks, and gives each whose problem is a key of @heirs the value.
 */
void kiln_mark_table_finish (KilnMarkTable *self, GHashTable *heirs);

/* It moves the problems too. */
void kiln_mark_table_follow_edit (KilnMarkTable *self, const char *path, const KilnEdit *edit);

/* Counts the problems whose own place is in the file. */
guint kiln_mark_table_count (KilnMarkTable *self, const char *path, KilnSeverity severity);

/* Returns the marks from @first_line to @last_line, by line. */
const KilnMark *kiln_mark_table_get (KilnMarkTable *self,
                                     const char *path,
                                     guint first_line,
                                     guint last_line,
                                     guint *n_marks);

G_END_DECLS
