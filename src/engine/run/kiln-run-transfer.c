/* This file moves a run's bytes to the worker and back, in pieces, and no more of them than are
 * needed. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/kiln-memory.h"
#include "core/run/kiln-arithmetic.h"
#include "engine/run/kiln-performance.h"
#include "engine/run/kiln-wire-plan.h"
#include "protocol/kiln-launch-wire.h"

/* A generated input beyond this size is made here only if it is asked for by name. */
#define MAX_UNASKED_INPUT ((guint64) 64 << 20)

/* A Fetch is a range of a memory, and where its bytes go. */
typedef struct
{
  guint memory;
  guint64 start;
  guint64 size;
  guint8 *data;
} Fetch;

static gboolean
tell (KilnPerformance *self, KilnMessageKind kind, GVariant *body, GError **error)
{
  g_autoptr (GVariant) done = kiln_run_session_call (
      self->session, kind, body, kiln_plan_estimate_transfer (self->plan), error);

  return done != NULL;
}

static gboolean
flush (KilnPerformance *self, GByteArray *piece, GError **error)
{
  gboolean is_sent =
      piece->len == 0 || tell (self, KILN_MESSAGE_UPLOAD,
                               g_variant_new_from_data (G_VARIANT_TYPE_BYTESTRING, piece->data,
                                                        piece->len, TRUE, NULL, NULL),
                               error);

  g_byte_array_set_size (piece, 0);
  return is_sent;
}

gboolean
kiln_performance_prepare (KilnPerformance *self, GError **error)
{
  g_autofree guint *numbers = g_new (guint, self->plan->schedule.n_steps);
  g_autoptr (GByteArray) piece = g_byte_array_new ();

  for (guint i = 0; i < self->plan->schedule.n_steps; i++)
    numbers[i] = self->programs[i]->number;
  if (!tell (self, KILN_MESSAGE_PREPARE,
             kiln_plan_to_wire (self->plan, self->uses, numbers, self->session->target), error))
    return FALSE;

  for (guint i = 0; i < self->plan->memories->len; i++)
    {
      const KilnValue *value = &kiln_plan_get_memory (self->plan, i)->value;
      const guint8 *bytes = g_bytes_get_data (value->array->bytes, NULL);

      for (gsize done = 0, size; value->generator.kind == KILN_GENERATOR_NONE && done < value->size;
           done += size)
        {
          size = MIN (value->size - done, KILN_WIRE_MAX_TRANSFER - piece->len);
          g_byte_array_append (piece, bytes + done, size);
          if (piece->len == KILN_WIRE_MAX_TRANSFER && !flush (self, piece, error))
            return FALSE;
        }
    }
  return flush (self, piece, error);
}

/* Reads as much of the @fetches from @first on as one answer holds, and moves them on. */
static gboolean
read_piece (KilnPerformance *self, Fetch *first, const Fetch *end, GError **error)
{
  g_autoptr (GVariant) content = NULL;
  GVariantBuilder ranges;
  const guint8 *bytes;
  gsize total = 0;

  g_variant_builder_init (&ranges, G_VARIANT_TYPE ("a(utt)"));
  for (const Fetch *fetch = first; fetch < end && total < KILN_WIRE_MAX_TRANSFER; fetch++)
    {
      guint64 size = MIN (fetch->size, KILN_WIRE_MAX_TRANSFER - total);

      g_variant_builder_add (&ranges, "(utt)", fetch->memory, fetch->start, size);
      total += size;
    }

  content = kiln_run_session_call (self->session, KILN_MESSAGE_READ,
                                   g_variant_builder_end (&ranges), 0, error);
  if (content == NULL)
    return FALSE;
  if (g_variant_get_size (content) != total)
    return kiln_refuse_answer (error);

  bytes = g_variant_get_data (content);
  for (Fetch *fetch = first; total > 0; fetch++)
    {
      gsize size = MIN (fetch->size, total);

      memcpy (fetch->data, bytes, size);
      *fetch =
          (Fetch){ fetch->memory, fetch->start + size, fetch->size - size, fetch->data + size };
      bytes += size;
      total -= size;
    }
  return TRUE;
}

static gboolean
read_all (KilnPerformance *self, GArray *fetches, GError **error)
{
  for (guint i = 0; i < fetches->len; i++)
    while (g_array_index (fetches, Fetch, i).size > 0)
      if (!read_piece (self, &g_array_index (fetches, Fetch, i),
                       &g_array_index (fetches, Fetch, fetches->len), error))
        return FALSE;
  return TRUE;
}

static const KilnValue *
get_value (const KilnPerformance *self, guint memory)
{
  return &kiln_plan_get_memory (self->plan, memory)->value;
}

/* Returns an array for the first @size bytes of @output, which is filled by what it adds to
 * @fetches. */
