#include "config.h"

#include "engine/asm/kiln-assembler.h"

#include <glib/gi18n.h>

#include "engine/build/kiln-build-private.h"
#include "engine/build/kiln-job.h"
#include "engine/devices/kiln-device-private.h"
#include "engine/kiln-engine-private.h"
#include "engine/processes/kiln-task.h"

/* An offline compiler always writes line tables, and needs no row. */
static const struct
{
  const char *options; /* These make the driver keep the lines, and tell its figures. */
  const char *suffix;
  const char *advice; /* This is for when the tool that reads the binary is not installed. */
} needs[KILN_N_SYNTAXES] = {
  [KILN_SYNTAX_PTX] = { "-nv-line-info -cl-nv-verbose", "PTX" },
  [KILN_SYNTAX_SASS] = { "-nv-line-info -cl-nv-verbose", "SASS",
                         N_ ("To see SASS, install ptxas and nvdisasm from NVIDIA’s CUDA toolkit, on the machine that has the GPU.") },
  [KILN_SYNTAX_OBJDUMP] = { "-g", NULL,
                            N_ ("To see PoCL’s machine code, install objdump from GNU binutils, or llvm-objdump.") },
};

typedef struct
{
  KilnAsmResult *result;
  KilnOptions *options;
} Call;

char *
kiln_asm_target_dup_label (const KilnAsmTarget *self)
{
  return g_strjoin (" · ", kiln_device_get_label (self->device), needs[self->syntax].suffix, NULL);
}

KilnAsmResult *
kiln_asm_result_ref (KilnAsmResult *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_result (gpointer data)
{
  KilnAsmResult *self = data;

  kiln_build_unref (self->build);
  g_clear_pointer (&self->assembly, kiln_assembly_unref);
  g_clear_pointer (&self->kernels, g_ptr_array_unref);
  g_free (self->compiler);
  g_free (self->failure);
}

void
kiln_asm_result_unref (KilnAsmResult *self)
{
  g_atomic_rc_box_release_full (self, clear_result);
}

const KilnKernel *
kiln_asm_result_find_kernel (const KilnAsmResult *self, const char *name)
{
  for (guint i = 0; self->kernels != NULL && i < self->kernels->len; i++)
    {
      const KilnKernel *kernel = self->kernels->pdata[i];

      if (name != NULL ? g_str_equal (kernel->name, name) : self->kernels->len == 1)
        return kernel;
    }
  return NULL;
}

static void
free_call (gpointer data)
{
  Call *call = data;

  kiln_asm_result_unref (call->result);
  kiln_options_free (call->options);
  g_free (call);
}

static char *
dup_compiler (KilnDevice *device, const char *tool)
{
  if (*tool != '\0')
    return g_strdup (tool);
  if (!kiln_device_can (device, KILN_CAN_RUN))
    return g_strdup (kiln_device_get_driver_version (device));
  return g_strjoin (" ", kiln_device_get_family (device), kiln_device_get_driver_version (device),
                    NULL);
}

/* NVIDIA's driver never tells where a kernel spills, and tells no figures of a linked program or of
 * more than a dozen kernels. The @text of the SASS starts with the whole report of ptxas. */
static void
complete_from_sass (KilnAsmResult *self, const char *text)
{
  for (guint i = 0; i < self->kernels->len; i++)
    {
      KilnKernel *kernel = self->kernels->pdata[i];

      if (kernel->registers == KILN_UNTOLD)
        kiln_kernel_read_ptxas_report (kernel, text);
      kernel->spill_positions =
          g_variant_ref_sink (kiln_assembly_list_spills (self->assembly, kernel->name));
      kiln_kernel_place_spills (kernel, self->build->cooked);
    }
}

static gboolean
read_assembly (KilnAsmResult *self, KilnEngine *engine, GCancellable *cancellable, GError **error)
{
  KilnPool *pool = kiln_engine_get_pool (engine);
  KilnCache *cache = kiln_engine_get_cache (engine);
  g_autoptr (GVariant) answer =
      kiln_job_fetch_assembly (self->build, self->syntax, pool, cache, cancellable, error);
  g_autoptr (GVariant) bytes = answer != NULL ? g_variant_get_child_value (answer, 1) : NULL;
  g_autofree char *damage = NULL;
  g_autofree char *text = NULL;
  const char *tool;

  if (answer == NULL)
    return FALSE;
  if (g_variant_get_size (bytes) == 0)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                           needs[self->syntax].advice != NULL ? _ (needs[self->syntax].advice)
                                                              : _ ("The driver gave no assembly."));
      return FALSE;
    }

  self->kernels = kiln_job_fetch_kernels (self->build, KILN_ENTRY_KERNELS, pool, cache, &damage,
                                          cancellable, error);
  if (self->kernels == NULL)
    return FALSE;

  g_variant_get_child (answer, 0, "&s", &tool);
  text = g_strndup (g_variant_get_data (bytes), g_variant_get_size (bytes));
  self->compiler = dup_compiler (self->build->device, tool);
  self->assembly = kiln_assembly_new (self->syntax, text, self->build->cooked);
  if (self->syntax == KILN_SYNTAX_SASS)
    complete_from_sass (self, text);
  return TRUE;
}

