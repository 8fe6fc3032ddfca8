#include "config.h"

#include "ui/documents/kiln-share-question.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-widgets.h"

/* The parent keeps the outside paths that the user saw last, so a repeated export does not nag. */
#define SEEN_KEY "kiln-seen-outside-paths"

static void
return_cooked (GTask *task, KilnCooked *cooked)
{
  if (kiln_cooked_get_faults (cooked)->len > 0)
    g_task_return_new_error (
        task, G_IO_ERROR, G_IO_ERROR_FAILED, "%s",
        ((KilnDiagnostic *) kiln_cooked_get_faults (cooked)->pdata[0])->message);
  else
    g_task_return_pointer (task, g_object_ref (cooked), g_object_unref);
}

static void
give_up (GTask *task)
{
  g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_CANCELLED, "%s", _ ("It was cancelled."));
}

static void
on_answered (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  KilnCooked *cooked = g_task_get_task_data (task);
  const char *response = kiln_ask_finish (result);

  if (g_str_equal (response, "cancel"))
    {
      give_up (task);
      return;
    }

  g_object_set_data_full (g_task_get_source_object (task), SEEN_KEY,
                          g_strdupv ((GStrv) kiln_cooked_get_outside_paths (cooked)),
                          (GDestroyNotify) g_strfreev);
  return_cooked (task,
                 g_str_equal (response, "include") ? cooked : kiln_cooked_get_shareable (cooked));
}

/* The files that only go in with the user's consent come first. */
static GtkWidget *
create_list (KilnCooked *cooked)
{
  const char *const *named = kiln_cooked_get_outside_paths (kiln_cooked_get_shareable (cooked));
  g_autofree char *others = g_strjoinv ("\n", (GStrv) named);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *valid = NULL;
  GtkWidget *scroller;

  for (const char *const *path = kiln_cooked_get_outside_paths (cooked); *path != NULL; path++)
    if (!g_strv_contains (named, *path))
      g_string_append_printf (text, "%s\n", *path);
  if (text->len > 0 && *others != '\0')
    g_string_append_printf (text, "\n%s\n", _ ("These go in either way:"));
  g_string_append (text, others);
  valid = g_strchomp (g_utf8_make_valid (text->str, -1));

  scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                           "propagate-natural-height", TRUE, "max-content-height", 200, "child",
                           g_object_new (GTK_TYPE_LABEL, "label", valid, "xalign", 0.0, "wrap",
                                         TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL),
                           NULL);
  kiln_set_accessible_name (scroller, _ ("Files from outside the project"));
  return scroller;
}

static void
ask (GTask *task, KilnCooked *cooked)
{
  const KilnResponse choice[] = { { "include", _ ("_Include"), ADW_RESPONSE_DESTRUCTIVE },
                                  { "continue", _ ("_Leave Out"), ADW_RESPONSE_SUGGESTED },
                                  { NULL } };
  const KilnResponse notice[] = { { "continue", _ ("C_ontinue"), ADW_RESPONSE_SUGGESTED },
                                  { NULL } };
  gboolean has_private = kiln_cooked_get_shareable (cooked) != cooked;

  kiln_ask_async (
      g_task_get_source_object (task),
      has_private ? _ ("Include Files From Outside the Project?")
                  : _ ("Files From Outside the Project"),
      has_private
          ? _ ("The program names these files, which may be private. Whoever gets the result can read what you include. A build that needs a file that is left out ends in an #error.")
          : _ ("The result will hold the text of these files."),
      create_list (cooked), has_private ? choice : notice, on_answered, g_object_ref (task));
}

static gboolean
needs_question (GtkWidget *parent, KilnCooked *cooked)
{
  const char *const *outside = kiln_cooked_get_outside_paths (cooked);
  const char *const *seen = g_object_get_data (G_OBJECT (parent), SEEN_KEY);

  return kiln_cooked_get_shareable (cooked) != cooked ||
         (*outside != NULL && (seen == NULL || !g_strv_equal (seen, outside)));
}

static void
on_cooked (GObject *scheduler, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  GtkWidget *parent = g_task_get_source_object (task);
  GError *error = NULL;
  KilnCooked *cooked = kiln_scheduler_export_finish (KILN_SCHEDULER (scheduler), result, &error);

  if (cooked == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  g_task_set_task_data (task, cooked, g_object_unref);
  if (!needs_question (parent, cooked))
    return_cooked (task, cooked);
  else if (gtk_widget_get_mapped (parent))
    ask (task, cooked);
  else
    give_up (task);
}

void
kiln_share_cooked_async (GtkWidget *parent,
                         KilnScheduler *scheduler,
                         GAsyncReadyCallback callback,
                         gpointer user_data)
{
  kiln_scheduler_export_async (scheduler, on_cooked,
                               g_task_new (parent, NULL, callback, user_data));
}

KilnCooked *
kiln_share_cooked_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
