#include "workbench/assembly/kiln-asm-watch.h"

#include "core/kiln-memory.h"
#include "core/source/kiln-text.h"
#include "workbench/files/kiln-cancellable.h"

/* Of the many offline devices, this one is offered first. */
#define USUAL_OFFLINE_DEVICE "offline:gfx1030"

struct _KilnAsmWatch
{
  GObject parent_instance;

  KilnScheduler *scheduler;
  KilnDeviceSelection *devices;
  KilnAsmSide *sides[2];
  gboolean is_aimed[2]; /* The user has chosen the side's target. */
  GArray *targets;

  gboolean wanted;
  gboolean comparing;
  char *kernel;

  KilnAsmTable *table;
  GCancellable *laying_out;
  gboolean was_busy;
  gboolean was_stale;
};

typedef struct
{
  KilnAssembly *sides[2];
  char *kernel;
} Layout;

G_DEFINE_FINAL_TYPE (KilnAsmWatch, kiln_asm_watch, G_TYPE_OBJECT)

enum
{
  PROP_WANTED = 1,
  PROP_COMPARING,
  PROP_TARGETS,
  PROP_KERNEL,
  PROP_TABLE,
  PROP_BUSY,
  PROP_STALE,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

static void
notify (KilnAsmWatch *self, guint id)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
}

static void
notify_states (KilnAsmWatch *self)
{
  if (self->was_busy != kiln_asm_watch_is_busy (self))
    {
      self->was_busy = !self->was_busy;
      notify (self, PROP_BUSY);
    }
  if (self->was_stale != kiln_asm_watch_is_stale (self))
    {
      self->was_stale = !self->was_stale;
      notify (self, PROP_STALE);
    }
}

static const KilnAsmResult *
get_result (KilnAsmWatch *self, guint side)
{
  return side == 0 || self->comparing ? kiln_asm_side_get_result (self->sides[side]) : NULL;
}

/* The table */

static void
free_layout (gpointer data)
{
  Layout *layout = data;

  g_clear_pointer (&layout->sides[0], kiln_assembly_unref);
  g_clear_pointer (&layout->sides[1], kiln_assembly_unref);
  g_free (layout->kernel);
  g_free (layout);
}

static void
lay_out_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Layout *layout = data;

  g_task_return_pointer (task,
                         kiln_asm_table_new (layout->sides[0], layout->sides[1], layout->kernel),
                         (GDestroyNotify) kiln_asm_table_unref);
}

static void
on_laid_out (GObject *source, GAsyncResult *result, gpointer user_data)
{
  KilnAsmTable *table = g_task_propagate_pointer (G_TASK (result), NULL);
  KilnAsmWatch *self = user_data;

  /* The watch may be gone. */
  if (table == NULL)
    return;

  g_clear_object (&self->laying_out);
  kiln_asm_table_unref (self->table);
  self->table = table;
  notify (self, PROP_TABLE);
  notify_states (self);
}

static void
lay_out (KilnAsmWatch *self)
{
  g_autoptr (GTask) task =
      g_task_new (NULL, kiln_cancellable_renew (&self->laying_out), on_laid_out, self);
  Layout *layout = g_new0 (Layout, 1);

  for (guint side = 0; side < 2; side++)
    if (get_result (self, side) != NULL)
      layout->sides[side] = kiln_assembly_ref (get_result (self, side)->assembly);
  layout->kernel = g_strdup (kiln_asm_watch_get_kernel (self));
  g_task_set_task_data (task, layout, free_layout);
  g_task_run_in_thread (task, lay_out_in_thread);
  notify_states (self);
}

/* The targets */

static void
clear_target (gpointer target)
{
  g_object_unref (((KilnAsmTarget *) target)->device);
}

static void
add_targets (GArray *targets, KilnDeviceList *list)
{
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (list)); i++)
    {
      g_autoptr (KilnDevice) device = g_list_model_get_item (G_LIST_MODEL (list), i);

      for (KilnAsmSyntax syntax = 0; syntax < KILN_N_SYNTAXES; syntax++)
        if (kiln_device_gives_syntax (device, syntax))
          g_array_append_vals (targets, &(KilnAsmTarget){ g_object_ref (device), syntax }, 1);
    }
}

static int
rank (KilnAsmWatch *self, KilnDevice *device)
{
  if (kiln_device_selection_has (self->devices, device))
    return kiln_device_can (device, KILN_CAN_RUN) ? 3 : 4;
  if (g_str_equal (kiln_device_get_id (device), USUAL_OFFLINE_DEVICE))
    return 2;
  return kiln_device_can (device, KILN_CAN_RUN);
}

/* Returns the likeliest target on a device other than @taken. It has no device if there is none. */
static KilnAsmTarget
propose_target (KilnAsmWatch *self, KilnDevice *taken)
{
  KilnAsmTarget best = { NULL };

  for (guint i = 0; i < self->targets->len; i++)
    {
      const KilnAsmTarget *target = &g_array_index (self->targets, KilnAsmTarget, i);

      if (target->device != taken &&
          (best.device == NULL || rank (self, target->device) > rank (self, best.device)))
        best = *target;
    }
  return best;
}

