#include "workbench/builds/kiln-overview.h"

#include "core/kiln-memory.h"
#include "core/source/kiln-host-language.h"
#include "workbench/builds/kiln-checker.h"
#include "workbench/builds/kiln-overview-cook.h"
#include "workbench/builds/kiln-program-standing-private.h"
#include "workbench/files/kiln-cancellable.h"
#include "workbench/files/kiln-file-watch.h"

struct _KilnOverview
{
  GObject parent_instance;

  KilnScheduler *scheduler;
  KilnDeviceSelection *devices;
  KilnChecker *checker;
  KilnFileWatch *watch;
  GSignalGroup *program_signals;

  char *subject; /* This is the path of the project or the host file, or NULL for neither. */
  KilnOpenProject *owner;
  GPtrArray *standings;
  KilnProgramStanding *active;
  KilnCooked *followed; /* The verdict of the active program is about this cook of the scheduler. */

  gboolean needs_cook;
  guint delay_source;
  guint idle_source;
  GCancellable *cooking;

  guint n_broken;
  guint n_unbuilt;
  gboolean busy;
  gboolean paused;
  gboolean is_cancelled;
  gboolean has_new_errors;
};

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (KilnOverview,
                               kiln_overview,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

enum
{
  PROP_ACTIVE = 1,
  PROP_N_BROKEN,
  PROP_N_UNBUILT,
  PROP_BUSY,
  PROP_PAUSED,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];
static guint errors_changed_signal;

static void advance (KilnOverview *self);

static gboolean
has_devices (KilnOverview *self)
{
  return kiln_device_selection_get_devices (self->devices)->len > 0;
}

/* The scheduler builds the active program, unless it has no device to build on. */
static gboolean
is_left_to_scheduler (KilnOverview *self, KilnProgramStanding *standing)
{
  return standing == self->active && has_devices (self);
}

static void
set_count (KilnOverview *self, guint *field, guint count, guint id)
{
  if (*field == count)
    return;

  *field = count;
  g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
}

static void
publish (KilnOverview *self)
{
  gboolean busy = self->cooking != NULL || self->delay_source != 0;
  guint n_broken = 0, n_built = 0;

  for (guint i = 0; i < self->standings->len; i++)
    {
      KilnProgramStanding *standing = self->standings->pdata[i];

      n_broken += kiln_program_standing_get_state (standing) == KILN_PROGRAM_BROKEN;
      n_built += kiln_program_standing_get_state (standing) == KILN_PROGRAM_BUILT;
      if (!self->is_cancelled && !standing->is_stale && !is_left_to_scheduler (self, standing))
        busy |= standing->stage == KILN_STAGE_CLANG ||
                (standing->stage == KILN_STAGE_DEVICES && has_devices (self));
    }
  if (self->subject != NULL)
    busy |= kiln_scheduler_is_busy (self->scheduler) ||
            kiln_scheduler_is_waiting (self->scheduler) ||
            kiln_device_selection_is_searching (self->devices);

  set_count (self, &self->n_broken, n_broken, PROP_N_BROKEN);
  set_count (self, &self->n_unbuilt, self->standings->len - n_broken - n_built, PROP_N_UNBUILT);
  set_count (self, (guint *) &self->busy, busy, PROP_BUSY);
  if (self->has_new_errors)
    {
      self->has_new_errors = FALSE;
      g_signal_emit (self, errors_changed_signal, 0);
    }
}

static void
note_new_errors (KilnOverview *self)
{
  self->has_new_errors = TRUE;
}

/* The active program */

static void
find_active (KilnOverview *self)
{
  KilnProgram *program = kiln_scheduler_get_program (self->scheduler);
  KilnProgramStanding *found = NULL;

  for (guint i = 0; i < self->standings->len; i++)
    {
      KilnProgramStanding *standing = self->standings->pdata[i];

      if (g_str_equal (standing->program, kiln_program_get_name (program)) &&
          standing->literal <= kiln_program_get_literal (program))
        found = standing;
    }

  if (g_set_object (&self->active, found))
    {
      g_clear_object (&self->followed);
      note_new_errors (self);
      g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_ACTIVE]);
    }
}

