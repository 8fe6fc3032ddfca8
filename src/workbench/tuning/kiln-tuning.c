#include "config.h"

#include "workbench/tuning/kiln-tuning.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "workbench/files/kiln-file-watch.h"
#include "workbench/tuning/kiln-sweep.h"
#include "workbench/tuning/kiln-winner-profile.h"

struct _KilnTuning
{
  GObject parent_instance;

  KilnLauncher *launcher;
  KilnScheduler *scheduler;
  KilnDeviceSelection *devices;
  KilnDevice *device;
  KilnFileWatch *data_files;

  KilnSweep *sweep;

  /* After each change, a sweep that runs nothing finds out which results still hold. */
  KilnSweep *recall;
  guint recall_source;
  gboolean is_touched;

  KilnRanking *ranking;
  char *failure;
  gboolean is_stale;
};

G_DEFINE_FINAL_TYPE (KilnTuning, kiln_tuning, G_TYPE_OBJECT)

enum
{
  PROP_RANKING = 1,
  PROP_DEVICE,
  PROP_ACTIVITY,
  PROP_FAILURE,
  PROP_BUSY,
  PROP_STALE,
  N_PROPERTIES
};

static GParamSpec *properties[N_PROPERTIES];

static void
notify (KilnTuning *self, guint property)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[property]);
}

static void
set_ranking (KilnTuning *self, KilnRanking *ranking)
{
  g_autoptr (KilnRanking) old = self->ranking;

  self->ranking = ranking != NULL ? kiln_ranking_ref (ranking) : NULL;
  if (ranking != old)
    notify (self, PROP_RANKING);
}

static void
set_failure (KilnTuning *self, const GError *error)
{
  if (g_strcmp0 (self->failure, error != NULL ? error->message : NULL) == 0)
    return;
  kiln_take_string (&self->failure, error != NULL ? g_strdup (error->message) : NULL);
  notify (self, PROP_FAILURE);
}

static void
set_stale (KilnTuning *self, gboolean is_stale)
{
  if (self->is_stale == is_stale)
    return;
  self->is_stale = is_stale;
  notify (self, PROP_STALE);
}

static void
watch_data_files (KilnTuning *self, const KilnSetup *setup)
{
  g_auto (GStrv) paths = kiln_setup_dup_data_files (setup);

  kiln_file_watch_set_paths (self->data_files, (const char *const *) paths);
}

static KilnSweep *
make_sweep (KilnTuning *self, gboolean afresh, gboolean only_recalls, GError **error)
{
  KilnSetupForm *form = kiln_tuning_get_form (self);
  g_autoptr (KilnSetup) setup = NULL;

  if (self->device == NULL || kiln_setup_form_get_setup (form) == NULL)
    {
      g_autofree char *advice = kiln_device_selection_explain_no_runner (self->devices);

      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                           self->device == NULL ? advice : _ ("There is no set-up to tune."));
      return NULL;
    }
  if ((setup = kiln_setup_form_dup_launch (form, error)) == NULL)
    return NULL;

  /* A kernel without a set-up is the active program's, whichever others have one of that name. */
  if (setup->program == NULL && setup->steps->len == 0 && !kiln_setup_form_is_stored (form))
    setup->program = g_strdup (kiln_program_get_name (kiln_setup_form_get_program (form)));
  watch_data_files (self, setup);
  return kiln_sweep_new (
      &(KilnSweepRequest){
          .program = kiln_setup_form_get_program (form),
          .texts = kiln_scheduler_get_texts (self->scheduler),
          .setup = setup,
          .device = self->device,
          .timeout = kiln_scheduler_get_limits (self->scheduler, NULL),
          .seed = KILN_DEFAULT_SEED,
          .starts_afresh = afresh,
          .only_recalls = only_recalls,
      },
      kiln_scheduler_get_engine (self->scheduler));
}

/* The callback gets a weak pointer, since a sweep takes a moment to end after its window. */
static void
run (KilnTuning *self, KilnSweep *sweep, GAsyncReadyCallback callback)
{
  GWeakRef *weak = g_new (GWeakRef, 1);

  g_weak_ref_init (weak, self);
  kiln_sweep_run_async (sweep, callback, weak);
}