static gboolean
is_offered (KilnAsmWatch *self, KilnDevice *device)
{
  for (guint i = 0; i < self->targets->len; i++)
    if (g_array_index (self->targets, KilnAsmTarget, i).device == device)
      return TRUE;
  return FALSE;
}

/* The second side is likeliest to be another profile, or else another device. */
static void
aim_sides (KilnAsmWatch *self)
{
  KilnProgram *program = kiln_scheduler_get_program (self->scheduler);
  g_auto (GStrv) profiles = kiln_asm_watch_dup_profiles (self);
  const char *profile = kiln_asm_side_get_profile (self->sides[1]);
  KilnAsmTarget targets[2];

  for (guint side = 0; side < 2; side++)
    {
      targets[side] = *kiln_asm_side_get_target (self->sides[side]);
      self->is_aimed[side] &= is_offered (self, targets[side].device);
    }
  if (!self->is_aimed[0])
    targets[0] = propose_target (self, NULL);

  if (!self->is_aimed[1] && g_strv_length (profiles) > 1)
    {
      targets[1] = targets[0];
      profile = profiles[g_strcmp0 (profiles[0], kiln_program_get_profile (program)) == 0];
    }
  else if (!self->is_aimed[1])
    targets[1] = propose_target (self, targets[0].device);
  if (profile != NULL && !g_strv_contains ((const char *const *) profiles, profile))
    profile = NULL;

  kiln_asm_side_aim (self->sides[0], &targets[0], NULL);
  kiln_asm_side_aim (self->sides[1], &targets[1], profile);
  notify (self, PROP_TARGETS);
}

static void
update_targets (KilnAsmWatch *self)
{
  KilnDeviceList *available = kiln_device_selection_get_available (self->devices);

  g_array_set_size (self->targets, 0);
  add_targets (self->targets, available);
  add_targets (self->targets, kiln_device_list_get_offline (available));
  aim_sides (self);
  notify_states (self);
}

static void
update_wants (KilnAsmWatch *self)
{
  if (self->wanted)
    kiln_device_selection_search_offline (self->devices);
  kiln_asm_side_set_wanted (self->sides[0], self->wanted);
  kiln_asm_side_set_wanted (self->sides[1], self->wanted && self->comparing);
  notify_states (self);
}

static void
kiln_asm_watch_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KilnAsmWatch *self = KILN_ASM_WATCH (object);

  if (id == PROP_TARGETS || id == PROP_TABLE)
    g_value_set_pointer (value, id == PROP_TABLE ? (gpointer) self->table : self->targets);
  else if (id == PROP_KERNEL)
    g_value_set_string (value, kiln_asm_watch_get_kernel (self));
  else if (id == PROP_BUSY || id == PROP_STALE)
    g_value_set_boolean (value, id == PROP_BUSY ? kiln_asm_watch_is_busy (self)
                                                : kiln_asm_watch_is_stale (self));
  else
    g_value_set_boolean (value, id == PROP_WANTED ? self->wanted : self->comparing);
}

static void
kiln_asm_watch_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  KilnAsmWatch *self = KILN_ASM_WATCH (object);
  gboolean *flag = id == PROP_WANTED ? &self->wanted : &self->comparing;

  if (*flag == g_value_get_boolean (value))
    return;

  *flag = g_value_get_boolean (value);
  update_wants (self);
  if (id == PROP_COMPARING)
    lay_out (self);
  notify (self, id);
}

static void
kiln_asm_watch_finalize (GObject *object)
{
  KilnAsmWatch *self = KILN_ASM_WATCH (object);

  kiln_cancellable_clear (&self->laying_out);
  g_object_unref (self->sides[0]);
  g_object_unref (self->sides[1]);
  g_array_unref (self->targets);
  g_free (self->kernel);
  kiln_asm_table_unref (self->table);
  g_object_unref (self->devices);
  g_object_unref (self->scheduler);

  G_OBJECT_CLASS (kiln_asm_watch_parent_class)->finalize (object);
}

static void
kiln_asm_watch_class_init (KilnAsmWatchClass *klass)
{
  GParamFlags readable = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  GParamFlags writable = readable | G_PARAM_WRITABLE | G_PARAM_EXPLICIT_NOTIFY;

  G_OBJECT_CLASS (klass)->finalize = kiln_asm_watch_finalize;
  G_OBJECT_CLASS (klass)->get_property = kiln_asm_watch_get_property;
  G_OBJECT_CLASS (klass)->set_property = kiln_asm_watch_set_property;

  properties[PROP_WANTED] = g_param_spec_boolean ("wanted", NULL, NULL, FALSE, writable);
  properties[PROP_COMPARING] = g_param_spec_boolean ("comparing", NULL, NULL, FALSE, writable);
  properties[PROP_TARGETS] = g_param_spec_pointer ("targets", NULL, NULL, readable);
  properties[PROP_KERNEL] = g_param_spec_string ("kernel", NULL, NULL, NULL, readable);
  properties[PROP_TABLE] = g_param_spec_pointer ("table", NULL, NULL, readable);
  properties[PROP_BUSY] = g_param_spec_boolean ("busy", NULL, NULL, FALSE, readable);
  properties[PROP_STALE] = g_param_spec_boolean ("stale", NULL, NULL, FALSE, readable);
  g_object_class_install_properties (G_OBJECT_CLASS (klass), N_PROPS, properties);
}

