#include "workbench/builds/kiln-checker.h"

#include "engine/assist/kiln-assistant.h"
#include "workbench/builds/kiln-program-standing-private.h"
#include "workbench/files/kiln-cancellable.h"

/* Each lane is a process that holds libclang. */
#define MAX_LANES 4

struct _KilnChecker
{
  GObject parent_instance;

  KilnScheduler *scheduler;
  KilnDeviceSelection *devices;

  GQueue idle_assistants;
  GQueue checks; /* These Checks are under way. */
  guint n_parsing;
  gboolean lacks_clang;
  gboolean is_building;
};

/* A Check is one check that is under way. It is void once its @cancellable has been cancelled. */
typedef struct
{
  KilnChecker *checker;
  KilnProgramStanding *standing; /* This is borrowed, and cancels the check when it goes. */
  GCancellable *cancellable;
  KilnAssistant *assistant;
  GPtrArray *builds;
  guint n_waiting;
} Check;

G_DEFINE_FINAL_TYPE (KilnChecker, kiln_checker, G_TYPE_OBJECT)

static guint progressed_signal;

static Check *
start_check (KilnChecker *self, KilnProgramStanding *standing)
{
  Check *check = g_new0 (Check, 1);

  check->checker = g_object_ref (self);
  check->standing = standing;
  check->cancellable = g_object_ref (kiln_cancellable_renew (&standing->working));
  check->builds = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_build_unref);
  g_queue_push_tail (&self->checks, check);
  return check;
}

static void
end_check (Check *check)
{
  g_autoptr (KilnChecker) self = check->checker;

  g_queue_remove (&self->checks, check);
  if (!g_cancellable_is_cancelled (check->cancellable))
    g_clear_object (&check->standing->working);
  g_object_unref (check->cancellable);
  g_ptr_array_unref (check->builds);
  g_free (check);
  g_signal_emit (self, progressed_signal, 0);
}

/* Clang */

static void
on_parsed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnAnswer) answer = kiln_assistant_ask_finish (result, NULL);
  Check *check = user_data;

  check->checker->n_parsing--;
  if (check->assistant != NULL)
    g_queue_push_head (&check->checker->idle_assistants, g_steal_pointer (&check->assistant));
  if (!g_cancellable_is_cancelled (check->cancellable))
    {
      check->standing->stage = KILN_STAGE_DEVICES;
      if (answer != NULL)
        {
          kiln_program_standing_judge (check->standing, answer->diagnostics, KILN_PROGRAM_PARSED);
          check->standing->clang_verdict = check->standing->verdict;
        }
    }
  end_check (check);
}

static gboolean
is_not_needed (gpointer path, gpointer text, gpointer fingerprint)
{
  return text == NULL || !kiln_fingerprint_has_path (fingerprint, path);
}

/* Takes @assistant. */
static void
parse (KilnChecker *self, KilnProgramStanding *standing, KilnAssistant *assistant)
{
  GPtrArray *devices = kiln_device_selection_get_devices (self->devices);
  g_autoptr (GHashTable) unsaved = kiln_unsaved_texts_dup_snapshot (standing->texts);
  const char *entry = standing->sources[g_strv_length (standing->sources) - 1];
  const KilnSubject subject = { entry, standing->options,
                                devices->len > 0 ? devices->pdata[0] : NULL, unsaved,
                                (const char *const *) standing->sources };
  double time_limit = kiln_scheduler_get_limits (self->scheduler, NULL);
  Check *check = start_check (self, standing);

  /* Clang only goes ahead of a build, so it gets no more time than that. */
  kiln_assistant_set_timeout (assistant, MIN (time_limit, KILN_QUESTION_TIMEOUT));
  g_hash_table_foreach_remove (unsaved, is_not_needed, standing->text);
  check->assistant = assistant;
  self->n_parsing++;
  kiln_assistant_ask_async (assistant, KILN_QUESTION_CHECK, &subject, (KilnPlace){ entry, 1, 1 },
                            check->cancellable, on_parsed, check);
}

