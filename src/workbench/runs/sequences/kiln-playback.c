#include "config.h"

#include "workbench/runs/sequences/kiln-playback.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "workbench/files/kiln-cancellable.h"

#define AT_THE_END G_MAXUINT64

/* A replay that has stopped at a position. */
typedef struct
{
  KilnRun *run; /* or NULL */
  guint64 position;
} Still;

typedef struct
{
  KilnPlayback *playback; /* valid unless cancelled */
  GCancellable *cancellable;
  guint64 position;
  char *film; /* the buffer that is being filmed, or NULL */
} Fetch;

struct _KilnPlayback
{
  GObject parent_instance;

  KilnLauncher *launcher;
  KilnRun *run;
  const KilnRunBuffer *buffer;
  guint64 position;
  gboolean wants_whole;

  Still still;
  Still whole;     /* the end, with all of a large buffer */
  KilnRun *filmed; /* the replay that has the frames of the buffer */
  GPtrArray *film; /* their arrays */
  GCancellable *fetching;
  char *failure; /* of the last replay, until the user wants something else */

  KilnShot shot;
  char *trouble;
};

G_DEFINE_FINAL_TYPE (KilnPlayback, kiln_playback, G_TYPE_OBJECT)

enum
{
  PROP_POSITION = 1,
  PROP_FETCHING,
  PROP_TROUBLE,
  N_PROPERTIES
};

static GParamSpec *properties[N_PROPERTIES];
static guint shot_signal;

static void update (KilnPlayback *self);

static guint64
get_end (KilnPlayback *self)
{
  return self->run != NULL ? kiln_itinerary_get_end (kiln_run_get_itinerary (self->run)) : 0;
}

guint64
kiln_playback_get_position (KilnPlayback *self)
{
  return MIN (self->position, get_end (self));
}

static void
set_still (Still *still, KilnRun *run, guint64 position)
{
  g_clear_pointer (&still->run, kiln_run_unref);
  *still = (Still){ run != NULL ? kiln_run_ref (run) : NULL, position };
}

static void
set_film (KilnPlayback *self, KilnRun *filmed)
{
  g_clear_pointer (&self->filmed, kiln_run_unref);
  g_clear_pointer (&self->film, g_ptr_array_unref);
  if (filmed == NULL)
    return;

  self->filmed = kiln_run_ref (filmed);
  self->film = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_array_unref);
  for (guint i = 0; i < filmed->frames->len; i++)
    g_ptr_array_add (self->film,
                     kiln_array_ref (((KilnRunFrame *) filmed->frames->pdata[i])->array));
}

static guint64
locate_frame (KilnPlayback *self, guint index)
{
  return kiln_itinerary_locate_round (
      kiln_run_get_itinerary (self->run),
      ((const KilnRunFrame *) self->filmed->frames->pdata[index])->rounds);
}

/* Returns the index of the first frame that is not before @position. It may be past the last. */
static guint
find_frame (KilnPlayback *self, guint64 position)
{
  guint low = 0, high = self->film->len;

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (locate_frame (self, middle) < position)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static const KilnRunBuffer *
find_in (KilnPlayback *self, const Still *still)
{
  const KilnRunBuffer *buffer =
      still->run != NULL ? kiln_run_find_buffer (still->run, self->buffer->name) : NULL;

  return buffer != NULL && !(buffer->is_partial && self->wants_whole) ? buffer : NULL;
}

const KilnRunBuffer *
kiln_playback_get_buffer (KilnPlayback *self)
{
  const KilnRunBuffer *whole = self->buffer != NULL ? find_in (self, &self->whole) : NULL;

  return whole != NULL ? whole : self->buffer;
}

/* Returns what is wanted, or a shot without an array if that has yet to be fetched. */
static KilnShot
find_shot (KilnPlayback *self)
{
  guint64 position = kiln_playback_get_position (self);
  const KilnRunBuffer *buffer = kiln_playback_get_buffer (self);
  gboolean is_final = position == get_end (self);
  guint frame = self->film != NULL ? find_frame (self, position) : 0;

  if (is_final || position == 0)
    return buffer->is_partial && self->wants_whole
               ? (KilnShot){ NULL }
               : (KilnShot){ is_final ? buffer->array : buffer->input, buffer->is_partial, TRUE,
                             is_final };
  if (self->film != NULL && frame < self->film->len && locate_frame (self, frame) == position)
    return (KilnShot){ self->film->pdata[frame], FALSE, TRUE };

  buffer = self->still.position == position ? find_in (self, &self->still) : NULL;
  return buffer != NULL ? (KilnShot){ buffer->array, buffer->is_partial, TRUE }
                        : (KilnShot){ NULL };
}

static void
show (KilnPlayback *self, KilnShot shot)
{
  g_autoptr (KilnArray) old = self->shot.array;

  self->shot = shot;
  if (shot.array != NULL)
    kiln_array_ref (shot.array);
  g_signal_emit (self, shot_signal, 0);
}

static void
stop_fetching (KilnPlayback *self)
{
  if (self->fetching == NULL)
    return;
  kiln_cancellable_clear (&self->fetching);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_FETCHING]);
}