static void
assemble_in_thread (GTask *task, gpointer engine, gpointer data, GCancellable *cancellable)
{
  Call *call = data;
  KilnAsmResult *self = call->result;
  g_autoptr (GError) error = NULL;
  const KilnDiagnostic *fault;

  kiln_job_build (self->build, call->options, kiln_engine_get_pool (engine),
                  kiln_engine_get_cache (engine), cancellable);
  fault = kiln_build_get_first_error (self->build);

  if (self->build->status == KILN_BUILD_FAILED && fault != NULL)
    self->failure = g_strdup_printf (_ ("The program does not build: %s"), fault->message);
  else if (self->build->status != KILN_BUILD_OK)
    self->failure = g_strdup (fault != NULL ? fault->message : _ ("It was cancelled."));
  else if (!read_assembly (self, engine, cancellable, &error))
    self->failure = g_strdup (error->message);
  g_task_return_boolean (task, TRUE);
}

void
kiln_engine_assemble_async (KilnEngine *self,
                            const KilnAsmTarget *target,
                            KilnCooked *cooked,
                            const KilnOptions *options,
                            KilnBuildFlags flags,
                            double timeout,
                            GCancellable *cancellable,
                            GAsyncReadyCallback callback,
                            gpointer user_data)
{
  g_autoptr (GTask) task = NULL;
  Call *call;

  g_return_if_fail (KILN_IS_ENGINE (self));
  g_return_if_fail (kiln_device_gives_syntax (target->device, target->syntax));

  call = g_new (Call, 1);
  *call = (Call){ g_atomic_rc_box_new0 (KilnAsmResult), kiln_options_copy (options) };
  call->result->syntax = target->syntax;
  call->result->build = kiln_build_new (cooked, target->device);
  call->result->build->flags = flags;
  call->result->build->timeout = timeout;
  if (needs[target->syntax].options != NULL)
    kiln_options_parse (call->options, needs[target->syntax].options, NULL, NULL);

  task = g_task_new (self, cancellable, callback, user_data);
  g_task_set_source_tag (task, kiln_engine_assemble_async);
  g_task_set_task_data (task, call, free_call);
  kiln_task_run_in_own_thread (task, assemble_in_thread);
}

KilnAsmResult *
kiln_engine_assemble_finish (KilnEngine *self, GAsyncResult *result)
{
  g_return_val_if_fail (g_task_is_valid (result, self), NULL);

  return g_task_propagate_boolean (G_TASK (result), NULL)
             ? kiln_asm_result_ref (((Call *) g_task_get_task_data (G_TASK (result)))->result)
             : NULL;
}
