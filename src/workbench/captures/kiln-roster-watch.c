#include "workbench/captures/kiln-roster-watch.h"

#include "workbench/builds/kiln-overview-cook.h"
#include "workbench/builds/kiln-scheduler.h"
#include "workbench/files/kiln-cancellable.h"
#include "workbench/files/kiln-file-watch.h"

struct _KilnRosterWatch
{
  GObject parent_instance;

  KilnProgram *program;
  KilnUnsavedTexts *texts;
  KilnFileWatch *files;
  GArray *first_cooks; /* These are the cooks of the roster, once they have ended. */
  GAsyncResult *first; /* This owns them. */
  GCancellable *cooking;
  guint delay_source;
  gboolean is_outdated;
};

G_DEFINE_FINAL_TYPE (KilnRosterWatch, kiln_roster_watch, G_TYPE_OBJECT)

static GParamSpec *outdated_property;

static gboolean
is_same_cook (const KilnOverviewCook *a, const KilnOverviewCook *b)
{
  return kiln_options_equal (a->item->options, b->item->options) &&
         g_strcmp0 (a->text->checksum, b->text->checksum) == 0;
}

static gboolean
are_same_cooks (GArray *a, GArray *b)
{
  for (guint i = 0; a->len == b->len && i < a->len; i++)
    if (!is_same_cook (&g_array_index (a, KilnOverviewCook, i),
                       &g_array_index (b, KilnOverviewCook, i)))
      return FALSE;
  return a->len == b->len;
}

/* A file that is new to the watch counts as changed, so this leads to a first look. */
static void
watch_files (KilnRosterWatch *self, GArray *cooks)
{
  g_autoptr (GHashTable) set = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree gpointer *paths = NULL;

  for (guint i = 0; i < cooks->len; i++)
    {
      const KilnOverviewCook *cook = &g_array_index (cooks, KilnOverviewCook, i);

      kiln_fingerprint_gather_inputs (cook->text, (const char *const *) cook->item->sources, set);
    }
  paths = g_hash_table_get_keys_as_array (set, NULL);
  kiln_file_watch_set_paths (self->files, (const char *const *) paths);
}

static void
on_cooked (GObject *source, GAsyncResult *result, gpointer user_data)
{
  GArray *cooks = kiln_overview_cook_finish (result);
  KilnRosterWatch *self = user_data;

  if (cooks == NULL)
    return;

  if (self->first == NULL)
    {
      self->first = g_object_ref (result);
      self->first_cooks = cooks;
      watch_files (self, cooks);
    }
  else if (self->is_outdated == are_same_cooks (cooks, self->first_cooks))
    {
      self->is_outdated = !self->is_outdated;
      g_object_notify_by_pspec (G_OBJECT (self), outdated_property);
    }
}

static void
cook (KilnRosterWatch *self, KilnRoster *roster)
{
  g_autoptr (GHashTable) none = g_hash_table_new (g_str_hash, g_str_equal);

  kiln_overview_cook_async (roster, kiln_roster_cook, none, kiln_cancellable_renew (&self->cooking),
                            on_cooked, self);
}

static void
look (gpointer user_data)
{
  KilnRosterWatch *self = user_data;
  g_autoptr (KilnRoster) roster = kiln_roster_new (self->program, self->texts);

  self->delay_source = 0;
  cook (self, roster);
}

static void
look_soon (KilnRosterWatch *self)
{
  g_clear_handle_id (&self->delay_source, g_source_remove);
  if (self->first != NULL)
    self->delay_source = g_timeout_add_once (KILN_TYPING_DELAY_MS, look, self);
}

static void
kiln_roster_watch_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, KILN_ROSTER_WATCH (object)->is_outdated);
}

static void
kiln_roster_watch_dispose (GObject *object)
{
  KilnRosterWatch *self = KILN_ROSTER_WATCH (object);

  kiln_cancellable_clear (&self->cooking);
  g_clear_handle_id (&self->delay_source, g_source_remove);
  g_clear_object (&self->first);
  g_clear_object (&self->files);
  g_clear_object (&self->texts);
  g_clear_object (&self->program);

  G_OBJECT_CLASS (kiln_roster_watch_parent_class)->dispose (object);
}

static void
kiln_roster_watch_class_init (KilnRosterWatchClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = kiln_roster_watch_dispose;
  G_OBJECT_CLASS (klass)->get_property = kiln_roster_watch_get_property;

  outdated_property = g_param_spec_boolean ("outdated", NULL, NULL, FALSE,
                                            G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (G_OBJECT_CLASS (klass), 1, outdated_property);
}

static void
kiln_roster_watch_init (KilnRosterWatch *self)
{
  self->files = kiln_file_watch_new ();
}

KilnRosterWatch *
kiln_roster_watch_new (KilnRoster *roster, KilnProgram *program, KilnUnsavedTexts *texts)
{
  KilnRosterWatch *self = g_object_new (KILN_TYPE_ROSTER_WATCH, NULL);
  const struct
  {
    gpointer source;
    const char *signal;
  } causes[] = {
    { texts, "edited" },
    { texts, "dropped" },
    { self->files, "changed" },
    { kiln_program_get_owner (program), "changed" },
  };

  self->program = g_object_ref (program);
  self->texts = g_object_ref (texts);
  for (gsize i = 0; i < G_N_ELEMENTS (causes); i++)
    g_signal_connect_object (causes[i].source, causes[i].signal, G_CALLBACK (look_soon), self,
                             G_CONNECT_SWAPPED);
  cook (self, roster);
  return self;
}

gboolean
kiln_roster_watch_is_outdated (KilnRosterWatch *self)
{
  return self->is_outdated;
}