static KilnArray *
order (const KilnPerformance *self,
       const KilnOutput *output,
       guint64 size,
       GArray *fetches,
       GError **error)
{
  Fetch fetch = { output->memory, output->start, size,
                  kiln_prepare_to_fill (g_try_malloc (size), size) };
  g_autoptr (GBytes) bytes = NULL;

  if (fetch.data == NULL)
    {
      g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                   _ ("there is not enough memory to fetch %s"), output->name);
      return NULL;
    }
  g_array_append_val (fetches, fetch);
  bytes = g_bytes_new_take (fetch.data, size);
  return kiln_value_wrap (get_value (self, output->memory), bytes);
}

static KilnShape
choose_picture (const KilnPlan *plan, const KilnOutput *output, const KilnArray *array)
{
  const KilnPlannedLaunch *launch = plan->launches->pdata[plan->steps[output->writer].first_launch];

  if (array->shape.x < array->length)
    return array->shape;
  if (launch->global[1] > 1 && kiln_sizes_multiply (launch->global) == array->length)
    return KILN_SHAPE (launch->global[0], launch->global[1], launch->global[2]);

  for (guint i = 0; i < plan->memories->len; i++)
    {
      KilnShape input = kiln_plan_get_memory (plan, i)->value.shape;

      if (input.x * input.y * input.z == array->length && input.y > 1)
        return input;
    }
  return array->shape;
}

gboolean
kiln_performance_fetch_frame (KilnPerformance *self, GError **error)
{
  g_autoptr (KilnOutputs) outputs = kiln_outputs_new (self->plan, self->position);
  const KilnOutput *output = g_hash_table_lookup (outputs->by_name, self->look.film);
  g_autoptr (GArray) fetches = g_array_new (FALSE, FALSE, sizeof (Fetch));
  g_autoptr (KilnArray) array = order (self, output, output->size, fetches, error);
  KilnRunFrame *frame;

  if (array == NULL || !read_all (self, fetches, error))
    return FALSE;

  frame = g_new (KilnRunFrame, 1);
  *frame = (KilnRunFrame){ kiln_schedule_count_rounds (&self->plan->schedule, self->position),
                           kiln_array_reshape (array, choose_picture (self->plan, output, array)) };
  g_ptr_array_add (self->run->frames, frame);
  return TRUE;
}

static gboolean
is_asked_for (const KilnPerformance *self, const KilnOutput *output)
{
  for (char **name = self->look.whole; name != NULL && *name != NULL; name++)
    if (g_hash_table_lookup (self->outputs->by_name, *name) == output)
      return TRUE;
  return output->expected.array != NULL;
}

static gboolean
is_written (const KilnPerformance *self, const KilnOutput *output)
{
  return (self->uses[output->memory] & KILN_MEMORY_IS_WRITTEN) != 0;
}

/* Returns how many bytes of @output the run shows, which is none for a sub-buffer unless it is
 * asked for. */
static guint64
measure_shown (const KilnPerformance *self, const KilnOutput *output)
{
  guint64 most = self->look.whole_size;

  if (is_asked_for (self, output))
    return output->size;
  if (output->is_part)
    return 0;
  if (output->size <= (is_written (self, output) ? most : MIN (most, MAX_UNASKED_INPUT)))
    return output->size;
  return kiln_value_measure_head (get_value (self, output->memory), output->size);
}

static KilnArray *
dup_input (const KilnPerformance *self, const KilnOutput *output, guint64 shown, GError **error)
{
  const KilnValue *value = get_value (self, output->origin);
  guint64 size = output->is_part ? output->size : value->size;

  if (shown < output->size || self->session->target->testbed > 0 ||
      (size > MAX_UNASKED_INPUT && value->generator.kind != KILN_GENERATOR_NONE))
    size = kiln_value_measure_head (value, size);
  return kiln_value_dup_part (value, output->start, size, error);
}

/* Most variants of a sweep give the very bytes that the model or the variant before them gave.
 * Returns those without a fetch, or NULL. */
static KilnArray *
recognize (const KilnPerformance *self, const KilnOutput *output, guint64 checksum)
{
  const KilnRun *const runs[] = { self->session->target->model, self->session->target->previous };

  for (gsize i = 0; checksum != 0 && i < G_N_ELEMENTS (runs); i++)
    {
      const KilnRunBuffer *known =
          runs[i] != NULL ? kiln_run_find_buffer (runs[i], output->name) : NULL;

      if (known != NULL && known->checksum == checksum &&
          g_bytes_get_size (known->array->bytes) == output->size)
        return kiln_value_wrap (get_value (self, output->memory), known->array->bytes);
    }
  return NULL;
}

