/* This file carries out a replay. A launch is run once, and only one that then differs from its
 * recording is run more often, to learn whether it also differs from itself. */

#include "config.h"

#include <glib/gi18n.h>

#include "core/project/kiln-capture-keys.h"
#include "engine/run/kiln-variation.h"
#include "workbench/runs/kiln-replay-private.h"
#include "workbench/runs/kiln-run-sources.h"

/* Each crash costs a new worker and new builds, and each time-out the whole limit. */
#define MAX_CRASHES 3

/* These two keep what earlier launches have shown of a program and of a kernel. */
typedef struct
{
  KilnRunSources *sources;
  KilnRun *failed_build;
} ProgramNotes;

typedef struct
{
  gboolean is_steady; /* A thorough look found that a launch differs, but not from itself. */
  char *varied_in;    /* This launch differed from itself. */
  guint n_crashes;
} KernelNotes;

typedef struct
{
  KilnReplayRequest request;
  GStrv names; /* These set-ups are run if the request lists none. */
  guint total;
  KilnReplayFunc replayed;
  gpointer user_data;

  KilnReplay *replay;
  GHashTable *programs;
  GHashTable *kernels;

  /* These fields are about the launch that is under way. */
  KilnSetup *setup;
  ProgramNotes *program;
  KernelNotes *kernel;
  KilnRun *run;
} Replayer;

static void start_launch (GTask *task);

static void
free_program_notes (gpointer data)
{
  ProgramNotes *notes = data;

  g_clear_pointer (&notes->sources, kiln_run_sources_unref);
  g_clear_pointer (&notes->failed_build, kiln_run_unref);
  g_free (notes);
}

static void
free_kernel_notes (gpointer data)
{
  g_free (((KernelNotes *) data)->varied_in);
  g_free (data);
}

static void
free_replayer (gpointer data)
{
  Replayer *self = data;

  g_object_unref (self->request.program);
  g_object_unref (self->request.texts);
  g_clear_pointer (&self->request.setups, g_ptr_array_unref);
  g_strfreev (self->names);
  kiln_replay_unref (self->replay);
  g_hash_table_unref (self->programs);
  g_hash_table_unref (self->kernels);
  g_clear_pointer (&self->setup, kiln_setup_free);
  g_clear_pointer (&self->run, kiln_run_unref);
  g_free (self);
}

static KilnProject *
get_project (const Replayer *self)
{
  return kiln_program_get_setups (self->request.program);
}

static gboolean
on_idle (gpointer task)
{
  start_launch (task);
  return G_SOURCE_REMOVE;
}

/* Thousands of launches may need no run, so each starts in a turn of the main loop of its own. */
static void
go_on (GTask *task)
{
  g_autoptr (GSource) idle = g_idle_source_new ();

  g_task_attach_source (task, idle, on_idle);
  g_source_set_priority (idle, G_PRIORITY_DEFAULT_IDLE);
}

/* Takes @message. */
static void
conclude (GTask *task, KilnReplayOutcome outcome, char *message)
{
  Replayer *self = g_task_get_task_data (task);
  const KilnReplayedLaunch *launch =
      kiln_replay_add (self->replay, self->setup, outcome, message, self->run);

  if (self->replayed != NULL && !g_cancellable_is_cancelled (g_task_get_cancellable (task)))
    self->replayed (launch, self->run, self->replay->launches->len - 1, self->total,
                    self->user_data);
  g_clear_pointer (&self->setup, kiln_setup_free);
  g_clear_pointer (&self->run, kiln_run_unref);
  go_on (task);
}

static void
take_notes (Replayer *self)
{
  KilnRun *run = self->run;

  if (run->build != NULL && run->build->status != KILN_BUILD_OK)
    {
      if (self->program->failed_build == NULL)
        self->program->failed_build = kiln_run_ref (run);
    }
  else if (run->status == KILN_RUN_TIMEOUT)
    self->kernel->n_crashes = MAX_CRASHES;
  else if (run->status == KILN_RUN_CRASHED || run->status == KILN_RUN_UNAVAILABLE)
    self->kernel->n_crashes++;
}

/* Takes @variation, which is NULL unless the launch has been seen to differ from itself. */
static void
judge (GTask *task, char *variation)
{
  Replayer *self = g_task_get_task_data (task);
  KernelNotes *kernel = self->kernel;
  g_autofree char *message = NULL;
  KilnReplayOutcome outcome = kiln_replay_judge (self->run, self->setup, &message);

  take_notes (self);
  if (variation == NULL && outcome == KILN_REPLAY_DIFFERS && kernel->varied_in != NULL)
    /* Translators: a sentence on a value that differs, and the name of a launch */
    variation = g_strdup_printf (_ ("%s; this kernel differed from itself in %s"), message,
                                 kernel->varied_in);
  if (variation != NULL)
    outcome = KILN_REPLAY_VARIES;

  kernel->is_steady |= outcome == KILN_REPLAY_DIFFERS;
  if (outcome == KILN_REPLAY_VARIES && kernel->varied_in == NULL)
    kernel->varied_in = g_strdup (self->setup->name);
  conclude (task, outcome, variation != NULL ? variation : g_steal_pointer (&message));
}

