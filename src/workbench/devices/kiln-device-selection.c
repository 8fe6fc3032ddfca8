#include "config.h"

#include "workbench/devices/kiln-device-selection.h"

#include <glib/gi18n.h>

#include "core/source/kiln-text.h"
#include "engine/devices/kiln-offline.h"
#include "workbench/devices/kiln-device-choice.h"
#include "workbench/files/kiln-cancellable.h"

/* How long a slow driver may hold up the choice of the default device. */
#define PATIENCE_SECONDS 3

struct _KilnDeviceSelection
{
  GObject parent_instance;

  KilnEngine *engine;
  GStrv patterns;
  gboolean is_request;
  gboolean unticked_all;
  GPtrArray *devices;
  GPtrArray *runners;

  GCancellable *search;
  gboolean searched;
  gboolean was_searching; /* This is the value of :searching that was last notified. */
  guint patience_source;

  GCancellable *offline_search;
  gboolean wants_offline;

  GPtrArray *pinned_hosts;
  GHashTable *host_searches; /* GCancellable by host */
};

/* Its selection is there as long as it has not been cancelled. */
typedef struct
{
  KilnDeviceSelection *selection;
  char *host;
} HostSearch;

G_DEFINE_FINAL_TYPE (KilnDeviceSelection, kiln_device_selection, G_TYPE_OBJECT)

enum
{
  CHANGED,
  EDITED,
  N_SIGNALS
};

enum
{
  PROP_DEVICES = 1,
  PROP_RUNNERS,
  PROP_SEARCHING,
  N_PROPERTIES
};

static guint signals[N_SIGNALS];
static GParamSpec *properties[N_PROPERTIES];

static GPtrArray *
match (KilnDeviceSelection *self, const char *pattern)
{
  GPtrArray *devices =
      kiln_device_list_match (kiln_device_selection_get_available (self), pattern, NULL);

  return devices != NULL ? devices : g_ptr_array_new ();
}

static gboolean
names_offline_device (KilnDeviceSelection *self)
{
  for (char **pattern = self->patterns; *pattern != NULL; pattern++)
    if (kiln_offline_get_target (*pattern) != NULL)
      return TRUE;
  return FALSE;
}

static gboolean
awaits_offline_device (KilnDeviceSelection *self)
{
  return self->offline_search != NULL && names_offline_device (self);
}

static KilnDeviceChoice *
choose (KilnDeviceSelection *self)
{
  const char *const *patterns = kiln_device_selection_get_patterns (self);

  /* The default device must not stand in if the user wants none, or while a better may yet come. */
  if (self->is_request || self->unticked_all || self->patience_source != 0 ||
      awaits_offline_device (self))
    return *patterns != NULL ? kiln_device_list_choose (kiln_device_selection_get_available (self),
                                                        patterns, NULL)
                             : NULL;
  return kiln_device_list_choose (kiln_device_selection_get_available (self), NULL, patterns);
}

static void
add_chosen (GPtrArray *devices, KilnDeviceList *list, const KilnDeviceChoice *choice)
{
  for (guint i = 0; choice != NULL && i < g_list_model_get_n_items (G_LIST_MODEL (list)); i++)
    {
      g_autoptr (KilnDevice) device = g_list_model_get_item (G_LIST_MODEL (list), i);

      if (g_ptr_array_find (choice->devices, device, NULL))
        g_ptr_array_add (devices, device);
    }
}

/* Gives @held the devices of @wanted, and returns whether it had others. */
static gboolean
refill (GPtrArray *held, GPtrArray *wanted)
{
  gboolean differ = held->len != wanted->len;

  for (guint i = 0; i < held->len && !differ; i++)
    differ = held->pdata[i] != wanted->pdata[i];
  g_ptr_array_set_size (held, 0);
  g_ptr_array_extend (held, wanted, (GCopyFunc) (void *) g_object_ref, NULL);
  return differ;
}