static KilnTuning *
take_weak (gpointer data)
{
  g_autofree GWeakRef *weak = data;
  KilnTuning *self = g_weak_ref_get (weak);

  g_weak_ref_clear (weak);
  return self;
}

static void
abandon (KilnTuning *self, KilnSweep **sweep)
{
  if (*sweep == NULL)
    return;
  g_signal_handlers_disconnect_by_data (*sweep, self);
  kiln_sweep_stop (*sweep);
  g_clear_object (sweep);
}

/* Recalling */

static gboolean
are_alike (const KilnRanking *one, const KilnRanking *other)
{
  if (one == NULL || other == NULL || one->variants->len != other->variants->len ||
      one->n_wanted != other->n_wanted || one->space->size != other->space->size)
    return FALSE;

  for (guint i = 0; i < one->variants->len; i++)
    {
      const KilnVariant *variant = one->variants->pdata[i], *like = other->variants->pdata[i];

      if (variant->point != like->point || variant->date != like->date ||
          !g_str_equal (variant->source, like->source))
        return FALSE;
    }
  return TRUE;
}

/* A ranking that still holds stays, since it has the notes of its runs. */
static void
take_recalled (KilnTuning *self, KilnRanking *ranking, const GError *error)
{
  if (ranking != NULL && ranking->variants->len > 0 && !are_alike (self->ranking, ranking))
    set_ranking (self, ranking);
  set_stale (self, self->ranking != NULL && !are_alike (self->ranking, ranking));
  set_failure (self, error);
}

static void
on_recalled (GObject *sweep, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnTuning) self = take_weak (user_data);
  g_autoptr (GError) error = NULL;

  kiln_sweep_run_finish (KILN_SWEEP (sweep), result, &error);
  if (self == NULL || KILN_SWEEP (sweep) != self->recall)
    return;

  g_clear_object (&self->recall);
  take_recalled (self, kiln_sweep_get_ranking (KILN_SWEEP (sweep)), error);
}

static void
recall (gpointer data)
{
  KilnTuning *self = data;
  const KilnSetup *setup = kiln_setup_form_get_setup (kiln_tuning_get_form (self));
  g_autoptr (GError) error = NULL;

  self->recall_source = 0;
  if (setup != NULL && setup->tries->len > 0 && self->device != NULL)
    self->recall = make_sweep (self, FALSE, TRUE, &error);
  if (self->recall != NULL)
    run (self, self->recall, on_recalled);
  else
    take_recalled (self, NULL, error);
}

static void
stop_recalling (KilnTuning *self)
{
  g_clear_handle_id (&self->recall_source, g_source_remove);
  abandon (self, &self->recall);
}

static void
on_touched (KilnTuning *self)
{
  stop_recalling (self);
  self->is_touched = TRUE;
  if (self->sweep == NULL)
    self->recall_source = g_timeout_add_once (KILN_TYPING_DELAY_MS, recall, self);
}

/* The form's own edit would outdate the runs, the costs and the debugger's record too. */
gboolean
kiln_tuning_edit_sweep (KilnTuning *self, const KilnSetup *setup, GError **error)
{
  KilnSetupForm *form = kiln_tuning_get_form (self);

  if (!kiln_program_store_setup (kiln_setup_form_get_program (form), setup, error))
    return FALSE;
  kiln_setup_form_choose (form, setup->name);
  on_touched (self);
  return TRUE;
}

/* Sweeping */

static void
notify_of_sweep (KilnTuning *self)
{
  notify (self, PROP_BUSY);
  notify (self, PROP_ACTIVITY);
}

static void
on_ranked (KilnTuning *self)
{
  set_ranking (self, kiln_sweep_get_ranking (self->sweep));
}

static void
on_activity_changed (KilnTuning *self)
{
  notify (self, PROP_ACTIVITY);
}

