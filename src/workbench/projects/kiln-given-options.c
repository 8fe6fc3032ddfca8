#include "config.h"

#include "workbench/projects/kiln-given-options.h"

#include <glib/gi18n.h>

#include "core/dump/kiln-intercept.h"

typedef struct
{
  char *path;
  gboolean trust;
  char *warning;
} Request;

static GHashTable *
list_defined_macros (const KilnOptions *options)
{
  GHashTable *names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < kiln_options_get_length (options); i++)
    if (kiln_options_get (options, i)->kind == KILN_OPTION_DEFINE)
      g_hash_table_add (names, kiln_option_dup_macro_name (kiln_options_get (options, i)));
  return names;
}

KilnOptions *
kiln_options_override (const KilnOptions *stored, const KilnOptions *given)
{
  g_autoptr (GHashTable) replaced = list_defined_macros (given);
  KilnOptions *options = kiln_options_new ();

  for (guint i = 0; i < kiln_options_get_length (stored); i++)
    {
      const KilnOption *option = kiln_options_get (stored, i);
      g_autofree char *name = kiln_option_dup_macro_name (option);

      if (option->kind != KILN_OPTION_DEFINE || !g_hash_table_contains (replaced, name))
        kiln_options_add (options, option->kind, option->value, NULL);
    }
  kiln_options_extend (options, given);
  return options;
}

KilnOptions *
kiln_dumped_options_read (const char *path, gboolean trust, char **warning)
{
  g_autoptr (KilnIntercept) dump =
      kiln_path_is_intercept_source (path) ? kiln_intercept_read (path) : NULL;
  g_autoptr (KilnOptions) options = kiln_options_new ();
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *untrusted = NULL;
  g_autoptr (GError) error = NULL;

  if (dump == NULL || dump->options == NULL)
    return NULL;

  if (!kiln_options_parse (options, dump->options, NULL, &error))
    *warning = g_strdup_printf (_ ("The options that were dumped with %s are left out: %s"), name,
                                error->message);
  else if (!trust && (untrusted = kiln_options_dup_untrusted (options)) != NULL)
    {
      *warning = g_strdup_printf (
          _ ("%s was dumped with options that Kiln does not know to be harmless: %s. To send them, add --trust."),
          name, untrusted);
      kiln_options_remove_untrusted (options);
    }
  return g_steal_pointer (&options);
}

static void
request_free (Request *request)
{
  g_free (request->path);
  g_free (request->warning);
  g_free (request);
}

static void
read_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Request *request = data;

  g_task_return_pointer (
      task, kiln_dumped_options_read (request->path, request->trust, &request->warning),
      (GDestroyNotify) kiln_options_free);
}

void
kiln_dumped_options_read_async (const char *path,
                                gboolean trust,
                                GAsyncReadyCallback callback,
                                gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, callback, user_data);
  Request request = { g_strdup (path), trust };

  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), (GDestroyNotify) request_free);
  g_task_run_in_thread (task, read_in_thread);
}

KilnOptions *
kiln_dumped_options_read_finish (GAsyncResult *result, char **warning)
{
  Request *request = g_task_get_task_data (G_TASK (result));

  *warning = g_steal_pointer (&request->warning);
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
