/* This file declares the programs, kernels and memories of a host program. */

#include "config.h"

#include "core/export/kiln-host-program.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/export/kiln-host-program-private.h"
#include "core/options/kiln-objects.h"

const KilnScriptLanguage *const kiln_script_languages[] = { &kiln_script_c, &kiln_script_python,
                                                            NULL };

const KilnScriptLanguage *
kiln_script_language_find (const char *id)
{
  const KilnScriptLanguage *const *language = kiln_script_languages;

  while (*language != NULL && g_ascii_strcasecmp ((*language)->id, id) != 0)
    language++;
  return *language;
}

static gconstpointer
recall (const KilnHostWalk *self, const char *key)
{
  return g_hash_table_lookup (self->declared, key);
}

static void
remember (const KilnHostWalk *self, const char *key, gconstpointer variable)
{
  g_hash_table_insert (self->declared, (gpointer) key, (gpointer) variable);
}

static const char *
name_for_pass (const KilnHostPass *self, const char *stem, const char *kind)
{
  KilnScript *script = self->walk->script;

  return kiln_script_name (
      script, NULL,
      kiln_script_format (script, "%s%s%s", self->is_reference ? "reference_" : "", stem, kind));
}

static const char *
get_program (const KilnHostPass *self, guint step)
{
  const KilnHostWalk *walk = self->walk;
  const KilnHostSource *source =
      self->is_reference ? walk->program->reference_source : walk->program->sources[step];
  const char *key = kiln_script_format (walk->script, "program %p", (gconstpointer) source);
  const char *name = recall (walk, key);
  g_auto (GStrv) parts = NULL;

  if (name != NULL)
    return name;

  remember (walk, key, name = name_for_pass (self, "", "program"));
  parts = kiln_spelt_options_split (source->options);
  kiln_script_use (kiln_script_in (walk->script, KILN_SECTION_PROGRAMS),
                   parts != NULL ? "link" : "build");
  if (parts != NULL)
    walk->writer->link (walk->script, name, source->file, parts);
  else
    walk->writer->build (walk->script, name, source->file, source->options);
  return name;
}

const char *
kiln_host_pass_get_kernel (const KilnHostPass *self, guint step)
{
  const KilnHostWalk *walk = self->walk;
  const KilnSignature *signature = self->plan->steps[step].kernel.signature;
  const char *program = get_program (self, step);
  const char *key = kiln_script_format (walk->script, "kernel %s %s", program, signature->name);
  const char *name = recall (walk, key);

  if (name != NULL)
    return name;

  remember (walk, key, name = name_for_pass (self, signature->name, "_kernel"));
  g_ptr_array_add (walk->kernels, (gpointer) name);
  walk->writer->create_kernel (kiln_script_in (walk->script, KILN_SECTION_PROGRAMS), name, program,
                               signature->symbol);
  return name;
}

/* Memories */

static void
choose_format (KilnScriptMemory *image, const KilnMemory *memory)
{
  static const char *const types[KILN_N_SCALARS][2] = {
    [KILN_SCALAR_CHAR] = { "CL_SIGNED_INT8", "CL_SNORM_INT8" },
    [KILN_SCALAR_UCHAR] = { "CL_UNSIGNED_INT8", "CL_UNORM_INT8" },
    [KILN_SCALAR_SHORT] = { "CL_SIGNED_INT16", "CL_SNORM_INT16" },
    [KILN_SCALAR_USHORT] = { "CL_UNSIGNED_INT16", "CL_UNORM_INT16" },
    [KILN_SCALAR_INT] = { "CL_SIGNED_INT32", "CL_SIGNED_INT32" },
    [KILN_SCALAR_UINT] = { "CL_UNSIGNED_INT32", "CL_UNSIGNED_INT32" },
    [KILN_SCALAR_HALF] = { "CL_HALF_FLOAT", "CL_HALF_FLOAT" },
    [KILN_SCALAR_FLOAT] = { "CL_FLOAT", "CL_FLOAT" },
  };
  KilnElementType type = memory->value.array->type;

  image->order = type.width == 1 ? "CL_R" : type.width == 2 ? "CL_RG" : "CL_RGBA";
  image->channel_type = types[type.scalar][memory->is_normalized];
  if (memory->order != NULL)
    image->order = memory->order->constant;
  if (memory->order != NULL && memory->order->channel_type != NULL)
    image->channel_type = memory->order->channel_type;
}

