#pragma once

#include <gtk/gtk.h>

#include "workbench/problems/kiln-problem-list.h"

G_BEGIN_DECLS

/* A KilnIncludeTree holds the files of a program, each below the file that includes it first. */
#define KILN_TYPE_INCLUDE_TREE (kiln_include_tree_get_type ())
G_DECLARE_FINAL_TYPE (KilnIncludeTree, kiln_include_tree, KILN, INCLUDE_TREE, GObject)

KilnIncludeTree *kiln_include_tree_new (void);

/* Shows @cooked or, if that is NULL, @entry alone, which may be NULL too. The rows stay as they
 * are unless the includes have changed. */
void kiln_include_tree_update (KilnIncludeTree *self, KilnCooked *cooked, const char *entry);

/* Returns GtkTreeListRows, whose items are GtkStringObjects of paths. */
GListModel *kiln_include_tree_get_rows (KilnIncludeTree *self);

/* Counts the problems in the file at @path and in all the files below it. */
guint kiln_include_tree_count_problems (KilnIncludeTree *self,
                                        const char *path,
                                        KilnProblemList *problems,
                                        KilnSeverity severity);

G_END_DECLS