static void
follow_scheduler (KilnOverview *self)
{
  GListModel *list = kiln_scheduler_get_results (self->scheduler);
  g_autoptr (GPtrArray) results = g_ptr_array_new_with_free_func (g_object_unref);
  const KilnJob *job = kiln_scheduler_get_job (self->scheduler);
  GPtrArray *faults = kiln_scheduler_get_faults (self->scheduler);

  if (self->active == NULL || !has_devices (self) || faults == NULL ||
      kiln_scheduler_is_busy (self->scheduler) || kiln_scheduler_is_outdated (self->scheduler) ||
      (self->followed == job->cooked && !self->active->is_stale &&
       self->active->stage == KILN_STAGE_DONE))
    return;

  for (guint i = 0; faults->len == 0 && i < g_list_model_get_n_items (list); i++)
    {
      g_ptr_array_add (results, g_list_model_get_item (list, i));
      if (kiln_result_get_build (results->pdata[i]) == NULL ||
          kiln_result_was_cancelled (results->pdata[i]))
        return;
    }

  g_set_object (&self->followed, job->cooked);
  kiln_program_standing_take_text (self->active, kiln_fingerprint_new (job->cooked, NULL),
                                   job->options);
  self->active->stage = KILN_STAGE_DONE;
  if (faults->len > 0)
    kiln_program_standing_judge (self->active, faults, KILN_PROGRAM_BROKEN);
  else
    kiln_checker_take_results (self->active, results);
}

/* Cooking */

static void
watch_files (KilnOverview *self)
{
  g_autoptr (GHashTable) set = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree gpointer *paths = NULL;
  guint n_paths;

  for (guint i = 0; i < self->standings->len; i++)
    {
      const KilnProgramStanding *standing = self->standings->pdata[i];

      kiln_fingerprint_gather_inputs (standing->text, (const char *const *) standing->sources, set);
    }

  paths = g_hash_table_get_keys_as_array (set, &n_paths);
  qsort (paths, n_paths, sizeof *paths, kiln_compare_strings);
  kiln_file_watch_set_paths (self->watch, (const char *const *) paths);
}

/* Takes @standings. */
static void
replace_standings (KilnOverview *self, GPtrArray *standings)
{
  g_autoptr (GPtrArray) old = self->standings;
  gboolean is_same = old->len == standings->len;

  for (guint i = 0; is_same && i < old->len; i++)
    is_same = old->pdata[i] == standings->pdata[i];

  self->standings = standings;
  if (!is_same)
    {
      note_new_errors (self);
      g_list_model_items_changed (G_LIST_MODEL (self), 0, old->len, standings->len);
    }
  find_active (self);
  watch_files (self);
}

static GHashTable *
index_standings (KilnOverview *self)
{
  GHashTable *by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->standings->len; i++)
    {
      KilnProgramStanding *standing = self->standings->pdata[i];

      g_hash_table_insert (by_key, kiln_overview_make_key (standing->program, standing->literal),
                           standing);
    }
  return by_key;
}

static void
on_cooked (GObject *source, GAsyncResult *result, gpointer user_data)
{
  GArray *cooks = kiln_overview_cook_finish (result);
  KilnOverview *self = user_data;
  g_autoptr (GHashTable) known = NULL;
  GPtrArray *standings;

  if (cooks == NULL)
    return;

  g_clear_object (&self->cooking);
  self->needs_cook = FALSE;
  known = index_standings (self);
  standings = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; cooks->len > 1 && i < cooks->len; i++)
    {
      KilnOverviewCook *cook = &g_array_index (cooks, KilnOverviewCook, i);
      KilnProgramStanding *standing = g_hash_table_lookup (known, cook->key);

      if (standing != NULL)
        g_object_ref (standing);
      else
        {
          standing = kiln_program_standing_new (kiln_scheduler_get_texts (self->scheduler));
          g_signal_connect_object (standing, "notify::n-errors", G_CALLBACK (note_new_errors), self,
                                   G_CONNECT_SWAPPED);
        }
      kiln_program_standing_describe (standing, cook->item);
      if (cook->text != NULL)
        kiln_program_standing_take_text (standing, g_steal_pointer (&cook->text),
                                         cook->item->options);
      g_ptr_array_add (standings, standing);
    }
  replace_standings (self, standings);
  advance (self);
}

static gboolean
is_due (gpointer key, gpointer standing, gpointer self)
{
  return KILN_PROGRAM_STANDING (standing)->is_stale && !is_left_to_scheduler (self, standing);
}

