#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* An example is a @folder of Kiln's data, such as "lessons/sum", with a project of the same name in
 * it. The user works on a copy, in their own data folder. */

typedef enum
{
  KILN_COPY_MISSING, /* the user's changes stay */
  KILN_COPY_ALL,
} KilnCopy;

/* The path of the copy's project, which need not exist. */
char *kiln_example_dup_project (const char *folder);

/* Gives that path, after copying. */
void kiln_example_copy_folder_async (const char *folder,
                                     KilnCopy what,
                                     GAsyncReadyCallback callback,
                                     gpointer user_data);

/* The same for what is missing of the example that the welcome page offers. */
void kiln_example_copy_async (GAsyncReadyCallback callback, gpointer user_data);
char *kiln_example_copy_finish (GAsyncResult *result, GError **error);

G_END_DECLS