static void
update (KilnDeviceSelection *self)
{
  KilnDeviceList *available = kiln_device_selection_get_available (self);
  g_autoptr (KilnDeviceChoice) choice = choose (self);
  g_autoptr (GPtrArray) devices = g_ptr_array_new ();
  g_autoptr (GPtrArray) runners = g_ptr_array_new ();
  gboolean differs[N_PROPERTIES];

  add_chosen (devices, available, choice);
  add_chosen (devices, kiln_device_list_get_offline (available), choice);
  for (guint i = 0; i < devices->len; i++)
    if (kiln_device_can (devices->pdata[i], KILN_CAN_RUN))
      g_ptr_array_add (runners, devices->pdata[i]);

  differs[PROP_DEVICES] = refill (self->devices, devices);
  differs[PROP_RUNNERS] = refill (self->runners, runners);
  differs[PROP_SEARCHING] = self->was_searching != kiln_device_selection_is_searching (self);
  self->was_searching = kiln_device_selection_is_searching (self);

  /* Builds follow the devices, and have to start before the runs that follow the runners. */
  for (guint id = PROP_DEVICES; id < N_PROPERTIES; id++)
    if (differs[id])
      g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
on_out_of_patience (gpointer user_data)
{
  KilnDeviceSelection *self = user_data;

  self->patience_source = 0;
  update (self);
}

static void
on_discovered (GObject *source, GAsyncResult *result, gpointer user_data)
{
  KilnDeviceSelection *self = user_data;

  if (!kiln_engine_discover_finish (KILN_ENGINE (source), result, NULL))
    return;

  self->searched = TRUE;
  g_clear_object (&self->search);
  g_clear_handle_id (&self->patience_source, g_source_remove);
  update (self);
}

static void
on_offline_searched (GObject *source, GAsyncResult *result, gpointer user_data)
{
  KilnDeviceSelection *self = user_data;

  if (!kiln_engine_discover_finish (KILN_ENGINE (source), result, NULL))
    return;

  g_clear_object (&self->offline_search);
  update (self);
}

static void
start_offline_search (KilnDeviceSelection *self)
{
  self->wants_offline = TRUE;
  if (self->offline_search != NULL)
    return;

  self->offline_search = g_cancellable_new ();
  kiln_engine_discover_offline_async (self->engine, self->offline_search, on_offline_searched,
                                      self);
}

static void
on_host_searched (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree HostSearch *search = user_data;
  g_autofree char *host = search->host;

  if (!kiln_engine_discover_finish (KILN_ENGINE (source), result, NULL))
    return;

  g_hash_table_remove (search->selection->host_searches, host);
  update (search->selection);
}

static void
end_host_search (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  g_object_unref (cancellable);
}

static void
kiln_device_selection_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KilnDeviceSelection *self = KILN_DEVICE_SELECTION (object);

  if (id == PROP_SEARCHING)
    g_value_set_boolean (value, kiln_device_selection_is_searching (self));
  else
    g_value_set_boxed (value, id == PROP_DEVICES ? self->devices : self->runners);
}

static void
kiln_device_selection_dispose (GObject *object)
{
  KilnDeviceSelection *self = KILN_DEVICE_SELECTION (object);

  kiln_cancellable_clear (&self->search);
  kiln_cancellable_clear (&self->offline_search);
  g_clear_pointer (&self->runners, g_ptr_array_unref);
  g_clear_handle_id (&self->patience_source, g_source_remove);
  g_clear_pointer (&self->devices, g_ptr_array_unref);
  g_clear_pointer (&self->patterns, g_strfreev);
  g_clear_pointer (&self->pinned_hosts, g_ptr_array_unref);
  g_clear_pointer (&self->host_searches, g_hash_table_unref);

  G_OBJECT_CLASS (kiln_device_selection_parent_class)->dispose (object);
}

static void
kiln_device_selection_finalize (GObject *object)
{
  g_object_unref (KILN_DEVICE_SELECTION (object)->engine);

  G_OBJECT_CLASS (kiln_device_selection_parent_class)->finalize (object);
}