/* Variables that are swapped must be of one type. */
static KilnScriptMemoryKind
choose_kind (const KilnHostWalk *self, guint index)
{
  const KilnPlan *plan = self->program->plan;
  gboolean is_svm = kiln_plan_get_memory (plan, index)->is_svm;
  gboolean is_swapped = FALSE, swaps_svm = FALSE;

  if (kiln_plan_get_memory (plan, index)->parameter->kind == KILN_PARAMETER_IMAGE)
    return KILN_SCRIPT_IMAGE;

  for (guint i = 0; i < plan->schedule.n_swaps; i++)
    {
      is_swapped |= plan->schedule.swaps[i] == index;
      swaps_svm |= kiln_plan_get_memory (plan, plan->schedule.swaps[i])->is_svm;
    }
  return (is_svm || (is_swapped && swaps_svm)) && !self->program->lacks_svm ? KILN_SCRIPT_SVM
                                                                            : KILN_SCRIPT_BUFFER;
}

static const KilnScriptMemory *
create_memory (const KilnHostPass *self, guint index, KilnScriptSlice content)
{
  static const char *const suffixes[] = { "_buffer", "_svm", "_image" };
  const KilnHostWalk *walk = self->walk;
  const KilnMemory *memory = kiln_plan_get_memory (self->plan, index);
  KilnScriptMemory *variable = kiln_script_keep (walk->script, g_new (KilnScriptMemory, 1));
  KilnScriptMemoryKind kind = choose_kind (walk, index);

  *variable = (KilnScriptMemory){
    name_for_pass (self, memory->name, suffixes[kind]),
    kind,
    content,
    memory->parameter->image_kind,
    memory->value.shape,
    .is_written = (walk->uses[index] & KILN_MEMORY_IS_WRITTEN) != 0,
  };
  if (kind == KILN_SCRIPT_IMAGE)
    choose_format (variable, memory);
  if (kind == KILN_SCRIPT_SVM)
    {
      kiln_script_use (walk->script, "svm");
      g_ptr_array_add (walk->shared, (gpointer) variable->name);
    }
  walk->writer->create_memory (kiln_script_in (walk->script, KILN_SECTION_MEMORIES), variable);
  return variable;
}

static const KilnScriptArray *
declare_contents (const KilnHostPass *self, const guint *indices, guint count)
{
  KilnScript *script = kiln_script_in (self->walk->script, KILN_SECTION_INPUTS);
  const KilnMemory *first = kiln_plan_get_memory (self->plan, indices[0]);
  gsize size = first->value.size;
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (KilnArray) table = NULL;
  guint8 *data;

  if (count == 1)
    return kiln_script_declare (script, first->name, &first->value, FALSE);

  data = g_malloc_n (count, size);
  for (guint i = 0; i < count; i++)
    {
      const KilnValue *value = &kiln_plan_get_memory (self->plan, indices[i])->value;

      if (value->generator.kind != KILN_GENERATOR_NONE)
        kiln_generator_make (&value->generator, 0, data + i * size, size);
      else
        memcpy (data + i * size, g_bytes_get_data (value->array->bytes, NULL), size);
    }
  bytes = g_bytes_new_take (data, count * size);
  table = kiln_array_new_like (first->value.array, bytes);
  return kiln_script_declare_array (script, kiln_script_format (script, "%s_by_round", first->name),
                                    table);
}

const KilnScriptMemory *
kiln_host_pass_get_changing_memory (const KilnHostPass *self, const guint *indices, guint count)
{
  const KilnHostWalk *walk = self->walk;
  const KilnMemory *first = kiln_plan_get_memory (self->plan, indices[0]);
  const char *key = kiln_script_format (walk->script, "memory %u", indices[0]);
  const KilnScriptMemory *memory = recall (walk, key);

  /* The other pass has made it already, and serves unless a kernel or a swap changes it. */
  if (memory != NULL &&
      (memory->is_written || (first->is_named && self->plan->schedule.n_swaps > 0)))
    memory = create_memory (self, indices[0], memory->content);
  else if (memory == NULL)
    {
      const KilnScriptArray *array = declare_contents (self, indices, count);

      memory = create_memory (self, indices[0],
                              (KilnScriptSlice){ array, array->length / count, count > 1 });
      remember (walk, key, memory);
    }

  for (guint i = 0; i < count; i++)
    self->memories[indices[i]] = memory;
  return memory;
}

const KilnScriptMemory *
kiln_host_pass_get_memory (const KilnHostPass *self, guint index)
{
  return self->memories[index] != NULL ? self->memories[index]
                                       : kiln_host_pass_get_changing_memory (self, &index, 1);
}