static gboolean
has_free_lane (KilnChecker *self)
{
  guint n_cores = g_get_num_processors ();

  if (kiln_scheduler_is_busy (self->scheduler))
    n_cores -= MIN (n_cores, kiln_device_selection_get_devices (self->devices)->len);
  return self->n_parsing < CLAMP (n_cores, 1, MAX_LANES);
}

static void
offer_to_clang (KilnChecker *self, KilnProgramStanding *standing)
{
  KilnAssistant *assistant;

  /* Clang cannot read a host file, and is not asked again where the devices contradicted it. */
  if (self->lacks_clang || standing->text->has_literals ||
      standing->overruled != KILN_PROGRAM_PENDING)
    {
      standing->stage = KILN_STAGE_DEVICES;
      return;
    }
  if (!has_free_lane (self))
    return;

  if ((assistant = g_queue_pop_head (&self->idle_assistants)) != NULL ||
      (assistant = kiln_assistant_new ()) != NULL)
    parse (self, standing, assistant);
  else
    {
      self->lacks_clang = TRUE;
      standing->stage = KILN_STAGE_DEVICES;
    }
}

/* Devices */

static void
take_builds (KilnProgramStanding *standing, GPtrArray *builds)
{
  g_autoptr (GPtrArray) diagnostics = g_ptr_array_new ();
  gboolean is_broken;

  /* The first device that fails speaks for all, since the others mostly say the same. */
  for (guint i = 0; i < builds->len && diagnostics->len == 0; i++)
    if (((KilnBuild *) builds->pdata[i])->status != KILN_BUILD_OK)
      g_ptr_array_extend (diagnostics, ((KilnBuild *) builds->pdata[i])->diagnostics, NULL, NULL);

  standing->stage = KILN_STAGE_DONE;
  kiln_program_standing_judge (standing, diagnostics, KILN_PROGRAM_BUILT);

  is_broken = standing->verdict == KILN_PROGRAM_BROKEN;
  if (standing->clang_verdict != KILN_PROGRAM_PENDING &&
      is_broken != (standing->clang_verdict == KILN_PROGRAM_BROKEN))
    standing->overruled = standing->clang_verdict;
  else if (standing->overruled == KILN_PROGRAM_PARSED && !is_broken)
    standing->overruled = KILN_PROGRAM_PENDING;
}

void
kiln_checker_take_results (KilnProgramStanding *standing, GPtrArray *results)
{
  g_autoptr (GPtrArray) builds = kiln_results_list_builds (results);

  kiln_cancellable_clear (&standing->working);
  take_builds (standing, builds);
}

static void
on_built (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  Check *check = user_data;

  g_ptr_array_add (check->builds, kiln_engine_build_finish (KILN_ENGINE (engine), result));
  if (--check->n_waiting > 0)
    return;

  check->checker->is_building = FALSE;
  if (!g_cancellable_is_cancelled (check->cancellable))
    take_builds (check->standing, check->builds);
  end_check (check);
}

static void
build (Check *check, KilnCooked *cooked, GPtrArray *devices)
{
  KilnScheduler *scheduler = check->checker->scheduler;
  KilnBuildFlags flags;
  double timeout = kiln_scheduler_get_limits (scheduler, &flags);

  check->n_waiting = devices->len;
  for (guint i = 0; i < devices->len; i++)
    kiln_engine_build_async (kiln_scheduler_get_engine (scheduler), devices->pdata[i], cooked,
                             check->standing->options, flags | KILN_BUILD_FLAGS_FIRST_LANE, timeout,
                             check->cancellable, on_built, check);
}