static void
run_on (GTask *task, KilnDevice *device, KilnRunLook look, GAsyncReadyCallback callback)
{
  const Replayer *self = g_task_get_task_data (task);
  KilnRunTarget target =
      kiln_run_sources_get_target (self->program->sources, NULL, device, self->request.timeout);

  target.look = look;
  kiln_engine_run_async (g_task_get_source_object (task), &target, self->setup, KILN_RUN_FLAGS_NONE,
                         NULL, g_task_get_cancellable (task), callback, g_object_ref (task));
}

/* The recorded device. A race that is steady on one device may show on the one that was recorded.
 */

static const KilnRecordedDevice *
get_recorded_device (KilnProject *project, const KilnSetup *setup)
{
  const KilnCapture *capture = kiln_project_get_capture (project);

  for (guint i = 0; capture != NULL && i < capture->launches->len; i++)
    {
      const KilnRecordedLaunch *launch = capture->launches->pdata[i];

      if (g_strcmp0 (launch->setup, setup->name) == 0)
        return launch->call.device;
    }
  return NULL;
}

static gboolean
is_recorded_device (KilnDevice *device, const KilnRecordedDevice *recorded)
{
  return g_strcmp0 (kiln_device_get_name (device), recorded->name) == 0 &&
         g_strcmp0 (kiln_device_get_platform (device), recorded->platform) == 0;
}

gboolean
kiln_launch_was_recorded_on (KilnProject *project, const KilnSetup *launch, KilnDevice *device)
{
  const KilnRecordedDevice *recorded = get_recorded_device (project, launch);

  return recorded != NULL && is_recorded_device (device, recorded);
}

/* The user did not choose this device, so it must be one on which kernels are confined. */
static KilnDevice *
find_stand_in (KilnEngine *engine, const KilnRecordedDevice *recorded)
{
  GListModel *devices = G_LIST_MODEL (kiln_engine_get_devices (engine));

  for (guint i = 0; i < g_list_model_get_n_items (devices); i++)
    {
      g_autoptr (KilnDevice) device = g_list_model_get_item (devices, i);

      if (is_recorded_device (device, recorded) && kiln_device_get_host (device) == NULL &&
          kiln_device_get_kind (device) == KILN_DEVICE_KIND_CPU)
        return device;
    }
  return NULL;
}

static void
on_ran_as_recorded (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  g_autoptr (KilnRun) run = kiln_engine_run_finish (KILN_ENGINE (engine), result);

  judge (task, run->variation == NULL
                   ? NULL
                   /* Translators: a device, and a sentence on a value that changes */
                   : g_strdup_printf (_ ("on %s, where it was recorded, %s"),
                                      kiln_device_get_id (run->device), run->variation));
}

static void ask_recorded_device (GTask *task);

static void
on_discovered (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;

  kiln_engine_discover_finish (KILN_ENGINE (engine), result, NULL);
  ask_recorded_device (task);
}

static void
ask_recorded_device (GTask *task)
{
  Replayer *self = g_task_get_task_data (task);
  KilnEngine *engine = g_task_get_source_object (task);
  const KilnRecordedDevice *recorded = get_recorded_device (get_project (self), self->setup);
  gboolean is_other = recorded != NULL && !is_recorded_device (self->replay->device, recorded);
  KilnDevice *device = is_other ? find_stand_in (engine, recorded) : NULL;

  if (device != NULL)
    run_on (task, device, (KilnRunLook){ .is_untimed = TRUE, .doubts = TRUE }, on_ran_as_recorded);
  else if (is_other && self->request.may_discover)
    {
      self->request.may_discover = FALSE;
      kiln_engine_discover_machine_async (engine, NULL, g_task_get_cancellable (task),
                                          on_discovered, g_object_ref (task));
    }
  else
    judge (task, NULL);
}

/* Running a launch */

static gboolean
knows_kernel (const Replayer *self)
{
  return self->kernel->is_steady || self->kernel->varied_in != NULL;
}

static void
on_ran_again (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Replayer *self = g_task_get_task_data (task);
  g_autoptr (KilnRun) again = kiln_engine_run_finish (KILN_ENGINE (engine), result);
  gboolean is_sound = again->status == KILN_RUN_OK || again->status == KILN_RUN_WRONG;
  char *variation = is_sound ? kiln_run_describe_variation (self->run, again) : NULL;

  if (again->status != KILN_RUN_OK)
    {
      kiln_run_unref (self->run);
      self->run = kiln_run_ref (again);
    }

  if (variation == NULL && !knows_kernel (self) &&
      kiln_replay_judge (self->run, self->setup, NULL) == KILN_REPLAY_DIFFERS)
    ask_recorded_device (task);
  else
    judge (task, variation);
}