static gboolean
add_buffer (KilnPerformance *self, const KilnOutput *output, GArray *fetches, GError **error)
{
  const KilnMemory *memory = kiln_plan_get_memory (self->plan, output->memory);
  guint64 size = measure_shown (self, output);
  guint64 checksum = size == memory->value.size ? self->checksums[output->memory] : 0;
  g_autoptr (KilnArray) array = NULL;
  KilnRunBuffer *buffer;

  if (size == 0)
    return TRUE;

  if ((array = recognize (self, output, checksum)) == NULL)
    array = self->changed[output->memory]
                ? order (self, output, size, fetches, error)
                : kiln_value_dup_part (&memory->value, output->start, size, error);
  if (array == NULL)
    return FALSE;

  buffer = g_new (KilnRunBuffer, 1);
  *buffer = (KilnRunBuffer){
    .name = g_strdup (output->name),
    .index = self->run->buffers->len,
    .is_output = is_written (self, output),
    .is_image = memory->parameter->kind == KILN_PARAMETER_IMAGE,
    .changed = self->changed[output->memory] || output->memory != output->origin,
    .is_raw = memory->parameter->is_raw && array->type.scalar == KILN_SCALAR_UCHAR &&
              array->record == NULL,
    .array = kiln_array_ref (array),
    .input = dup_input (self, output, size, error),
    .length = output->size / kiln_array_get_element_size (array),
    .is_partial = size < output->size,
    .checksum = checksum,
    .picture = size < output->size ? array->shape : choose_picture (self->plan, output, array),
    .tolerance_text = g_strdup (output->tolerance),
  };
  g_ptr_array_add (self->run->buffers, buffer);
  return buffer->input != NULL;
}

static void
name_buffers (KilnPerformance *self)
{
  GHashTable *by_name = self->run->buffers_by_name;
  const KilnOutput *output;
  GHashTableIter names;
  const char *name;

  for (guint i = 0; i < self->run->buffers->len; i++)
    g_hash_table_insert (by_name, g_strdup (((KilnRunBuffer *) self->run->buffers->pdata[i])->name),
                         self->run->buffers->pdata[i]);

  g_hash_table_iter_init (&names, self->outputs->by_name);
  while (g_hash_table_iter_next (&names, (gpointer *) &name, (gpointer *) &output))
    if (g_hash_table_contains (by_name, output->name))
      g_hash_table_insert (by_name, g_strdup (name), g_hash_table_lookup (by_name, output->name));
}

gboolean
kiln_performance_read_contents (KilnPerformance *self, GVariant *answer, GError **error)
{
  g_autoptr (GVariant) contents =
      g_variant_lookup_value (answer, "contents", G_VARIANT_TYPE ("a(bt)"));

  if (contents == NULL || g_variant_n_children (contents) != self->plan->memories->len)
    return kiln_refuse_answer (error);
  for (guint i = 0; i < self->plan->memories->len; i++)
    g_variant_get_child (contents, i, "(bt)", &self->changed[i], &self->checksums[i]);
  return TRUE;
}

gboolean
kiln_performance_fetch_buffers (KilnPerformance *self, GError **error)
{
  g_autoptr (GArray) fetches = g_array_new (FALSE, FALSE, sizeof (Fetch));
  gboolean is_fetched = TRUE;

  g_hash_table_remove_all (self->run->buffers_by_name);
  g_ptr_array_set_size (self->run->buffers, 0);

  /* A run that a stray write has cut short has nothing to hold against the expectations. */
  if (self->position < self->end)
    {
      kiln_outputs_free (self->outputs);
      self->outputs = kiln_outputs_new (self->plan, self->position);
    }

  for (guint i = 0; i < self->outputs->list->len && is_fetched; i++)
    is_fetched = add_buffer (self, self->outputs->list->pdata[i], fetches, error);
  if (is_fetched && read_all (self, fetches, error))
    {
      name_buffers (self);
      return TRUE;
    }
  g_ptr_array_set_size (self->run->buffers, 0);
  return FALSE;
}

gboolean
kiln_performance_check_room (const KilnPerformance *self, GError **error)
{
  KilnDevice *device = self->run->device;
  gboolean is_here = kiln_device_get_host (device) == NULL;
  gboolean shares_memory = is_here && kiln_device_shares_memory (device);
  g_autofree char *needed = NULL;
  g_autofree char *left = NULL;
  guint64 need = 0, available;

  for (guint i = 0; i < self->plan->memories->len; i++)
    {
      const KilnValue *value = get_value (self, i);
      gboolean is_kept_by_worker = is_here && value->generator.kind == KILN_GENERATOR_NONE &&
                                   (self->uses[i] & KILN_MEMORY_IS_WRITTEN) != 0;

      need += value->size * (shares_memory + is_kept_by_worker);
    }
  for (guint i = 0; i < self->outputs->list->len; i++)
    {
      const KilnOutput *output = self->outputs->list->pdata[i];

      need += measure_shown (self, output) * (self->session->target->reference != NULL ? 2 : 1);
      if (output->expected.generator.kind != KILN_GENERATOR_NONE)
        need += output->expected.size;
    }

  if (need <= MAX_UNASKED_INPUT || need <= (available = kiln_memory_measure_available ()))
    return TRUE;

  needed = g_format_size_full (need, G_FORMAT_SIZE_IEC_UNITS);
  left = g_format_size_full (available, G_FORMAT_SIZE_IEC_UNITS);
  g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
               _ ("the run needs %s of this machine’s memory, but only %s is free"), needed, left);
  return FALSE;
}