static void
on_swept (GObject *sweep, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnTuning) self = take_weak (user_data);
  g_autoptr (GError) error = NULL;

  kiln_sweep_run_finish (KILN_SWEEP (sweep), result, &error);
  if (self == NULL || KILN_SWEEP (sweep) != self->sweep)
    return;

  abandon (self, &self->sweep);
  set_failure (self, error);
  notify_of_sweep (self);
  if (self->is_touched && error == NULL)
    on_touched (self);
  else
    set_stale (self, self->is_touched && self->ranking != NULL);
}

void
kiln_tuning_start (KilnTuning *self, gboolean afresh)
{
  g_autoptr (GError) error = NULL;

  if (self->sweep != NULL)
    return;

  stop_recalling (self);
  self->sweep = make_sweep (self, afresh, FALSE, &error);
  set_failure (self, error);
  if (self->sweep == NULL)
    return;

  /* The sweep would wait for a kernel that is running. */
  if (kiln_launcher_is_busy (self->launcher))
    kiln_launcher_cancel (self->launcher);
  if (self->is_stale || afresh)
    set_ranking (self, NULL);
  set_stale (self, FALSE);
  self->is_touched = FALSE;

  g_signal_connect_swapped (self->sweep, "notify::ranking", G_CALLBACK (on_ranked), self);
  g_signal_connect_swapped (self->sweep, "notify::activity", G_CALLBACK (on_activity_changed),
                            self);
  run (self, self->sweep, on_swept);
  notify_of_sweep (self);
}

void
kiln_tuning_stop (KilnTuning *self)
{
  if (self->sweep != NULL)
    kiln_sweep_stop (self->sweep);
}

/* The results are of another set-up or device now. */
static void
start_over (KilnTuning *self)
{
  abandon (self, &self->sweep);
  set_ranking (self, NULL);
  set_stale (self, FALSE);
  set_failure (self, NULL);
  notify_of_sweep (self);
  on_touched (self);
}

void
kiln_tuning_set_device (KilnTuning *self, KilnDevice *device)
{
  if (!g_set_object (&self->device, device))
    return;
  start_over (self);
  notify (self, PROP_DEVICE);
}

static void
on_devices_changed (KilnTuning *self)
{
  GPtrArray *chosen = kiln_device_selection_get_runners (self->devices);

  if (self->sweep == NULL && !g_ptr_array_find (chosen, self->device, NULL))
    kiln_tuning_set_device (self, chosen->len > 0 ? chosen->pdata[0] : NULL);
}

/* Keeping */

gboolean
kiln_tuning_has_winner (KilnTuning *self)
{
  return self->ranking != NULL && self->ranking->is_final && !self->is_stale && self->sweep == NULL;
}

gboolean
kiln_tuning_keep_winner (KilnTuning *self, char **profile, GError **error)
{
  KilnProgram *program = kiln_setup_form_get_program (kiln_tuning_get_form (self));
  g_autoptr (KilnRanking) ranking = kiln_ranking_ref (self->ranking);
  /* Translators: the name of a profile, with that of a device */
  g_autofree char *stem =
      g_strdup_printf (_ ("Tuned for %s"), kiln_device_get_label (self->device));

  g_strdelimit (stem, "[]", '_');
  for (guint number = 1;; number++)
    {
      g_autofree char *name =
          number > 1 ? g_strdup_printf ("%s %u", stem, number) : g_strdup (stem);
      g_autoptr (GError) cause = NULL;

      if (kiln_program_keep_variant (program, ranking->space,
                                     kiln_ranking_get_best (ranking)->point, name, &cause))
        {
          *profile = kiln_program_get_project (program) != NULL ? g_steal_pointer (&name) : NULL;
          return TRUE;
        }
      if (!g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_EXISTS))
        {
          g_propagate_error (error, g_steal_pointer (&cause));
          return FALSE;
        }
    }
}

/* The object */

