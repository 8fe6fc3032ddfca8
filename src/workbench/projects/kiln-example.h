#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* An example is a @folder of Kiln's data, such as "lessons/sum", with a project of the same name in
 * it. The user works on a copy, in their own data folder. */

/* Returns the path of the copy's project, which need not exist. */
char *kiln_example_dup_project (const char *folder);

/* A KilnCopyFilter says whether to copy the file or folder at @from. */
typedef gboolean (*KilnCopyFilter) (const char *from, const char *to, gpointer user_data);

/* This filter keeps the user's changes. */
gboolean kiln_copy_is_missing (const char *from, const char *to, gpointer user_data);

/* Copies those contents of the folder @from that pass @filter. It blocks. */
gboolean kiln_copy_tree (const char *from,
                         const char *to,
                         KilnCopyFilter filter,
                         gpointer user_data,
                         GError **error);

/* Copies what is missing of the example that the welcome page offers, and gives its project. */
void kiln_example_copy_async (GAsyncReadyCallback callback, gpointer user_data);
char *kiln_example_copy_finish (GAsyncResult *result, GError **error);

G_END_DECLS
