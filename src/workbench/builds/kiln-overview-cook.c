#include "workbench/builds/kiln-overview-cook.h"

#include "engine/processes/kiln-task.h"

typedef struct
{
  KilnRoster *roster;
  KilnRosterCookFunc cook;
  GHashTable *left_out;
  GArray *cooks;
} Request;

static void
cook_clear (KilnOverviewCook *cook)
{
  g_free (cook->key);
  g_clear_pointer (&cook->text, kiln_fingerprint_free);
}

static void
request_free (Request *request)
{
  g_array_unref (request->cooks);
  g_hash_table_unref (request->left_out);
  kiln_roster_unref (request->roster);
  g_free (request);
}

char *
kiln_overview_make_key (const char *program, guint literal)
{
  return g_strdup_printf ("%u %s", literal, program);
}

static KilnFingerprint *
cook_item (const Request *request, const KilnRosterItem *item, GCancellable *cancellable)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnCooked) cooked = request->cook (request->roster, item, cancellable, &error);

  return kiln_fingerprint_new (cooked, error);
}

static void
cook_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Request *request = data;
  GPtrArray *items = kiln_roster_get_items (request->roster);

  for (guint i = 0; i < items->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const KilnRosterItem *item = items->pdata[i];
      KilnOverviewCook cook = { item, kiln_overview_make_key (item->program, item->literal) };

      if (!g_hash_table_contains (request->left_out, cook.key))
        cook.text = cook_item (request, item, cancellable);
      g_array_append_val (request->cooks, cook);
    }
  g_task_return_pointer (task, request->cooks, NULL);
}

void
kiln_overview_cook_async (KilnRoster *roster,
                          KilnRosterCookFunc cook,
                          GHashTable *left_out,
                          GCancellable *cancellable,
                          GAsyncReadyCallback callback,
                          gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Request *request = g_new (Request, 1);

  *request = (Request){ kiln_roster_ref (roster), cook, g_hash_table_ref (left_out),
                        g_array_new (FALSE, FALSE, sizeof (KilnOverviewCook)) };
  g_array_set_clear_func (request->cooks, (GDestroyNotify) cook_clear);
  g_task_set_task_data (task, request, (GDestroyNotify) request_free);
  kiln_task_run_in_own_thread (task, cook_in_thread);
}

GArray *
kiln_overview_cook_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