static void
kiln_tuning_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KilnTuning *self = KILN_TUNING (object);

  switch (id)
    {
    case PROP_RANKING:
      g_value_set_pointer (value, self->ranking);
      break;
    case PROP_DEVICE:
      g_value_set_object (value, self->device);
      break;
    case PROP_ACTIVITY:
      g_value_set_string (value, kiln_tuning_get_activity (self));
      break;
    case PROP_FAILURE:
      g_value_set_string (value, self->failure);
      break;
    case PROP_BUSY:
      g_value_set_boolean (value, kiln_tuning_is_busy (self));
      break;
    case PROP_STALE:
      g_value_set_boolean (value, self->is_stale);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
kiln_tuning_finalize (GObject *object)
{
  KilnTuning *self = KILN_TUNING (object);

  stop_recalling (self);
  abandon (self, &self->sweep);
  g_clear_pointer (&self->ranking, kiln_ranking_unref);
  g_free (self->failure);
  g_object_unref (self->data_files);
  g_clear_object (&self->device);
  g_object_unref (self->devices);
  g_object_unref (self->scheduler);
  g_object_unref (self->launcher);

  G_OBJECT_CLASS (kiln_tuning_parent_class)->finalize (object);
}

static void
kiln_tuning_class_init (KilnTuningClass *klass)
{
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = kiln_tuning_get_property;
  object_class->finalize = kiln_tuning_finalize;

  properties[PROP_RANKING] = g_param_spec_pointer ("ranking", NULL, NULL, flags);
  properties[PROP_DEVICE] = g_param_spec_object ("device", NULL, NULL, KILN_TYPE_DEVICE, flags);
  properties[PROP_ACTIVITY] = g_param_spec_string ("activity", NULL, NULL, NULL, flags);
  properties[PROP_FAILURE] = g_param_spec_string ("failure", NULL, NULL, NULL, flags);
  properties[PROP_BUSY] = g_param_spec_boolean ("busy", NULL, NULL, FALSE, flags);
  properties[PROP_STALE] = g_param_spec_boolean ("stale", NULL, NULL, FALSE, flags);
  g_object_class_install_properties (object_class, N_PROPERTIES, properties);
}

static void
kiln_tuning_init (KilnTuning *self)
{
  self->data_files = kiln_file_watch_new ();
}

static void
follow (KilnTuning *self, gpointer model, const char *signal, void (*handler) (KilnTuning *))
{
  g_signal_connect_object (model, signal, G_CALLBACK (handler), self, G_CONNECT_SWAPPED);
}

KilnTuning *
kiln_tuning_new (KilnLauncher *launcher, KilnScheduler *scheduler, KilnDeviceSelection *devices)
{
  KilnTuning *self = g_object_new (KILN_TYPE_TUNING, NULL);

  self->launcher = g_object_ref (launcher);
  self->scheduler = g_object_ref (scheduler);
  self->devices = g_object_ref (devices);
  follow (self, launcher, "touched", on_touched);
  follow (self, kiln_scheduler_get_texts (scheduler), "edited", on_touched);
  follow (self, self->data_files, "changed", on_touched);
  follow (self, kiln_launcher_get_form (launcher), "switched", start_over);
  follow (self, devices, "notify::runners", on_devices_changed);
  on_devices_changed (self);

  /* A program without set-ups offers its kernels only once they have been listed. */
  if (kiln_setup_form_get_setup (kiln_tuning_get_form (self)) == NULL)
    kiln_launcher_prepare_async (launcher, NULL, NULL, NULL);
  return self;
}

KilnSetupForm *
kiln_tuning_get_form (KilnTuning *self)
{
  return kiln_launcher_get_form (self->launcher);
}

KilnDeviceSelection *
kiln_tuning_get_devices (KilnTuning *self)
{
  return self->devices;
}

KilnDevice *
kiln_tuning_get_device (KilnTuning *self)
{
  return self->device;
}

KilnRanking *
kiln_tuning_get_ranking (KilnTuning *self)
{
  return self->ranking;
}

const char *
kiln_tuning_get_activity (KilnTuning *self)
{
  return self->sweep != NULL ? kiln_sweep_get_activity (self->sweep) : NULL;
}

const char *
kiln_tuning_get_failure (KilnTuning *self)
{
  return self->failure;
}

gboolean
kiln_tuning_is_busy (KilnTuning *self)
{
  return self->sweep != NULL;
}

gboolean
kiln_tuning_is_stale (KilnTuning *self)
{
  return self->is_stale;
}
