#include "config.h"

#include "workbench/captures/kiln-capture-item.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/kiln-memory.h"
#include "engine/processes/kiln-cl-error.h"

struct _KilnCaptureItem
{
  GObject parent_instance;

  KilnCapture *capture;
  const KilnRecordedCall *call;
  const KilnRecordedBuild *build;
  const KilnRecordedLaunch *launch;

  gboolean is_replayed;
  KilnReplayOutcome outcome;
  char *message;
  double replayed_seconds;
};

G_DEFINE_FINAL_TYPE (KilnCaptureItem, kiln_capture_item, G_TYPE_OBJECT)

static guint changed_signal;

static void
kiln_capture_item_finalize (GObject *object)
{
  KilnCaptureItem *self = KILN_CAPTURE_ITEM (object);

  kiln_capture_unref (self->capture);
  g_free (self->message);

  G_OBJECT_CLASS (kiln_capture_item_parent_class)->finalize (object);
}

static void
kiln_capture_item_class_init (KilnCaptureItemClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_capture_item_finalize;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_capture_item_init (KilnCaptureItem *self)
{
}

KilnCaptureItem *
kiln_capture_item_new (KilnCapture *capture,
                       const KilnRecordedBuild *build,
                       const KilnRecordedLaunch *launch)
{
  KilnCaptureItem *self = g_object_new (KILN_TYPE_CAPTURE_ITEM, NULL);

  self->capture = kiln_capture_ref (capture);
  self->call = build != NULL ? &build->call : &launch->call;
  self->build = build;
  self->launch = launch;
  return self;
}

const KilnRecordedBuild *
kiln_capture_item_get_build (KilnCaptureItem *self)
{
  return self->build;
}

const KilnRecordedLaunch *
kiln_capture_item_get_launch (KilnCaptureItem *self)
{
  return self->launch;
}

const char *
kiln_capture_item_get_program (KilnCaptureItem *self)
{
  return self->build != NULL ? self->build->program : self->launch->program;
}

void
kiln_capture_item_set_replayed (KilnCaptureItem *self, const KilnReplayedLaunch *replayed)
{
  self->is_replayed = replayed != NULL;
  self->outcome = replayed != NULL ? replayed->outcome : KILN_REPLAY_NOT_COMPARED;
  self->replayed_seconds = replayed != NULL ? replayed->seconds : 0;
  kiln_take_string (&self->message, replayed != NULL ? g_strdup (replayed->message) : NULL);
  g_signal_emit (self, changed_signal, 0);
}

gboolean
kiln_capture_item_differs (KilnCaptureItem *self)
{
  return self->outcome == KILN_REPLAY_DIFFERS;
}

KilnCaptureTone
kiln_capture_item_get_tone (KilnCaptureItem *self)
{
  static const KilnCaptureTone tones[KILN_N_REPLAY_OUTCOMES] = {
    [KILN_REPLAY_SAME] = KILN_CAPTURE_TONE_GOOD,
    [KILN_REPLAY_DIFFERS] = KILN_CAPTURE_TONE_BAD,
    [KILN_REPLAY_VARIES] = KILN_CAPTURE_TONE_DOUBTFUL,
    [KILN_REPLAY_FAULTY] = KILN_CAPTURE_TONE_DOUBTFUL,
    [KILN_REPLAY_CRASHED] = KILN_CAPTURE_TONE_BAD,
    [KILN_REPLAY_CANNOT_RUN] = KILN_CAPTURE_TONE_UNTRIED,
    [KILN_REPLAY_NOT_COMPARED] = KILN_CAPTURE_TONE_UNTRIED,
  };

  if (self->call->status == KILN_RECORDED_UNFINISHED)
    return KILN_CAPTURE_TONE_FATAL;
  if (self->call->status == KILN_RECORDED_FAILED)
    return KILN_CAPTURE_TONE_BAD;
  return self->is_replayed ? tones[self->outcome] : KILN_CAPTURE_TONE_PLAIN;
}

const char *
kiln_capture_item_get_name (KilnCaptureItem *self)
{
  if (self->build != NULL)
    return self->build->program;
  return self->launch->kernel != NULL ? self->launch->kernel : self->launch->setup;
}

char *
kiln_capture_item_dup_number (KilnCaptureItem *self)
{
  return self->build != NULL ? g_strdup (C_ ("noun", "Build"))
                             : g_strdup_printf ("%u", self->launch->number);
}

const char *
kiln_capture_item_get_state (KilnCaptureItem *self)
{
  if (self->call->status != KILN_RECORDED_OK)
    return kiln_recorded_status_describe (self->call->status);
  if (self->is_replayed)
    return kiln_replay_outcome_describe (self->outcome);
  if (self->launch != NULL && (self->launch->missing_inputs != KILN_GAP_NONE ||
                               self->launch->missing_outputs != KILN_GAP_NONE))
    return _ ("lacks data");
  return NULL;
}

static char *
spell_sizes (const char *sizes)
{
  g_auto (GStrv) parts = g_strsplit (sizes, ",", -1);

  return g_strjoinv (" × ", parts);
}

char *
kiln_capture_item_dup_detail (KilnCaptureItem *self)
{
  g_autofree char *global = NULL;
  g_autofree char *local = NULL;

  if (self->build != NULL)
    return g_strdup (self->build->options);
  if (self->launch->global == NULL)
    return NULL;

  global = spell_sizes (self->launch->global);
  if (self->launch->local == NULL)
    /* Translators: the global size of a launch, such as “64 × 48” */
    return g_strdup_printf (_ ("size %s"), global);

  local = spell_sizes (self->launch->local);
  /* Translators: the global and the local size of a launch, such as “64 × 48” and “8 × 8” */
  return g_strdup_printf (_ ("size %s in groups of %s"), global, local);
}

char *
kiln_capture_item_dup_time (KilnCaptureItem *self)
{
  return self->call->seconds > 0 ? kiln_seconds_describe (self->call->seconds) : NULL;
}

/* Adds a @line, which it takes, unless that is NULL or empty. */
static void
add_line (GString *text, char *line)
{
  if (line != NULL && *line != '\0')
    g_string_append_printf (text, text->len > 0 ? "\n%s" : "%s", line);
  g_free (line);
}

static char *
describe_failure (KilnCaptureItem *self)
{
  g_autofree char *error =
      self->call->error != 0 ? kiln_cl_error_to_string (self->call->error) : NULL;

  if (self->call->status == KILN_RECORDED_UNFINISHED)
    return g_strdup (self->build != NULL ? _ ("The application ended during this build.")
                                         : _ ("The application ended during this launch."));
  /* Translators: %s is the name of an error of OpenCL */
  return error != NULL ? g_strdup_printf (_ ("The driver gave the application %s."), error) : NULL;
}

char *
kiln_capture_item_dup_note (KilnCaptureItem *self)
{
  GString *text = g_string_new (NULL);

  add_line (text, describe_failure (self));
  if (self->outcome != KILN_REPLAY_NOT_COMPARED)
    add_line (text, g_strdup (self->message));
  return g_string_free (text, text->len == 0);
}

static char *
describe_title (KilnCaptureItem *self)
{
  if (self->build != NULL)
    /* Translators: %s is the name of a program */
    return g_strdup_printf (_ ("Build of %s"), self->build->program);
  /* Translators: %s is the name of a kernel */
  return g_strdup_printf (_ ("Launch %u, of %s"), self->launch->number,
                          kiln_capture_item_get_name (self));
}

char *
kiln_capture_item_describe (KilnCaptureItem *self)
{
  const KilnRecordedDevice *device = self->call->device;
  g_autofree char *time = kiln_capture_item_dup_time (self);
  g_autofree char *replayed_time = kiln_seconds_describe (self->replayed_seconds);
  GString *text = g_string_new (NULL);

  add_line (text, describe_title (self));
  add_line (text, g_strdup (kiln_capture_item_get_state (self)));
  add_line (text, kiln_capture_item_dup_note (self));
  add_line (text, kiln_capture_item_dup_detail (self));
  if (self->launch != NULL)
    add_line (text, kiln_recorded_launch_describe_gap (self->launch));
  if (device != NULL && device->name != NULL)
    /* Translators: %s is a device */
    add_line (text, g_strdup_printf (_ ("Recorded on %s"), device->name));
  if (time != NULL)
    add_line (text, g_strdup_printf (_ ("Recorded time: %s"), time));
  if (self->replayed_seconds > 0)
    add_line (text, g_strdup_printf (_ ("Replayed time: %s"), replayed_time));
  return g_string_free (text, FALSE);
}

static gboolean
has_part (const char *text, const char *word)
{
  return text != NULL && strcasestr (text, word) != NULL;
}

/* A number would otherwise be found in most programs' names. */
static gboolean
matches_word (KilnCaptureItem *self, const char *word)
{
  guint64 number;

  if (self->build == NULL && g_ascii_string_to_unsigned (word, 10, 0, G_MAXUINT, &number, NULL))
    return self->launch->number == number || has_part (self->launch->kernel, word);

  return has_part (kiln_capture_item_get_name (self), word) ||
         has_part (kiln_capture_item_get_state (self), word) ||
         (self->build != NULL ? has_part (C_ ("noun", "Build"), word)
                              : g_strcmp0 (self->launch->program, word) == 0);
}

gboolean
kiln_capture_item_matches (KilnCaptureItem *self, const char *const *words)
{
  for (; *words != NULL; words++)
    if (**words != '\0' && !matches_word (self, *words))
      return FALSE;
  return TRUE;
}