static void
take_replay (KilnPlayback *self, const Fetch *fetch, KilnRun *run)
{
  if (run->buffers->len == 0)
    self->failure = kiln_run_dup_failure (run);
  else if (fetch->film != NULL)
    set_film (self, g_str_equal (fetch->film, self->buffer->name) ? run : NULL);
  else
    {
      Still *still = fetch->position == get_end (self) ? &self->whole : &self->still;

      set_still (still, run, fetch->position);
      if (kiln_run_find_buffer (run, self->buffer->name) == NULL &&
          fetch->position == kiln_playback_get_position (self))
        self->failure =
            g_strdup_printf (_ ("No step has been given “%s” yet."), self->buffer->name);
    }
}

static void
on_fetched (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnRun) run = kiln_engine_run_finish (KILN_ENGINE (engine), result);
  g_autofree Fetch *fetch = user_data;

  if (!g_cancellable_is_cancelled (fetch->cancellable))
    {
      stop_fetching (fetch->playback);
      g_clear_pointer (&fetch->playback->failure, g_free);
      take_replay (fetch->playback, fetch, run);
      update (fetch->playback);
    }
  g_object_unref (fetch->cancellable);
  g_free (fetch->film);
}

/* One film serves most of the positions that the user will drag across. */
static void
start_fetching (KilnPlayback *self)
{
  guint64 position = kiln_playback_get_position (self);
  gboolean films = self->film == NULL && self->run->n_rounds > 1 && !self->buffer->is_partial;
  char *whole[] = { self->wants_whole ? self->buffer->name : NULL, NULL };
  Fetch *fetch = g_new (Fetch, 1);

  if (films || position == 0)
    position = get_end (self);
  self->fetching = g_cancellable_new ();
  *fetch = (Fetch){ self, g_object_ref (self->fetching), position,
                    films ? g_strdup (self->buffer->name) : NULL };
  kiln_launcher_replay_async (
      self->launcher, self->run->device,
      &(KilnRunLook){ whole, films ? 0 : KILN_LARGE_BUFFER_SIZE, position > 0,
                      position > 0 ? kiln_run_get_moment (self->run, position) : (KilnMoment){ 0 },
                      fetch->film },
      self->fetching, on_fetched, fetch);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_FETCHING]);
}

static const char *
find_trouble (KilnPlayback *self)
{
  if (self->buffer == NULL || self->shot.is_wanted || self->fetching != NULL ||
      kiln_launcher_is_renewing (self->launcher))
    return NULL;
  return self->failure != NULL ? self->failure
                               : _ ("This is out of date. Run again to see more of it.");
}

/* A run that has been outlived by a refused one is on show, but is not what a replay would repeat.
 */
static gboolean
can_replay (KilnPlayback *self)
{
  const KilnRunEntry *entry = kiln_run_list_get_selected (kiln_launcher_get_runs (self->launcher));

  return kiln_launcher_can_replay (self->launcher) && entry != NULL && entry->run == self->run;
}

static void
update (KilnPlayback *self)
{
  KilnShot shot = self->buffer != NULL ? find_shot (self) : (KilnShot){ NULL };

  /* A replay would spoil the times of a run. */
  if (!can_replay (self))
    stop_fetching (self);
  else if (shot.array == NULL && self->buffer != NULL && self->fetching == NULL &&
           self->failure == NULL)
    start_fetching (self);

  if (shot.array == NULL && self->buffer != NULL)
    shot = (KilnShot){ self->shot.array, self->shot.is_partial };
  if (shot.array != self->shot.array || shot.is_wanted != self->shot.is_wanted ||
      shot.is_final != self->shot.is_final)
    show (self, shot);

  if (g_strcmp0 (self->trouble, find_trouble (self)) != 0)
    {
      kiln_take_string (&self->trouble, g_strdup (find_trouble (self)));
      g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_TROUBLE]);
    }
}

static void
take_wish (KilnPlayback *self)
{
  g_clear_pointer (&self->failure, g_free);
  update (self);
}