static void
kiln_device_selection_class_init (KilnDeviceSelectionClass *klass)
{
  const GParamFlags read_only = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = kiln_device_selection_get_property;
  object_class->dispose = kiln_device_selection_dispose;
  object_class->finalize = kiln_device_selection_finalize;

  properties[PROP_DEVICES] =
      g_param_spec_boxed ("devices", NULL, NULL, G_TYPE_PTR_ARRAY, read_only);
  properties[PROP_RUNNERS] =
      g_param_spec_boxed ("runners", NULL, NULL, G_TYPE_PTR_ARRAY, read_only);
  properties[PROP_SEARCHING] = g_param_spec_boolean ("searching", NULL, NULL, FALSE, read_only);
  g_object_class_install_properties (object_class, N_PROPERTIES, properties);

  signals[CHANGED] = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
  signals[EDITED] = g_signal_new ("edited", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_device_selection_init (KilnDeviceSelection *self)
{
  self->patterns = g_new0 (char *, 1);
  self->devices = g_ptr_array_new_with_free_func (g_object_unref);
  self->runners = g_ptr_array_new_with_free_func (g_object_unref);
  self->pinned_hosts = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->host_searches = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, end_host_search);
}

KilnDeviceSelection *
kiln_device_selection_new (KilnEngine *engine)
{
  KilnDeviceSelection *self = g_object_new (KILN_TYPE_DEVICE_SELECTION, NULL);

  self->engine = g_object_ref (engine);

  /* An engine that has devices has been searched already. */
  self->searched = g_list_model_get_n_items (G_LIST_MODEL (kiln_engine_get_devices (engine))) > 0;
  g_signal_connect_object (kiln_engine_get_devices (engine), "items-changed", G_CALLBACK (update),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (kiln_device_list_get_offline (kiln_engine_get_devices (engine)),
                           "items-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return self;
}

void
kiln_device_selection_search (KilnDeviceSelection *self)
{
  for (const char *const *host = kiln_engine_get_hosts (self->engine); *host != NULL; host++)
    kiln_device_selection_search_host (self, *host);
  if (self->wants_offline)
    start_offline_search (self);
  if (self->search != NULL)
    return;

  self->search = g_cancellable_new ();
  if (self->devices->len == 0)
    self->patience_source = g_timeout_add_once (PATIENCE_SECONDS * 1000, on_out_of_patience, self);
  kiln_engine_discover_machine_async (self->engine, NULL, self->search, on_discovered, self);
  update (self);
}

gboolean
kiln_device_selection_is_searching (KilnDeviceSelection *self)
{
  return self->search != NULL || awaits_offline_device (self);
}

void
kiln_device_selection_search_offline (KilnDeviceSelection *self)
{
  if (self->wants_offline)
    return;

  start_offline_search (self);
  update (self);
}

gboolean
kiln_device_selection_is_searching_offline (KilnDeviceSelection *self)
{
  return self->offline_search != NULL;
}

static void
add_hosts (KilnDeviceSelection *self, const char *const *names)
{
  for (; *names != NULL; names++)
    if (!g_strv_contains (kiln_engine_get_hosts (self->engine), *names))
      {
        kiln_engine_add_host (self->engine, *names);
        kiln_device_selection_search_host (self, *names);
      }
}

void
kiln_device_selection_set_hosts (KilnDeviceSelection *self, const char *const *names)
{
  g_auto (GStrv) before = g_strdupv ((GStrv) kiln_engine_get_hosts (self->engine));

  for (char **host = before; *host != NULL; host++)
    if (!g_strv_contains (names, *host) &&
        !g_strv_contains ((const char *const *) self->pinned_hosts->pdata, *host))
      {
        g_hash_table_remove (self->host_searches, *host);
        kiln_engine_remove_host (self->engine, *host);
        update (self);
      }
  add_hosts (self, names);
}

void
kiln_device_selection_pin_hosts (KilnDeviceSelection *self, const char *const *names)
{
  for (const char *const *name = names; *name != NULL; name++)
    g_ptr_array_add (self->pinned_hosts, g_strdup (*name));
  add_hosts (self, names);
}

const char *const *
kiln_device_selection_get_hosts (KilnDeviceSelection *self)
{
  return kiln_engine_get_hosts (self->engine);
}

void
kiln_device_selection_search_host (KilnDeviceSelection *self, const char *host)
{
  GCancellable *cancellable;
  HostSearch *search;

  g_return_if_fail (g_strv_contains (kiln_engine_get_hosts (self->engine), host));

  if (kiln_device_selection_is_connecting (self, host))
    return;

  search = g_new (HostSearch, 1);
  *search = (HostSearch){ self, g_strdup (host) };
  cancellable = g_cancellable_new ();
  g_hash_table_insert (self->host_searches, g_strdup (host), cancellable);
  kiln_engine_discover_machine_async (self->engine, host, cancellable, on_host_searched, search);
  update (self);
}

gboolean
kiln_device_selection_is_connecting (KilnDeviceSelection *self, const char *host)
{
  return g_hash_table_contains (self->host_searches, host);
}

KilnDeviceList *
kiln_device_selection_get_available (KilnDeviceSelection *self)
{
  return kiln_engine_get_devices (self->engine);
}

gboolean
kiln_device_selection_has_none_available (KilnDeviceSelection *self)
{
  return self->searched && self->devices->len == 0 &&
         g_list_model_get_n_items (G_LIST_MODEL (kiln_device_selection_get_available (self))) == 0;
}

const char *const *
kiln_device_selection_get_patterns (KilnDeviceSelection *self)
{
  return (const char *const *) self->patterns;
}

static void
replace_patterns (KilnDeviceSelection *self, const char *const *patterns, gboolean is_request)
{
  g_auto (GStrv) old = self->patterns;

  self->patterns = g_strdupv ((GStrv) patterns);
  self->is_request = is_request;
  self->unticked_all = FALSE;
  if (!self->wants_offline && names_offline_device (self))
    start_offline_search (self);
  update (self);
}

void
kiln_device_selection_set_patterns (KilnDeviceSelection *self, const char *const *patterns)
{
  g_return_if_fail (patterns != NULL);

  if (!g_strv_equal (patterns, kiln_device_selection_get_patterns (self)))
    replace_patterns (self, patterns, FALSE);
}

void
kiln_device_selection_request (KilnDeviceSelection *self, const char *const *patterns)
{
  if (*patterns != NULL)
    replace_patterns (self, patterns, TRUE);
}

GPtrArray *
kiln_device_selection_get_devices (KilnDeviceSelection *self)
{
  return self->devices;
}

GPtrArray *
kiln_device_selection_get_runners (KilnDeviceSelection *self)
{
  return self->runners;
}

char *
kiln_device_selection_explain_no_runner (KilnDeviceSelection *self)
{
  g_autofree char *reason =
      self->devices->len > 0 ? kiln_device_explain_no_runs (self->devices->pdata[0]) : NULL;
  const char *advice = _ ("Choose a device to run on.");

  return reason != NULL ? g_strjoin (" ", reason, advice, NULL) : g_strdup (advice);
}

gboolean
kiln_device_selection_has (KilnDeviceSelection *self, KilnDevice *device)
{
  return g_ptr_array_find (self->devices, device, NULL);
}

void
kiln_device_selection_set_chosen (KilnDeviceSelection *self, KilnDevice *device, gboolean chosen)
{
  g_autoptr (GStrvBuilder) patterns = g_strv_builder_new ();
  g_autoptr (GPtrArray) unnamed = g_ptr_array_new ();

  if (chosen == kiln_device_selection_has (self, device))
    return;

  g_ptr_array_extend (unnamed, self->devices, NULL, NULL);
  if (chosen)
    g_ptr_array_add (unnamed, device);
  else
    g_ptr_array_remove (unnamed, device);
  self->unticked_all = unnamed->len == 0;

  /* The other patterns stay as they are: a project may name devices of other machines. */
  for (guint i = 0; self->patterns[i] != NULL; i++)
    {
      g_autoptr (GPtrArray) named = match (self, self->patterns[i]);

      if (g_ptr_array_find (named, device, NULL))
        continue;
      g_strv_builder_add (patterns, self->patterns[i]);
      for (guint j = 0; j < named->len; j++)
        g_ptr_array_remove (unnamed, g_ptr_array_index (named, j));
    }
  for (guint i = 0; i < unnamed->len; i++)
    g_strv_builder_add (patterns, kiln_device_get_id (g_ptr_array_index (unnamed, i)));

  g_strfreev (self->patterns);
  self->patterns = g_strv_builder_end (patterns);
  update (self);
  g_signal_emit (self, signals[EDITED], 0);
}

static gboolean
host_may_match (gpointer host, gpointer cancellable, gpointer pattern)
{
  return kiln_host_may_match (host, pattern);
}

GStrv
kiln_device_selection_dup_absent (KilnDeviceSelection *self)
{
  g_autoptr (GStrvBuilder) absent = g_strv_builder_new ();

  for (guint i = 0; self->searched && !awaits_offline_device (self) && self->patterns[i] != NULL;
       i++)
    {
      g_autoptr (GPtrArray) named = match (self, self->patterns[i]);

      if (named->len == 0 &&
          g_hash_table_find (self->host_searches, host_may_match, self->patterns[i]) == NULL)
        g_strv_builder_add (absent, self->patterns[i]);
    }
  return g_strv_builder_end (absent);
}

GStrv
kiln_device_selection_dup_standards (KilnDeviceSelection *self)
{
  GPtrArray *all = g_ptr_array_new ();

  for (guint i = 0; i < self->devices->len; i++)
    {
      const char *const *standards =
          kiln_device_get_standards (g_ptr_array_index (self->devices, i));

      for (guint j = 0; standards[j] != NULL; j++)
        if (!g_ptr_array_find_with_equal_func (all, standards[j], g_str_equal, NULL))
          g_ptr_array_add (all, g_strdup (standards[j]));
    }
  g_ptr_array_sort (all, kiln_compare_strings);
  g_ptr_array_add (all, NULL);
  return (GStrv) g_ptr_array_free (all, FALSE);
}
