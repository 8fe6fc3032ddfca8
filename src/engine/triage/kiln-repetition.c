#include "config.h"

#include "engine/triage/kiln-repetition.h"

#include <glib/gi18n.h>

#include "engine/triage/kiln-summary.h"

struct _KilnRepetition
{
  GObject parent_instance;

  KilnEngine *engine;
  KilnDevice *device;
  KilnCooked *cooked;
  KilnOptions *options;
  double timeout;
  guint n_builds;

  GCancellable *running;
  guint n_ended;
  GPtrArray *tallies;
};

G_DEFINE_FINAL_TYPE (KilnRepetition, kiln_repetition, G_TYPE_OBJECT)

static guint changed_signal;

static void build_next (KilnRepetition *self);

static void
tally_free (gpointer data)
{
  KilnTally *tally = data;

  kiln_build_unref (tally->build);
  g_clear_pointer (&tally->failure, kiln_failure_free);
  g_free (tally);
}

static KilnTally *
ensure_tally (KilnRepetition *self, KilnBuild *build)
{
  KilnTally *tally;

  for (guint i = 0; i < self->tallies->len; i++)
    {
      tally = self->tallies->pdata[i];
      if (tally->build->status == build->status &&
          (tally->failure == NULL || kiln_failure_is_shown_by (tally->failure, build, NULL)))
        return tally;
    }

  tally = g_new (KilnTally, 1);
  *tally = (KilnTally){ kiln_build_ref (build), kiln_failure_new (build, NULL, NULL) };
  g_ptr_array_add (self->tallies, tally);
  return tally;
}

static void
on_built (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnBuild) build = kiln_engine_build_finish (KILN_ENGINE (engine), result);
  KilnRepetition *self = user_data;

  /* The repetition may be gone. */
  if (build->status == KILN_BUILD_CANCELLED)
    return;

  ensure_tally (self, build)->count++;
  if (++self->n_ended < self->n_builds)
    build_next (self);
  else
    g_clear_object (&self->running);
  g_signal_emit (self, changed_signal, 0);
}

static void
build_next (KilnRepetition *self)
{
  kiln_engine_build_async (self->engine, self->device, self->cooked, self->options,
                           KILN_BUILD_FLAGS_FRESH_WORKER, self->timeout, self->running, on_built,
                           self);
}

static void
kiln_repetition_finalize (GObject *object)
{
  KilnRepetition *self = KILN_REPETITION (object);

  g_cancellable_cancel (self->running);
  g_clear_object (&self->running);
  g_ptr_array_unref (self->tallies);
  kiln_options_free (self->options);
  g_object_unref (self->cooked);
  g_object_unref (self->device);
  g_object_unref (self->engine);

  G_OBJECT_CLASS (kiln_repetition_parent_class)->finalize (object);
}

static void
kiln_repetition_class_init (KilnRepetitionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_repetition_finalize;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_repetition_init (KilnRepetition *self)
{
  self->running = g_cancellable_new ();
  self->tallies = g_ptr_array_new_with_free_func (tally_free);
}

KilnRepetition *
kiln_repetition_new (KilnEngine *engine,
                     KilnDevice *device,
                     KilnCooked *cooked,
                     const KilnOptions *options,
                     double timeout,
                     guint n_builds)
{
  KilnRepetition *self;

  g_return_val_if_fail (n_builds > 0, NULL);

  self = g_object_new (KILN_TYPE_REPETITION, NULL);
  self->engine = g_object_ref (engine);
  self->device = g_object_ref (device);
  self->cooked = g_object_ref (cooked);
  self->options = kiln_options_copy (options);
  self->timeout = timeout;
  self->n_builds = n_builds;
  build_next (self);
  return self;
}

void
kiln_repetition_stop (KilnRepetition *self)
{
  if (self->running == NULL)
    return;

  g_cancellable_cancel (self->running);
  g_clear_object (&self->running);
  g_signal_emit (self, changed_signal, 0);
}

gboolean
kiln_repetition_is_running (KilnRepetition *self)
{
  return self->running != NULL;
}

guint
kiln_repetition_get_n_ended (KilnRepetition *self)
{
  return self->n_ended;
}

GPtrArray *
kiln_repetition_get_tallies (KilnRepetition *self)
{
  return self->tallies;
}

KilnBuild *
kiln_repetition_get_worst (KilnRepetition *self)
{
  KilnBuild *worst = NULL;

  for (guint i = 0; i < self->tallies->len; i++)
    {
      KilnBuild *build = ((const KilnTally *) self->tallies->pdata[i])->build;

      if (worst == NULL || build->status > worst->status)
        worst = build;
    }
  return worst;
}

const char *
kiln_tally_get_message (const KilnTally *self)
{
  const KilnDiagnostic *error = kiln_build_get_first_error (self->build);

  return self->build->status != KILN_BUILD_OK && error != NULL ? error->message : NULL;
}

char *
kiln_repetition_describe (KilnRepetition *self)
{
  GString *text = g_string_new (NULL);

  if (self->n_ended == self->n_builds)
    g_string_printf (
        text,
        ngettext ("%u build in a fresh worker:", "%u builds in fresh workers:", self->n_builds),
        self->n_builds);
  else if (self->running != NULL)
    g_string_printf (text, _ ("Repeating in fresh workers, %u of %u done…"), self->n_ended,
                     self->n_builds);
  else
    g_string_printf (text, _ ("Repeating stopped after %u of %u."), self->n_ended, self->n_builds);

  for (guint i = 0; i < self->tallies->len; i++)
    {
      const KilnTally *tally = self->tallies->pdata[i];

      g_string_append_printf (text, "\n%u × %s", tally->count,
                              kiln_summarize_status (tally->build->status));
      if (kiln_tally_get_message (tally) != NULL)
        g_string_append_printf (text, " · %s", kiln_tally_get_message (tally));
    }
  return g_string_free (text, FALSE);
}