static void
cook (KilnOverview *self)
{
  g_autoptr (GHashTable) left_out = NULL;
  g_autoptr (KilnRoster) roster = NULL;

  g_clear_handle_id (&self->delay_source, g_source_remove);
  if (self->subject != NULL && self->needs_cook && self->cooking == NULL && !self->is_cancelled)
    {
      left_out = index_standings (self);
      g_hash_table_foreach_remove (left_out, is_due, self);
      roster = kiln_roster_new (kiln_scheduler_get_program (self->scheduler),
                                kiln_scheduler_get_texts (self->scheduler));
      kiln_overview_cook_async (roster, kiln_roster_cook_anew, left_out,
                                kiln_cancellable_renew (&self->cooking), on_cooked, self);
    }
  advance (self);
}

static void
on_delay_over (gpointer user_data)
{
  KilnOverview *self = user_data;

  self->delay_source = 0;

  /* The active program goes first, and its cook brings on the others. */
  if (!kiln_scheduler_is_waiting (self->scheduler) && !kiln_scheduler_is_cooking (self->scheduler))
    cook (self);
}

static KilnOpenProject *
get_scheduled_owner (KilnOverview *self)
{
  KilnProgram *program = kiln_scheduler_get_program (self->scheduler);

  return program != NULL ? kiln_program_get_owner (program) : NULL;
}

static void
advance (KilnOverview *self)
{
  g_autoptr (GPtrArray) others = g_ptr_array_new ();

  /* The scheduler ends its builds before it tells that it has left this project. */
  if (get_scheduled_owner (self) != self->owner)
    return;

  follow_scheduler (self);
  for (guint i = 0; i < self->standings->len; i++)
    if (!is_left_to_scheduler (self, self->standings->pdata[i]))
      g_ptr_array_add (others, self->standings->pdata[i]);

  /* Clang takes on the features of the first device, so it waits until that is known. */
  if (!self->paused && !self->is_cancelled &&
      (has_devices (self) || !kiln_device_selection_is_searching (self->devices)))
    kiln_checker_advance (self->checker, others);
  publish (self);
}

static void
on_idle (gpointer user_data)
{
  KilnOverview *self = user_data;

  self->idle_source = 0;
  advance (self);
}

/* The next checks wait until the window has been drawn. Started at once, quick ones would follow
 * each other without a gap, and freeze the window until the last program. */
static void
on_progressed (KilnOverview *self)
{
  if (self->idle_source == 0)
    self->idle_source = g_idle_add_once (on_idle, self);
  publish (self);
}

/* What may change a verdict */

typedef enum
{
  CAUSE_TYPING, /* The places in a check that is under way no longer hold. */
  CAUSE_OTHER,
} Cause;

static void
cook_soon (KilnOverview *self, Cause cause)
{
  self->needs_cook = TRUE;
  kiln_cancellable_clear (&self->cooking);
  g_clear_handle_id (&self->delay_source, g_source_remove);
  if (cause != CAUSE_TYPING || kiln_scheduler_builds_while_typing (self->scheduler))
    self->delay_source =
        g_timeout_add_once (cause == CAUSE_TYPING ? KILN_TYPING_DELAY_MS : 0, on_delay_over, self);
  publish (self);
}

/* A NULL @path reaches every program. */
static void
doubt (KilnOverview *self, const char *path, Cause cause)
{
  gboolean reaches_any = self->standings->len == 0;

  if (self->subject == NULL)
    return;

  for (guint i = 0; i < self->standings->len; i++)
    {
      KilnProgramStanding *standing = self->standings->pdata[i];

      if (path != NULL && !kiln_program_standing_is_reached (standing, path))
        continue;
      if (cause == CAUSE_TYPING)
        kiln_cancellable_clear (&standing->working);
      kiln_program_standing_set_stale (standing, TRUE);
      reaches_any = TRUE;
    }
  if (!reaches_any)
    return;

  self->is_cancelled = FALSE;
  cook_soon (self, cause);
}

static void
on_text_edited (KilnOverview *self, const char *path)
{
  doubt (self, path, CAUSE_TYPING);
}

static void
on_options_edited (KilnOverview *self)
{
  doubt (self, NULL, CAUSE_TYPING);
}

static void
on_file_changed (KilnOverview *self, const char *path)
{
  doubt (self, path, CAUSE_OTHER);
}

