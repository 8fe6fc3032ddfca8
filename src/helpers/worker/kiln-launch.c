#include "helpers/worker/kiln-launch-private.h"

#define PROGRESS_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)

/* Oclgrind's reports give addresses, and only a kernel can tell which buffer has which. Without
 * them a report just lacks a name. */
static void
find_addresses (KilnLaunch *self)
{
  static const size_t one = 1;
  const KilnPlayer *player = &self->player;
  const char *source = "kernel void find (global char *p, global ulong *a) { *a = (size_t) p; }";
  cl_program program = clCreateProgramWithSource (player->context, 1, &source, NULL, NULL);
  cl_mem answer =
      clCreateBuffer (player->context, CL_MEM_READ_WRITE, sizeof (cl_ulong), NULL, NULL);
  cl_kernel kernel = clBuildProgram (program, 0, NULL, "", NULL, NULL) == CL_SUCCESS
                         ? clCreateKernel (program, "find", NULL)
                         : NULL;

  for (guint i = 0; kernel != NULL && i < player->n_operands; i++)
    if (player->operands[i].storage.kind == KILN_WIRE_BUFFER &&
        clSetKernelArg (kernel, 0, sizeof (cl_mem), &player->operands[i].storage.memory) ==
            CL_SUCCESS &&
        clSetKernelArg (kernel, 1, sizeof (cl_mem), &answer) == CL_SUCCESS &&
        clEnqueueNDRangeKernel (player->queue, kernel, 1, NULL, &one, NULL, 0, NULL, NULL) ==
            CL_SUCCESS)
      clEnqueueReadBuffer (player->queue, answer, CL_TRUE, 0, sizeof (cl_ulong),
                           &self->addresses[i], 0, NULL, NULL);

  g_clear_pointer (&kernel, clReleaseKernel);
  g_clear_pointer (&answer, clReleaseMemObject);
  g_clear_pointer (&program, clReleaseProgram);
}

KilnLaunch *
kiln_launch_new (KilnCompiler *compiler, GVariant *plan, KilnRefusal *failure)
{
  KilnLaunch *self = g_new0 (KilnLaunch, 1);

  self->beats = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->ended = g_async_queue_new ();
  if (!kiln_player_load (&self->player, compiler, plan, failure))
    {
      kiln_launch_free (self);
      return NULL;
    }

  self->addresses = g_new0 (guint64, self->player.n_operands);
  if (self->player.is_simulated)
    find_addresses (self);
  return self;
}

void
kiln_launch_join (KilnLaunch *self)
{
  g_clear_pointer (&self->thread, g_thread_join);
  g_async_queue_try_pop (self->ended);
  if (self->capture != NULL)
    kiln_printf_capture_stop (self->capture);
}

void
kiln_launch_free (KilnLaunch *self)
{
  kiln_launch_join (self);
  g_clear_pointer (&self->capture, kiln_printf_capture_free);
  kiln_player_clear (&self->player);
  g_async_queue_unref (self->ended);
  g_array_unref (self->beats);
  g_free (self->addresses);
  g_free (self);
}

GVariant *
kiln_launch_upload (KilnLaunch *self, GVariant *request, KilnRefusal *failure)
{
  const guint8 *bytes = g_variant_get_data (request);
  gsize left = g_variant_get_size (request);

  for (guint i = 0; i < self->player.n_operands && left > 0; i++)
    {
      KilnOperand *operand = &self->player.operands[i];
      gsize size = MIN (left, kiln_operand_count_missing (operand));

      if (size > 0 && !kiln_operand_upload (operand, bytes, size, failure))
        return NULL;
      bytes += size;
      left -= size;
    }
  return g_variant_new ("()");
}

static gpointer
play (gpointer data)
{
  KilnLaunch *self = data;

  if (self->beats->len > self->n_earlier)
    kiln_player_play (&self->player, &g_array_index (self->beats, guint32, self->n_earlier),
                      self->beats->len - self->n_earlier, &self->failure);
  else
    kiln_player_play (&self->player, NULL, 0, &self->failure);
  g_async_queue_push (self->ended, self);
  return NULL;
}

