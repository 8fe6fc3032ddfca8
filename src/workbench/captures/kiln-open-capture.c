#include "config.h"

#include "workbench/captures/kiln-open-capture.h"

#include <glib/gi18n.h>

#include "workbench/captures/kiln-roster-watch.h"
#include "workbench/files/kiln-cancellable.h"

/* This is what is known of the last replay, from its start on. */
typedef struct
{
  KilnDevice *device;
  KilnRosterWatch *watch;
  gboolean has_old_setups;
  guint n_done;
  guint n_total;
  KilnCaptureItem *first_difference;

  GCancellable *running;
  KilnReplay *result;
  GError *error;
} Replay;

struct _KilnOpenCapture
{
  GObject parent_instance;

  KilnProgram *program;
  KilnScheduler *scheduler;
  KilnDeviceSelection *devices;
  KilnCapture *capture;
  GListStore *items;
  GHashTable *launches;     /* This maps the name of each set-up to its item. */
  KilnCaptureItem *failure; /* This item went wrong for the application, or it is NULL. */
  Replay replay;
};

G_DEFINE_FINAL_TYPE (KilnOpenCapture, kiln_open_capture, G_TYPE_OBJECT)

static guint changed_signal;

KilnCapture *
kiln_program_get_capture (KilnProgram *program)
{
  KilnProject *project = program != NULL ? kiln_program_get_project (program) : NULL;

  return project != NULL ? kiln_project_get_capture (project) : NULL;
}

/* Builds and launches both start with their KilnRecordedCall. */
static gconstpointer
find_call (GPtrArray *calls, KilnRecordedStatus status)
{
  for (guint i = 0; i < calls->len; i++)
    if (((const KilnRecordedCall *) calls->pdata[i])->status == status)
      return calls->pdata[i];
  return NULL;
}

/* Applications often get over a call that fails, so the one in which they ended comes first. */
static void
find_failure (const KilnCapture *capture,
              const KilnRecordedBuild **build,
              const KilnRecordedLaunch **launch)
{
  static const KilnRecordedStatus statuses[] = { KILN_RECORDED_UNFINISHED, KILN_RECORDED_FAILED };

  *launch = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (statuses); i++)
    if ((*build = find_call (capture->builds, statuses[i])) != NULL ||
        (*launch = find_call (capture->launches, statuses[i])) != NULL)
      return;
}

const char *
kiln_capture_find_failed_program (const KilnCapture *capture)
{
  const KilnRecordedBuild *build;
  const KilnRecordedLaunch *launch;

  find_failure (capture, &build, &launch);
  if (build != NULL)
    return build->program;
  return launch != NULL ? launch->program : NULL;
}