static void
doubt_all (KilnOverview *self)
{
  doubt (self, NULL, CAUSE_OTHER);
}

static const char *
find_subject (KilnProgram *program)
{
  KilnProject *project = program != NULL ? kiln_program_get_project (program) : NULL;

  if (program == NULL || ((project == NULL || kiln_project_get_recipes (project)->len == 1) &&
                          !kiln_path_is_host (kiln_program_get_entry (program))))
    return NULL;
  return project != NULL ? kiln_project_get_path (project) : kiln_program_get_entry (program);
}

static void
on_program_switched (KilnOverview *self)
{
  KilnProgram *program = kiln_scheduler_get_program (self->scheduler);

  if (g_strcmp0 (self->subject, find_subject (program)) != 0)
    {
      kiln_take_string (&self->subject, g_strdup (find_subject (program)));
      kiln_cancellable_clear (&self->cooking);
      replace_standings (self, g_ptr_array_new_with_free_func (g_object_unref));
    }

  find_active (self);
  doubt_all (self);
  publish (self);
}

static void
on_devices_changed (KilnOverview *self)
{
  doubt_all (self);
  for (guint i = 0; i < self->standings->len; i++)
    {
      KILN_PROGRAM_STANDING (self->standings->pdata[i])->overruled = KILN_PROGRAM_PENDING;
      kiln_program_standing_check_again (self->standings->pdata[i]);
    }
  advance (self);
}

/* Going from one program of a project to another changes none of the rest. */
static void
on_program_changed (KilnOverview *self)
{
  KilnProgram *program = kiln_scheduler_get_program (self->scheduler);

  if (g_set_object (&self->owner, get_scheduled_owner (self)) || self->active == NULL ||
      g_strcmp0 (self->subject, find_subject (program)) != 0)
    {
      on_program_switched (self);
      return;
    }

  kiln_program_standing_set_stale (self->active, TRUE);
  find_active (self);
  if (self->active != NULL)
    kiln_program_standing_set_stale (self->active, TRUE);
  cook_soon (self, CAUSE_OTHER);
}

/* A change of program ends the old one's cook too, but the new one's is then under way. */
static void
on_scheduler_cooked (KilnOverview *self)
{
  if (!kiln_scheduler_is_cooking (self->scheduler))
    cook (self);
}

static GType
get_item_type (GListModel *model)
{
  return KILN_TYPE_PROGRAM_STANDING;
}

static guint
get_n_items (GListModel *model)
{
  return KILN_OVERVIEW (model)->standings->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  GPtrArray *standings = KILN_OVERVIEW (model)->standings;

  return position < standings->len ? g_object_ref (standings->pdata[position]) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void
kiln_overview_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KilnOverview *self = KILN_OVERVIEW (object);

  if (id == PROP_ACTIVE)
    g_value_set_object (value, self->active);
  else if (id == PROP_N_BROKEN || id == PROP_N_UNBUILT)
    g_value_set_uint (value, id == PROP_N_BROKEN ? self->n_broken : self->n_unbuilt);
  else
    g_value_set_boolean (value, id == PROP_BUSY ? self->busy : self->paused);
}

static void
kiln_overview_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  KilnOverview *self = KILN_OVERVIEW (object);

  self->paused = g_value_get_boolean (value);
  if (self->paused)
    kiln_checker_stop (self->checker);
  advance (self);
}

static void
kiln_overview_finalize (GObject *object)
{
  KilnOverview *self = KILN_OVERVIEW (object);

  kiln_cancellable_clear (&self->cooking);
  g_clear_handle_id (&self->delay_source, g_source_remove);
  g_clear_handle_id (&self->idle_source, g_source_remove);
  g_clear_object (&self->followed);
  g_clear_object (&self->active);
  g_ptr_array_unref (self->standings);
  g_clear_object (&self->owner);
  g_free (self->subject);
  g_object_unref (self->program_signals);
  g_object_unref (self->watch);
  g_object_unref (self->checker);
  g_object_unref (self->devices);
  g_object_unref (self->scheduler);

  G_OBJECT_CLASS (kiln_overview_parent_class)->finalize (object);
}