static void
on_ran (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Replayer *self = g_task_get_task_data (task);

  self->run = kiln_engine_run_finish (KILN_ENGINE (engine), result);
  if (self->run->status == KILN_RUN_WRONG)
    run_on (task, self->replay->device, (KilnRunLook){ .is_untimed = knows_kernel (self) },
            on_ran_again);
  else
    judge (task, NULL);
}

static void
run_launch (GTask *task)
{
  Replayer *self = g_task_get_task_data (task);
  const KilnRecordedLaunch recording = kiln_setup_get_recording (self->setup);
  gboolean wants_time = self->setup->repeat > 0 || self->setup->time_limit != NULL;

  kiln_run_sources_place_steps (self->program->sources, self->setup);
  if (self->program->failed_build != NULL)
    {
      self->run = kiln_run_ref (self->program->failed_build);
      judge (task, NULL);
    }
  else if (recording.missing_inputs != KILN_GAP_NONE &&
           (recording.missing_inputs == KILN_GAP_UNSUPPORTED ||
            self->kernel->n_crashes >= MAX_CRASHES))
    conclude (task, KILN_REPLAY_NOT_COMPARED, kiln_recorded_launch_describe_gap (&recording));
  else if (self->kernel->n_crashes >= MAX_CRASHES)
    conclude (task, KILN_REPLAY_NOT_COMPARED,
              g_strdup (_ ("The launch was not tried, because earlier launches of its kernel "
                           "crashed or timed out.")));
  else
    run_on (task, self->replay->device, (KilnRunLook){ .is_untimed = !wants_time }, on_ran);
}

static void
on_cooked (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Replayer *self = g_task_get_task_data (task);
  g_autoptr (GError) error = NULL;

  self->program->sources = kiln_run_sources_cook_finish (result, &error);
  if (error == NULL)
    run_launch (task);
  else
    conclude (task, KILN_REPLAY_CANNOT_RUN, g_strdup (error->message));
}

static gpointer
ensure_notes (GHashTable *table, const char *key, gsize size)
{
  if (!g_hash_table_contains (table, key))
    g_hash_table_insert (table, g_strdup (key), g_malloc0 (size));
  return g_hash_table_lookup (table, key);
}

/* Only plain launches of one program have the same sources. */
static void
find_notes (Replayer *self)
{
  const KilnSetup *setup = self->setup;
  gboolean is_plain = setup->program != NULL && setup->steps->len == 0 && setup->reference == NULL;
  g_autofree char *program =
      is_plain ? g_strdup (setup->program) : g_strconcat ("\n", setup->name, NULL);
  g_autofree char *kernel = g_strconcat (program, "\n", setup->kernel, NULL);

  self->program = ensure_notes (self->programs, program, sizeof (ProgramNotes));
  self->kernel = ensure_notes (self->kernels, kernel, sizeof (KernelNotes));
}

static void
start_launch (GTask *task)
{
  Replayer *self = g_task_get_task_data (task);
  guint index = self->replay->launches->len;
  g_autoptr (GError) error = NULL;

  if (g_task_return_error_if_cancelled (task))
    return;
  if (index == self->total)
    {
      g_task_return_pointer (task, kiln_replay_ref (self->replay),
                             (GDestroyNotify) kiln_replay_unref);
      return;
    }

  self->setup = self->names != NULL
                    ? kiln_project_dup_setup (get_project (self), self->names[index], &error)
                    : kiln_setup_copy (self->request.setups->pdata[index]);
  if (self->setup == NULL)
    {
      g_task_return_error (task, g_steal_pointer (&error));
      return;
    }

  find_notes (self);
  if (self->program->sources != NULL)
    run_launch (task);
  else
    kiln_run_sources_cook_async (self->request.program, self->request.texts, self->setup,
                                 g_task_get_cancellable (task), on_cooked, g_object_ref (task));
}

void
kiln_replay_async (const KilnReplayRequest *request,
                   KilnEngine *engine,
                   KilnReplayFunc replayed,
                   GCancellable *cancellable,
                   GAsyncReadyCallback callback,
                   gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (engine, cancellable, callback, user_data);
  Replayer *self = g_new (Replayer, 1);
  GError *error = NULL;

  *self = (Replayer){
    .request = *request,
    .replayed = replayed,
    .user_data = user_data,
    .replay = kiln_replay_new (request->device),
    .programs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_program_notes),
    .kernels = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_kernel_notes),
  };
  g_object_ref (request->program);
  g_object_ref (request->texts);
  if (request->setups != NULL)
    self->total = g_ptr_array_ref (request->setups)->len;
  else
    self->total = g_strv_length (self->names = kiln_project_dup_setups (get_project (self)));

  g_task_set_source_tag (task, kiln_replay_async);
  g_task_set_task_data (task, self, free_replayer);
  if (kiln_project_check (get_project (self), &error))
    go_on (task);
  else
    g_task_return_error (task, error);
}

KilnReplay *
kiln_replay_finish (GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_async_result_is_tagged (result, kiln_replay_async), NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}