/* The whole program */

/* A later launch may follow a pointer that an earlier one has stored. */
static void
announce_svm (const KilnHostWalk *self)
{
  const KilnSchedule *schedule = &self->program->plan->schedule;
  g_autofree char *pointers = NULL;

  if (self->shared->len == 0 || schedule->n_steps == 1 || self->writer->announce_svm == NULL)
    return;

  pointers = g_strjoinv (", ", (char **) self->shared->pdata);
  for (guint i = 0; i < self->kernels->len; i++)
    self->writer->announce_svm (kiln_script_in (self->script, KILN_SECTION_MEMORIES),
                                self->kernels->pdata[i], pointers, self->shared->len);
}

/* The lines are written in a section that is still empty, and then move to their field. */
static void
set_environment (const KilnHostWalk *self)
{
  KilnScript *script = kiln_script_in (self->script, KILN_SECTION_TYPES);
  GString *lines = script->sections[KILN_SECTION_TYPES];

  for (const char *const *item = self->program->environment; item != NULL && *item != NULL; item++)
    {
      g_autofree char *variable = g_strndup (*item, strcspn (*item, "="));

      self->writer->set_variable (script, variable, *item + strlen (variable) + 1, FALSE);
    }
  if (self->program->library != NULL)
    self->writer->set_variable (script, "OCL_ICD_VENDORS", self->program->library, TRUE);

  if (lines->len > 0)
    kiln_script_use (script, "environment");
  kiln_script_set_field (script, "ENVIRONMENT", kiln_script_format (script, "%s", lines->str));
  g_string_truncate (lines, 0);
}

static KilnHostPass
start_pass (KilnHostWalk *self, const KilnPlan *plan, KilnScriptSection section)
{
  return (KilnHostPass){
    self,
    plan,
    section == KILN_SECTION_REFERENCE,
    section,
    kiln_script_keep (self->script, g_new0 (const KilnScriptMemory *, plan->memories->len + 1)),
  };
}

static gboolean
walk_plans (KilnHostWalk *self, GError **error)
{
  const KilnHostProgram *program = self->program;
  const KilnHostPass own = start_pass (self, program->plan, KILN_SECTION_LAUNCHES);
  KilnHostPass reference;

  self->uses = kiln_script_keep (self->script, kiln_plan_list_uses (program->plan));
  if (program->reference != NULL)
    {
      self->reference_uses =
          kiln_script_keep (self->script, kiln_plan_list_uses (program->reference));
      for (guint i = 0; i < program->plan->memories->len; i++)
        self->uses[i] |= self->reference_uses[i];
    }

  set_environment (self);
  kiln_host_pass_launch_all (&own);
  if (program->reference == NULL)
    return kiln_host_pass_check (&own, NULL, error);

  reference = start_pass (self, program->reference, KILN_SECTION_REFERENCE);
  kiln_host_pass_launch_all (&reference);
  return kiln_host_pass_check (&own, &reference, error);
}

static const char *
describe_run (KilnScript *script, const KilnPlan *plan)
{
  if (plan->schedule.n_steps > 1)
    return kiln_script_format (script, "a sequence of %u OpenCL kernels", plan->schedule.n_steps);
  return kiln_script_format (script, "the OpenCL kernel %s",
                             kiln_script_plain (script, plan->steps[0].kernel.signature->name));
}

gboolean
kiln_host_program_write (const KilnHostProgram *self,
                         const KilnScriptLanguage *language,
                         KilnBundle *bundle,
                         GError **error)
{
  g_autoptr (KilnScript) script = kiln_script_new (language->writer, bundle);
  g_autoptr (GHashTable) declared = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) kernels = g_ptr_array_new ();
  g_autoptr (GPtrArray) shared = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  KilnHostWalk walk = { self, script, language->writer, .declared = declared, kernels, shared };

  if (!walk_plans (&walk, error))
    return FALSE;

  announce_svm (&walk);
  kiln_script_set_field (script, "RUN", describe_run (script, self->plan));
  kiln_script_set_field (script, "COMMAND", language->command);
  kiln_script_set_field (script, "PLATFORM", kiln_script_quote (script, self->platform));
  kiln_script_set_field (script, "OVERSHOOT",
                         kiln_script_spell_double (script, KILN_PICTURE_OVERSHOOT));
  language->writer->finish (script);
  kiln_bundle_add (bundle, "main", language->extension, _ ("Repeats the run without Kiln"),
                   kiln_script_finish (script));
  kiln_bundle_promote (bundle);
  return TRUE;
}