void
kiln_playback_set_subject (KilnPlayback *self, KilnRun *run, const KilnRunBuffer *buffer)
{
  g_autoptr (KilnRun) old = NULL;
  gboolean is_namesake =
      buffer != NULL && self->buffer != NULL && g_str_equal (buffer->name, self->buffer->name);

  if (run == self->run && buffer == self->buffer)
    return;

  if (run != self->run)
    {
      stop_fetching (self);
      set_still (&self->still, NULL, 0);
    }
  set_still (&self->whole, NULL, 0);
  set_film (self, NULL);
  old = self->run;
  self->run = run != NULL ? kiln_run_ref (run) : NULL;
  self->buffer = buffer;
  self->wants_whole = FALSE;
  if (run == NULL)
    self->position = AT_THE_END;

  /* The same buffer of the run before is the best stand-in, as it keeps the picture from jumping.
   */
  if (!is_namesake)
    {
      g_clear_pointer (&self->shot.array, kiln_array_unref);
      self->shot = buffer != NULL ? (KilnShot){ kiln_array_ref (buffer->array), buffer->is_partial }
                                  : (KilnShot){ NULL };
    }
  take_wish (self);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_POSITION]);
}

void
kiln_playback_seek (KilnPlayback *self, guint64 position)
{
  if (position >= get_end (self))
    position = AT_THE_END;
  if (position == self->position)
    return;

  self->position = position;
  take_wish (self);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_POSITION]);
}

gboolean
kiln_playback_advance (KilnPlayback *self)
{
  guint64 next = kiln_playback_get_position (self) + 1;
  guint frame = self->film != NULL ? find_frame (self, next) : 0;
  KilnItinerary itinerary = kiln_run_get_itinerary (self->run);

  if (next > get_end (self))
    return FALSE;

  if (self->film != NULL && frame < self->film->len)
    next = locate_frame (self, frame);
  else if (next < kiln_itinerary_locate_round (itinerary, itinerary.n_rounds))
    next = kiln_itinerary_locate_round (itinerary,
                                        kiln_itinerary_count_rounds (itinerary, next - 1) + 1);
  kiln_playback_seek (self, next);
  return TRUE;
}

void
kiln_playback_fetch_whole (KilnPlayback *self)
{
  self->wants_whole = TRUE;
  take_wish (self);
}

void
kiln_playback_give_up (KilnPlayback *self)
{
  stop_fetching (self);
  self->wants_whole = FALSE;
  kiln_playback_seek (self, AT_THE_END);
  take_wish (self);
}

KilnRun *
kiln_playback_get_run (KilnPlayback *self)
{
  return self->run;
}

const KilnShot *
kiln_playback_get_shot (KilnPlayback *self)
{
  return &self->shot;
}

GPtrArray *
kiln_playback_get_film (KilnPlayback *self)
{
  return self->film;
}

const char *
kiln_playback_get_trouble (KilnPlayback *self)
{
  return self->trouble;
}

static void
kiln_playback_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KilnPlayback *self = KILN_PLAYBACK (object);

  if (id == PROP_POSITION)
    g_value_set_uint64 (value, kiln_playback_get_position (self));
  else if (id == PROP_FETCHING)
    g_value_set_boolean (value, self->fetching != NULL);
  else
    g_value_set_string (value, self->trouble);
}

static void
kiln_playback_finalize (GObject *object)
{
  KilnPlayback *self = KILN_PLAYBACK (object);

  kiln_cancellable_clear (&self->fetching);
  set_still (&self->still, NULL, 0);
  set_still (&self->whole, NULL, 0);
  set_film (self, NULL);
  g_clear_pointer (&self->shot.array, kiln_array_unref);
  g_clear_pointer (&self->run, kiln_run_unref);
  g_object_unref (self->launcher);
  g_free (self->failure);
  g_free (self->trouble);

  G_OBJECT_CLASS (kiln_playback_parent_class)->finalize (object);
}

static void
kiln_playback_class_init (KilnPlaybackClass *klass)
{
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = kiln_playback_get_property;
  object_class->finalize = kiln_playback_finalize;

  properties[PROP_POSITION] =
      g_param_spec_uint64 ("position", NULL, NULL, 0, G_MAXUINT64, 0, flags);
  properties[PROP_FETCHING] = g_param_spec_boolean ("fetching", NULL, NULL, FALSE, flags);
  properties[PROP_TROUBLE] = g_param_spec_string ("trouble", NULL, NULL, NULL, flags);
  g_object_class_install_properties (object_class, N_PROPERTIES, properties);

  shot_signal = g_signal_new ("shot", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                              NULL, G_TYPE_NONE, 0);
}

static void
kiln_playback_init (KilnPlayback *self)
{
  self->position = AT_THE_END;
}

KilnPlayback *
kiln_playback_new (KilnLauncher *launcher)
{
  static const char *const signals[] = { "notify::busy", "notify::has-old-runs",
                                         "notify::renewing" };
  KilnPlayback *self = g_object_new (KILN_TYPE_PLAYBACK, NULL);

  self->launcher = g_object_ref (launcher);
  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect_object (launcher, signals[i], G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  return self;
}