GVariant *
kiln_launch_start (KilnLaunch *self, GVariant *request, KilnRefusal *failure)
{
  g_autoptr (GVariant) beats = NULL;

  kiln_launch_join (self);
  g_variant_get (request, "(@aub)", &beats, &self->is_last);
  self->n_earlier = self->beats->len;
  g_array_append_vals (self->beats, g_variant_get_data (beats), g_variant_n_children (beats));

  g_clear_pointer (&self->capture, kiln_printf_capture_free);
  if ((self->capture = kiln_printf_capture_start (self->player.is_simulated, failure)) == NULL)
    return NULL;
  self->thread = g_thread_new ("kiln-launch", play, self);
  return kiln_launch_await (self, NULL, failure);
}

static gboolean
add_strays (KilnPlayer *player, GVariantDict *progress, KilnRefusal *failure)
{
  g_auto (GVariantBuilder) strays = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ux)"));
  gboolean has_any = FALSE;
  gint64 offset;

  for (guint i = 0; i < player->n_operands; i++)
    if (kiln_operand_find_stray (&player->operands[i], &offset, failure))
      {
        g_variant_builder_add (&strays, "(ux)", i, offset);
        has_any = TRUE;
      }
  g_variant_dict_insert_value (progress, "strays", g_variant_builder_end (&strays));
  return has_any;
}

void
kiln_launch_add_contents (KilnLaunch *self, GVariantDict *answer, KilnRefusal *failure)
{
  KilnPlayer *player = &self->player;
  g_auto (GVariantBuilder) contents = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(bt)"));

  for (guint i = 0; i < player->n_operands; i++)
    {
      KilnOperand *operand = &player->operands[i];

      if (kiln_operand_note_result (operand, failure))
        g_variant_builder_add (&contents, "(bt)", operand->ever_changed,
                               kiln_operand_sum_result (operand));
    }
  g_variant_dict_insert_value (answer, "contents", g_variant_builder_end (&contents));
}

static gboolean
add_results (KilnLaunch *self, GVariantDict *progress, KilnRefusal *failure)
{
  KilnPlayer *player = &self->player;

  *failure = self->failure;
  if (failure->call != NULL)
    return FALSE;

  for (guint i = 0; i < player->n_steps; i++)
    self->nanoseconds += player->nanoseconds[i];
  g_variant_dict_insert_value (progress, "time", kiln_player_describe_time (player));
  if (add_strays (player, progress, failure) || self->is_last)
    kiln_launch_add_contents (self, progress, failure);
  return failure->call == NULL;
}

GVariant *
kiln_launch_await (KilnLaunch *self, GVariant *request, KilnRefusal *failure)
{
  g_auto (GVariantDict) progress = G_VARIANT_DICT_INIT (NULL);

  if (!kiln_refusal_check (failure, "clFinish",
                           self->thread != NULL ? CL_SUCCESS : CL_INVALID_OPERATION))
    return NULL;

  if (!self->player.is_simulated ||
      g_async_queue_timeout_pop (self->ended, PROGRESS_INTERVAL) != NULL)
    {
      kiln_launch_join (self);
      if (!add_results (self, &progress, failure))
        return NULL;
    }

  kiln_printf_capture_describe (self->capture, &progress);
  g_variant_dict_insert_value (&progress, "addresses",
                               g_variant_new_fixed_array (G_VARIANT_TYPE_UINT64, self->addresses,
                                                          self->player.n_operands,
                                                          sizeof (guint64)));
  return g_variant_dict_end (&progress);
}

GVariant *
kiln_launch_read (KilnLaunch *self, GVariant *request, KilnRefusal *failure)
{
  g_autoptr (GByteArray) content = g_byte_array_new ();
  g_autoptr (GBytes) bytes = NULL;
  guint64 offset, size;
  GVariantIter ranges;
  guint32 index;

  kiln_launch_join (self);
  g_variant_iter_init (&ranges, request);
  while (g_variant_iter_next (&ranges, "(utt)", &index, &offset, &size))
    {
      KilnStorage *storage =
          index < self->player.n_operands ? &self->player.operands[index].storage : NULL;
      guint done = content->len;

      if (storage == NULL || offset > storage->size || size > storage->size - offset ||
          size > KILN_WIRE_MAX_TRANSFER - done)
        {
          kiln_refusal_check (failure, "clEnqueueReadBuffer", CL_INVALID_VALUE);
          return NULL;
        }
      g_byte_array_set_size (content, done + size);
      if (!kiln_storage_read (storage, offset, size, content->data + done, failure))
        return NULL;
    }

  bytes = g_byte_array_free_to_bytes (g_steal_pointer (&content));
  return g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, bytes, TRUE);
}