static void
kiln_overview_class_init (KilnOverviewClass *klass)
{
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = kiln_overview_get_property;
  object_class->set_property = kiln_overview_set_property;
  object_class->finalize = kiln_overview_finalize;

  properties[PROP_ACTIVE] =
      g_param_spec_object ("active", NULL, NULL, KILN_TYPE_PROGRAM_STANDING, flags);
  properties[PROP_N_BROKEN] = g_param_spec_uint ("n-broken", NULL, NULL, 0, G_MAXUINT, 0, flags);
  properties[PROP_N_UNBUILT] = g_param_spec_uint ("n-unbuilt", NULL, NULL, 0, G_MAXUINT, 0, flags);
  properties[PROP_BUSY] = g_param_spec_boolean ("busy", NULL, NULL, FALSE, flags);
  properties[PROP_PAUSED] =
      g_param_spec_boolean ("paused", NULL, NULL, FALSE, flags | G_PARAM_WRITABLE);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  errors_changed_signal = g_signal_new ("errors-changed", G_TYPE_FROM_CLASS (klass),
                                        G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_overview_init (KilnOverview *self)
{
  self->standings = g_ptr_array_new_with_free_func (g_object_unref);
  self->watch = kiln_file_watch_new ();
  self->program_signals = g_signal_group_new (KILN_TYPE_PROGRAM);
  g_signal_group_connect_object (self->program_signals, "options-edited",
                                 G_CALLBACK (on_options_edited), self, G_CONNECT_SWAPPED);
  g_signal_group_connect_object (self->program_signals, "switched",
                                 G_CALLBACK (on_program_switched), self, G_CONNECT_SWAPPED);
}

static void
follow (KilnOverview *self, gpointer object, const char *signal, GCallback handler)
{
  g_signal_connect_object (object, signal, handler, self, G_CONNECT_SWAPPED);
}

KilnOverview *
kiln_overview_new (KilnScheduler *scheduler, KilnDeviceSelection *devices)
{
  KilnOverview *self = g_object_new (KILN_TYPE_OVERVIEW, NULL);
  KilnUnsavedTexts *texts = kiln_scheduler_get_texts (scheduler);

  self->scheduler = g_object_ref (scheduler);
  self->devices = g_object_ref (devices);
  self->checker = kiln_checker_new (scheduler, devices);
  g_object_bind_property (scheduler, "program", self->program_signals, "target",
                          G_BINDING_SYNC_CREATE);

  follow (self, scheduler, "notify::program", G_CALLBACK (on_program_changed));
  follow (self, scheduler, "cooked", G_CALLBACK (on_scheduler_cooked));
  follow (self, scheduler, "notify::busy", G_CALLBACK (advance));
  follow (self, scheduler, "notify::waiting", G_CALLBACK (advance));
  follow (self, self->checker, "progressed", G_CALLBACK (on_progressed));
  follow (self, devices, "notify::devices", G_CALLBACK (on_devices_changed));
  follow (self, devices, "notify::searching", G_CALLBACK (advance));
  follow (self, texts, "edited", G_CALLBACK (on_text_edited));
  follow (self, texts, "dropped", G_CALLBACK (on_file_changed));
  follow (self, texts, "moved", G_CALLBACK (doubt_all));
  follow (self, self->watch, "changed", G_CALLBACK (on_file_changed));
  return self;
}

KilnProgramStanding *
kiln_overview_get_active (KilnOverview *self)
{
  return self->active;
}

guint
kiln_overview_count_broken (KilnOverview *self)
{
  return self->n_broken;
}

guint
kiln_overview_count_unbuilt (KilnOverview *self)
{
  return self->n_unbuilt;
}

gboolean
kiln_overview_is_busy (KilnOverview *self)
{
  return self->busy;
}

const char *
kiln_overview_find_includer (KilnOverview *self, const char *path)
{
  for (guint i = 0; i < self->standings->len; i++)
    {
      const KilnProgramStanding *standing = self->standings->pdata[i];

      if (kiln_fingerprint_has_path (standing->text, path))
        return standing->program;
    }
  return NULL;
}

void
kiln_overview_cancel (KilnOverview *self)
{
  self->is_cancelled = TRUE;
  kiln_cancellable_clear (&self->cooking);
  g_clear_handle_id (&self->delay_source, g_source_remove);
  kiln_checker_stop (self->checker);
  publish (self);
}

void
kiln_overview_resume (KilnOverview *self)
{
  if (!self->is_cancelled)
    return;

  self->is_cancelled = FALSE;
  cook (self);
}