static void
emit_changed (KilnOpenCapture *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
replay_clear (Replay *replay)
{
  kiln_cancellable_clear (&replay->running);
  g_clear_object (&replay->device);
  g_clear_object (&replay->watch);
  g_clear_pointer (&replay->result, kiln_replay_unref);
  g_clear_error (&replay->error);
}

static void
kiln_open_capture_finalize (GObject *object)
{
  KilnOpenCapture *self = KILN_OPEN_CAPTURE (object);

  replay_clear (&self->replay);
  g_hash_table_unref (self->launches);
  g_object_unref (self->items);
  kiln_capture_unref (self->capture);
  g_object_unref (self->devices);
  g_object_unref (self->scheduler);
  g_object_unref (self->program);

  G_OBJECT_CLASS (kiln_open_capture_parent_class)->finalize (object);
}

static void
kiln_open_capture_class_init (KilnOpenCaptureClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_open_capture_finalize;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_open_capture_init (KilnOpenCapture *self)
{
  self->items = g_list_store_new (KILN_TYPE_CAPTURE_ITEM);
  self->launches = g_hash_table_new (g_str_hash, g_str_equal);
}

static void
list_items (KilnOpenCapture *self)
{
  g_autoptr (GPtrArray) builds = kiln_capture_list_builds (self->capture);
  const KilnRecordedBuild *failed_build;
  const KilnRecordedLaunch *failed_launch;

  find_failure (self->capture, &failed_build, &failed_launch);
  for (guint i = 0; i < builds->len + self->capture->launches->len; i++)
    {
      const KilnRecordedBuild *build = i < builds->len ? builds->pdata[i] : NULL;
      const KilnRecordedLaunch *launch =
          build == NULL ? self->capture->launches->pdata[i - builds->len] : NULL;
      g_autoptr (KilnCaptureItem) item = kiln_capture_item_new (self->capture, build, launch);

      g_list_store_append (self->items, item);
      if (launch != NULL)
        g_hash_table_insert (self->launches, launch->setup, item);
      if (build == failed_build && launch == failed_launch)
        self->failure = item;
    }
}

KilnOpenCapture *
kiln_open_capture_new (KilnProgram *program, KilnScheduler *scheduler, KilnDeviceSelection *devices)
{
  KilnOpenCapture *self = g_object_new (KILN_TYPE_OPEN_CAPTURE, NULL);

  self->program = g_object_ref (program);
  self->scheduler = g_object_ref (scheduler);
  self->devices = g_object_ref (devices);
  self->capture = kiln_capture_ref (kiln_program_get_capture (program));
  list_items (self);
  g_signal_connect_object (devices, "changed", G_CALLBACK (emit_changed), self, G_CONNECT_SWAPPED);
  return self;
}

KilnProgram *
kiln_open_capture_get_program (KilnOpenCapture *self)
{
  return self->program;
}

GListModel *
kiln_open_capture_get_items (KilnOpenCapture *self)
{
  return G_LIST_MODEL (self->items);
}

gboolean
kiln_open_capture_has_launches (KilnOpenCapture *self)
{
  return self->capture->launches->len > 0;
}

/* Replaying */

static void
on_launch_replayed (const KilnReplayedLaunch *launch,
                    KilnRun *run,
                    guint index,
                    guint total,
                    gpointer user_data)
{
  KilnOpenCapture *self = user_data;
  KilnCaptureItem *item = g_hash_table_lookup (self->launches, launch->setup);

  self->replay.n_done = index + 1;
  self->replay.n_total = total;
  if (item != NULL)
    kiln_capture_item_set_replayed (item, launch);
  if (launch->outcome == KILN_REPLAY_DIFFERS && self->replay.first_difference == NULL)
    self->replay.first_difference = item;
  emit_changed (self);
}

static void
on_replayed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  KilnReplay *replay = kiln_replay_finish (result, &error);
  KilnOpenCapture *self = user_data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  g_clear_object (&self->replay.running);
  self->replay.result = replay;
  self->replay.error = g_steal_pointer (&error);
  emit_changed (self);
}

static void
forget_outcome (gpointer setup, gpointer item, gpointer user_data)
{
  kiln_capture_item_set_replayed (item, NULL);
}

void
kiln_open_capture_replay (KilnOpenCapture *self, KilnDevice *device)
{
  KilnUnsavedTexts *texts = kiln_scheduler_get_texts (self->scheduler);
  g_autoptr (KilnRoster) roster = kiln_roster_new (self->program, texts);
  KilnReplayRequest request = { self->program, texts, device,
                                kiln_scheduler_get_limits (self->scheduler, NULL) };

  if (self->replay.n_done > 0)
    g_hash_table_foreach (self->launches, forget_outcome, NULL);
  replay_clear (&self->replay);
  self->replay = (Replay){ .device = g_object_ref (device),
                           .watch = kiln_roster_watch_new (roster, self->program, texts),
                           .n_total = self->capture->launches->len,
                           .running = g_cancellable_new () };
  g_signal_connect_object (self->replay.watch, "notify::outdated", G_CALLBACK (emit_changed), self,
                           G_CONNECT_SWAPPED);
  kiln_replay_async (&request, kiln_scheduler_get_engine (self->scheduler), on_launch_replayed,
                     self->replay.running, on_replayed, self);
  emit_changed (self);
}

void
kiln_open_capture_stop (KilnOpenCapture *self)
{
  kiln_cancellable_clear (&self->replay.running);
  emit_changed (self);
}

gboolean
kiln_open_capture_is_replaying (KilnOpenCapture *self)
{
  return self->replay.running != NULL;
}

double
kiln_open_capture_get_progress (KilnOpenCapture *self)
{
  return (double) self->replay.n_done / MAX (self->replay.n_total, 1);
}

void
kiln_open_capture_note_setup_edited (KilnOpenCapture *self)
{
  self->replay.has_old_setups = TRUE;
  emit_changed (self);
}

gboolean
kiln_open_capture_is_stale (KilnOpenCapture *self)
{
  return self->replay.device != NULL &&
         (self->replay.has_old_setups || kiln_roster_watch_is_outdated (self->replay.watch) ||
          !kiln_device_selection_has (self->devices, self->replay.device));
}

/* Words */

static char *
describe_failure (KilnOpenCapture *self)
{
  const KilnRecordedLaunch *launch = kiln_capture_item_get_launch (self->failure);
  const char *name = kiln_capture_item_get_name (self->failure);
  gboolean is_fatal = kiln_capture_item_get_tone (self->failure) == KILN_CAPTURE_TONE_FATAL;

  if (launch == NULL)
    return g_strdup_printf (is_fatal ? _ ("The application ended while it built %s.")
                                     : _ ("The application could not build %s."),
                            name);
  return g_strdup_printf (is_fatal ? _ ("The application ended during launch %u, of %s.")
                                   : _ ("The driver refused launch %u, of %s."),
                          launch->number, name);
}

char *
kiln_open_capture_dup_headline (KilnOpenCapture *self)
{
  const Replay *replay = &self->replay;
  KilnCaptureItem *first = replay->first_difference;

  if (replay->result != NULL)
    return kiln_replay_describe (replay->result);
  if (replay->error != NULL)
    return g_strdup (replay->error->message);
  if (first != NULL)
    return g_strdup_printf (_ ("The first launch that differs on %s is %s."),
                            kiln_device_get_id (replay->device),
                            kiln_capture_item_get_launch (first)->setup);
  if (replay->device != NULL)
    return g_strdup_printf (replay->running != NULL ? _ ("Replaying on %s…")
                                                    : _ ("The replay on %s was stopped."),
                            kiln_device_get_id (replay->device));
  if (self->failure != NULL)
    return describe_failure (self);
  return self->capture->signal != 0
             /* Translators: %s is such as “Segmentation fault” */
             ? g_strdup_printf (_ ("A signal ended the application: %s."),
                                g_strsignal (self->capture->signal))
             : NULL;
}

char *
kiln_open_capture_dup_counts (KilnOpenCapture *self)
{
  const Replay *replay = &self->replay;
  guint n_builds = self->capture->builds->len, n_launches = self->capture->launches->len;
  g_autofree char *builds = NULL;
  g_autofree char *launches = NULL;

  if (replay->result != NULL)
    return kiln_replay_describe_counts (replay->result);
  if (replay->device != NULL && replay->error == NULL)
    return g_strdup_printf (
        ngettext ("%u of %u launch replayed", "%u of %u launches replayed", replay->n_total),
        replay->n_done, replay->n_total);

  builds = g_strdup_printf (ngettext ("%u build", "%u builds", n_builds), n_builds);
  launches = g_strdup_printf (ngettext ("%u launch", "%u launches", n_launches), n_launches);
  return g_strjoin (" · ", builds, launches, NULL);
}

KilnCaptureItem *
kiln_open_capture_get_culprit (KilnOpenCapture *self)
{
  return self->replay.device != NULL ? self->replay.first_difference : self->failure;
}

static void
append_device (GString *text, const KilnRecordedDevice *device)
{
  const char *const facts[] = { device->name, device->platform, device->driver };

  for (gsize i = 0; i < G_N_ELEMENTS (facts); i++)
    if (facts[i] != NULL)
      g_string_append_printf (text, g_str_has_suffix (text->str, "\n") ? "%s" : " · %s", facts[i]);
  g_string_append_c (text, '\n');
}

/* A launch that lacks some of its data may have the rest, unless the user wanted none. */
static gboolean
has_data (const KilnCapture *capture)
{
  for (guint i = 0; i < capture->launches->len; i++)
    if (((const KilnRecordedLaunch *) capture->launches->pdata[i])->missing_inputs !=
        KILN_GAP_NO_DATA)
      return TRUE;
  return FALSE;
}

char *
kiln_open_capture_describe (KilnOpenCapture *self)
{
  const KilnCapture *capture = self->capture;
  g_autoptr (GDateTime) date =
      capture->date != NULL ? g_date_time_new_from_iso8601 (capture->date, NULL) : NULL;
  g_autoptr (GDateTime) local = date != NULL ? g_date_time_to_local (date) : NULL;
  g_autofree char *when = local != NULL ? g_date_time_format (local, "%x %X") : NULL;
  g_autofree char *ending = kiln_capture_describe_ending (capture);
  g_auto (GStrv) gaps = kiln_capture_describe_gaps (capture);
  GString *text = g_string_new (NULL);

  g_string_append_printf (text, "%s\n— %s\n\n", capture->command, ending);
  if (when != NULL)
    g_string_append_printf (text, "%s\n", when);
  for (guint i = 0; i < capture->devices->len; i++)
    append_device (text, capture->devices->pdata[i]);
  g_string_append_printf (
      text, "\n%s",
      has_data (capture)
          ? _ ("The capture holds the application’s sources, its arguments, and the data in its "
               "buffers and images. Share it only with those who may see them.")
          : _ ("The capture holds the application’s sources and arguments, but none of the data in "
               "its buffers and images."));
  for (gsize i = 0; gaps[i] != NULL; i++)
    g_string_append_printf (text, "\n\n%s", gaps[i]);
  return g_string_free (text, FALSE);
}