static void
kiln_asm_watch_init (KilnAsmWatch *self)
{
  self->targets = g_array_new (FALSE, FALSE, sizeof (KilnAsmTarget));
  g_array_set_clear_func (self->targets, clear_target);
  self->table = kiln_asm_table_new (NULL, NULL, NULL);
}

static void
follow (KilnAsmWatch *self, gpointer source, const char *signal, void (*handler) (KilnAsmWatch *))
{
  g_signal_connect_object (source, signal, G_CALLBACK (handler), self, G_CONNECT_SWAPPED);
}

KilnAsmWatch *
kiln_asm_watch_new (KilnScheduler *scheduler, KilnDeviceSelection *devices)
{
  KilnAsmWatch *self = g_object_new (KILN_TYPE_ASM_WATCH, NULL);

  self->scheduler = g_object_ref (scheduler);
  self->devices = g_object_ref (devices);
  self->sides[0] = kiln_asm_side_new (scheduler, KILN_BUILD_FLAGS_ASSEMBLY);
  self->sides[1] = kiln_asm_side_new (scheduler, KILN_BUILD_FLAGS_RIVAL_ASSEMBLY);
  for (guint side = 0; side < 2; side++)
    {
      follow (self, self->sides[side], "notify::result", lay_out);
      follow (self, self->sides[side], "notify", notify_states);
    }

  follow (self, scheduler, "notify", notify_states);
  follow (self, scheduler, "cooked", aim_sides);
  follow (self, devices, "changed", update_targets);
  update_targets (self);
  return self;
}

KilnAsmSide *
kiln_asm_watch_get_side (KilnAsmWatch *self, guint side)
{
  g_return_val_if_fail (side < 2, NULL);

  return self->sides[side];
}

gboolean
kiln_asm_watch_is_comparing (KilnAsmWatch *self)
{
  return self->comparing;
}

const GArray *
kiln_asm_watch_get_targets (KilnAsmWatch *self)
{
  return self->targets;
}

void
kiln_asm_watch_aim (KilnAsmWatch *self,
                    guint side,
                    const KilnAsmTarget *target,
                    const char *profile)
{
  g_return_if_fail (side < 2);

  /* A choice for one side must not move the other while that is on show. */
  self->is_aimed[side] = TRUE;
  self->is_aimed[1] |= self->comparing;
  kiln_asm_side_aim (self->sides[side], target, profile);
  aim_sides (self);
}

GStrv
kiln_asm_watch_dup_profiles (KilnAsmWatch *self)
{
  KilnProgram *program = kiln_scheduler_get_program (self->scheduler);
  KilnProject *project = program != NULL ? kiln_program_get_project (program) : NULL;

  return project != NULL ? kiln_project_dup_profiles (project) : g_new0 (char *, 1);
}

GStrv
kiln_asm_watch_dup_kernels (KilnAsmWatch *self)
{
  GPtrArray *names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint side = 0; side < 2; side++)
    for (guint i = 0; get_result (self, side) != NULL && i < get_result (self, side)->kernels->len;
         i++)
      {
        const KilnKernel *kernel = get_result (self, side)->kernels->pdata[i];

        if (!g_ptr_array_find_with_equal_func (names, kernel->name, g_str_equal, NULL))
          g_ptr_array_add (names, g_strdup (kernel->name));
      }
  g_ptr_array_sort (names, kiln_compare_strings);
  return (GStrv) g_ptr_array_free (names, FALSE);
}

const char *
kiln_asm_watch_get_kernel (KilnAsmWatch *self)
{
  for (guint side = 0; self->kernel != NULL && side < 2; side++)
    if (get_result (self, side) != NULL &&
        kiln_asm_result_find_kernel (get_result (self, side), self->kernel) != NULL)
      return self->kernel;
  return NULL;
}

void
kiln_asm_watch_set_kernel (KilnAsmWatch *self, const char *kernel)
{
  if (g_strcmp0 (self->kernel, kernel) == 0)
    return;

  kiln_take_string (&self->kernel, g_strdup (kernel));
  lay_out (self);
  notify (self, PROP_KERNEL);
}

KilnAsmTable *
kiln_asm_watch_get_table (KilnAsmWatch *self)
{
  return self->table;
}

gboolean
kiln_asm_watch_is_busy (KilnAsmWatch *self)
{
  return self->laying_out != NULL || kiln_asm_side_is_busy (self->sides[0]) ||
         kiln_asm_side_is_busy (self->sides[1]) ||
         (self->targets->len == 0 && kiln_device_selection_is_searching_offline (self->devices));
}

gboolean
kiln_asm_watch_is_stale (KilnAsmWatch *self)
{
  return self->laying_out != NULL || kiln_asm_side_is_stale (self->sides[0]) ||
         (self->comparing && kiln_asm_side_is_stale (self->sides[1]));
}