static void
on_cooked (GObject *cooker, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnCooked) cooked = kiln_cooker_cook_finish (KILN_COOKER (cooker), result, &error);
  Check *check = user_data;
  GPtrArray *devices = kiln_device_selection_get_devices (check->checker->devices);

  /* If a file has changed on the disk meanwhile, the new text cancels this check. A program that is
   * stale is left to the overview's next cook. */
  if (!g_cancellable_is_cancelled (check->cancellable) && check->standing->is_stale)
    kiln_cancellable_clear (&check->standing->working);
  else if (!g_cancellable_is_cancelled (check->cancellable))
    kiln_program_standing_take_text (check->standing, kiln_fingerprint_new (cooked, error),
                                     check->standing->options);
  if (!g_cancellable_is_cancelled (check->cancellable) && devices->len > 0)
    {
      build (check, cooked, devices);
      return;
    }

  check->checker->is_building = FALSE;
  end_check (check);
}

/* A standing does not keep its cooked source, so the devices' check starts with a cook. */
static void
cook (KilnChecker *self, KilnProgramStanding *standing)
{
  const KilnSources sources = { (const char *const *) standing->sources, standing->literal };
  Check *check = start_check (self, standing);

  self->is_building = TRUE;
  kiln_cooker_cook_sources_async (
      kiln_unsaved_texts_prepare_cooker (standing->texts), &sources,
      kiln_program_get_root (kiln_scheduler_get_program (self->scheduler)), standing->options,
      check->cancellable, on_cooked, check);
}

static gboolean
needs (const KilnProgramStanding *standing, KilnStage stage)
{
  return standing->stage == stage && !standing->is_stale && standing->working == NULL;
}

/* A program that clang has not cleared goes first. */
static KilnProgramStanding *
choose_for_devices (GPtrArray *standings)
{
  KilnProgramStanding *chosen = NULL;

  for (guint i = 0; i < standings->len; i++)
    {
      KilnProgramStanding *standing = standings->pdata[i];

      if (needs (standing, KILN_STAGE_DEVICES) && standing->verdict != KILN_PROGRAM_PARSED)
        return standing;
      if (needs (standing, KILN_STAGE_DEVICES) && chosen == NULL)
        chosen = standing;
    }
  return chosen;
}

void
kiln_checker_advance (KilnChecker *self, GPtrArray *standings)
{
  GPtrArray *devices = kiln_device_selection_get_devices (self->devices);
  KilnProgramStanding *next;

  for (guint i = 0; i < standings->len; i++)
    if (needs (standings->pdata[i], KILN_STAGE_CLANG))
      offer_to_clang (self, standings->pdata[i]);

  if (self->n_parsing == 0 && !self->is_building && devices->len > 0 &&
      !kiln_scheduler_is_busy (self->scheduler) && !kiln_scheduler_is_waiting (self->scheduler) &&
      (next = choose_for_devices (standings)) != NULL)
    cook (self, next);
}

void
kiln_checker_stop (KilnChecker *self)
{
  for (GList *link = self->checks.head; link != NULL; link = link->next)
    {
      Check *check = link->data;

      if (!g_cancellable_is_cancelled (check->cancellable))
        kiln_cancellable_clear (&check->standing->working);

      /* An assistant finishes a cancelled question, unless it goes. */
      g_clear_object (&check->assistant);
    }
}

static void
kiln_checker_finalize (GObject *object)
{
  KilnChecker *self = KILN_CHECKER (object);

  g_queue_clear_full (&self->idle_assistants, g_object_unref);
  g_object_unref (self->devices);
  g_object_unref (self->scheduler);

  G_OBJECT_CLASS (kiln_checker_parent_class)->finalize (object);
}

static void
kiln_checker_class_init (KilnCheckerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_checker_finalize;

  progressed_signal = g_signal_new ("progressed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                                    NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_checker_init (KilnChecker *self)
{
}

KilnChecker *
kiln_checker_new (KilnScheduler *scheduler, KilnDeviceSelection *devices)
{
  KilnChecker *self = g_object_new (KILN_TYPE_CHECKER, NULL);

  self->scheduler = g_object_ref (scheduler);
  self->devices = g_object_ref (devices);
  return self;
}
