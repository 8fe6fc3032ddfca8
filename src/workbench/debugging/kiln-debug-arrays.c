#include "config.h"

#include "workbench/debugging/kiln-debug-arrays.h"

#include <glib/gi18n.h>

#include "core/trace/kiln-trace-variables.h"

#define MAX_SHOWN_BYTES ((gsize) 4 << 20)
#define MAX_RANGES 4
#define MAX_CANDIDATES 6U

typedef struct
{
  KilnTrace *trace;
  const KilnTraceStep *frame;
  char *expression;
  const KilnTraceRegion *region;
  guint time;
} Job;

void
kiln_debug_array_free (KilnDebugArray *self)
{
  g_free (self->name);
  kiln_array_unref (self->array);
  g_bytes_unref (self->gaps);
  g_free (self);
}

gboolean
kiln_debug_array_equal (const KilnDebugArray *self, const KilnDebugArray *other)
{
  return other != NULL && g_str_equal (self->name, other->name) &&
         kiln_element_type_equal (self->array->type, other->array->type) &&
         memcmp (&self->array->shape, &other->array->shape, sizeof (KilnShape)) == 0 &&
         g_bytes_equal (self->array->bytes, other->array->bytes) &&
         g_bytes_equal (self->gaps, other->gaps);
}

static void
job_free (gpointer data)
{
  kiln_trace_unref (((Job *) data)->trace);
  g_free (((Job *) data)->expression);
  g_free (data);
}

static void
start (Job job,
       GTaskThreadFunc work,
       GCancellable *cancellable,
       GAsyncReadyCallback callback,
       gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  kiln_trace_ref (job.trace);
  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), job_free);
  g_task_run_in_thread (task, work);
}

/* Takes @array and its @gaps. */
static KilnDebugArray *
create (const char *name, KilnArray *array, char *gaps)
{
  KilnDebugArray *self = g_new (KilnDebugArray, 1);

  *self = (KilnDebugArray){ g_strdup (name), array, g_bytes_new_take (gaps, array->length) };
  return self;
}

static gboolean
choose_element_type (const KilnTraceType *type, KilnElementType *element)
{
  *element = KILN_ELEMENT_TYPE (LONG, 1);
  if (type->form == KILN_FORM_POINTER)
    return type->space != KILN_N_SPACES && type->element->size > 0;
  if (type->form == KILN_FORM_VECTOR)
    element->width = type->length;
  return kiln_trace_type_get_scalar (type->form == KILN_FORM_VECTOR ? type->element : type,
                                     &element->scalar);
}

static gint64
get_index (const KilnTrace *trace, const KilnTraceValue *pointer, guint64 bits)
{
  KilnTraceAddress address =
      kiln_trace_locate_pointer (trace, pointer->type->space, pointer->address.item, bits);
  const KilnTraceRegion *region =
      kiln_trace_find_region (trace, address.space, address.block, address.offset);

  return (address.offset - (region != NULL ? (gint64) region->start : 0)) /
         (gint64) pointer->type->element->size;
}

/* Returns the element's gap. */
static char
store_element (const KilnTrace *trace,
               const KilnTraceValue *value,
               KilnElementType type,
               guint8 *data)
{
  gsize size = kiln_scalar_get_size (type.scalar);

  if (value->type == NULL)
    return '-';

  for (guint i = 0; i < type.width; i++)
    {
      KilnTraceValue part =
          type.width > 1 ? kiln_trace_value_get_part (trace, value, i, NULL) : *value;
      guint64 bits = 0;

      if (kiln_trace_value_read (trace, &part, (guint8 *) &bits) != KILN_CONTENT_KNOWN)
        return '?';
      if (part.type->form == KILN_FORM_POINTER)
        bits = (guint64) get_index (trace, &part, bits);
      memcpy (data + i * size, &bits, size);
    }
  return '\0';
}

static KilnDebugArray *
survey (const Job *job, const char *expression, GError **error)
{
  const guint64 *size = job->trace->facts.size;
  g_autofree KilnTraceValue *values =
      kiln_trace_evaluate_across (job->trace, job->frame, expression, error);
  KilnArray *array = NULL;
  KilnElementType type;
  guint8 *bytes;
  char *gaps;

  if (values != NULL && values[job->frame->item].type != NULL &&
      choose_element_type (values[job->frame->item].type, &type))
    array = kiln_array_new_zeroed (type, KILN_SHAPE (size[0], size[1], size[2]),
                                   (gpointer *) &bytes, error);
  else if (values != NULL)
    g_set_error (error, KILN_TRACE_ERROR, KILN_TRACE_ERROR_EXPRESSION,
                 _ ("“%s” is neither a number nor a vector. Choose one of its parts."), expression);
  if (array == NULL)
    return NULL;

  gaps = g_malloc (array->length);
  for (gsize i = 0; i < array->length; i++)
    gaps[i] = store_element (job->trace, &values[i], type,
                             bytes + i * kiln_array_get_element_size (array));
  return create (expression, array, gaps);
}

static gboolean
varies (const KilnDebugArray *self)
{
  const guint8 *data = g_bytes_get_data (self->array->bytes, NULL), *last = NULL;
  const char *gaps = g_bytes_get_data (self->gaps, NULL);
  gsize size = kiln_array_get_element_size (self->array);

  for (gsize i = 0; i < self->array->length; i++)
    {
      if (gaps[i] != '\0')
        continue;
      if (last != NULL && memcmp (last, data + i * size, size) != 0)
        return TRUE;
      last = data + i * size;
    }
  return FALSE;
}

static int
compare_by_time (gconstpointer first, gconstpointer second)
{
  const KilnTraceBinding *a = first, *b = second;

  return (a->value.time < b->value.time) - (a->value.time > b->value.time);
}

/* Returns the KilnTraceBindings of numbers and vectors, each at the time of its last write, with
 * the latest first. */
static GArray *
list_candidates (const KilnTrace *trace, const KilnTraceStep *frame)
{
  GArray *bindings = kiln_trace_list_variables (trace, frame, frame->time);

  for (guint i = bindings->len; i-- > 0;)
    {
      KilnTraceBinding *binding = &g_array_index (bindings, KilnTraceBinding, i);
      KilnTraceValue *value = &binding->value;
      KilnElementType type;

      value->time = kiln_trace_find_store (trace, &value->address, value->type->size, frame->time);
      if (binding->is_shadowed || value->time == KILN_TRACE_NONE ||
          value->type->form == KILN_FORM_POINTER || !choose_element_type (value->type, &type))
        g_array_remove_index (bindings, i);
    }
  g_array_sort (bindings, compare_by_time);
  return bindings;
}

static KilnDebugArray *
survey_latest (const Job *job, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) candidates = list_candidates (job->trace, job->frame);

  for (guint i = 0;
       i < MIN (candidates->len, MAX_CANDIDATES) && !g_cancellable_is_cancelled (cancellable); i++)
    {
      g_autoptr (KilnDebugArray) values =
          survey (job, g_array_index (candidates, KilnTraceBinding, i).name, NULL);

      if (values != NULL && varies (values))
        return g_steal_pointer (&values);
    }
  return survey (job, "get_global_id(0)", error);
}

static void
survey_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  KilnDebugArray *values;
  GError *error = NULL;

  if (g_task_return_error_if_cancelled (task))
    return;

  values = job->expression != NULL ? survey (job, job->expression, &error)
                                   : survey_latest (job, cancellable, &error);
  if (values != NULL)
    g_task_return_pointer (task, values, (GDestroyNotify) kiln_debug_array_free);
  else
    g_task_return_error (task, error);
}

void
kiln_debug_array_survey_async (KilnTrace *trace,
                               const KilnTraceStep *frame,
                               const char *expression,
                               GCancellable *cancellable,
                               GAsyncReadyCallback callback,
                               gpointer user_data)
{
  start ((Job){ trace, frame, g_strdup (expression) }, survey_in_thread, cancellable, callback,
         user_data);
}

static void
read_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  g_autofree guint8 *contents = NULL;
  KilnArray *array;
  char *gaps;

  if (g_task_return_error_if_cancelled (task))
    return;

  array =
      kiln_trace_region_dup_array (job->trace, job->region, job->time, MAX_SHOWN_BYTES, &contents);
  gaps = g_malloc0 (array->length + 1);
  for (gsize i = 0; i < array->n_values; i++)
    if (contents[kiln_array_get_offset (array, i)] != KILN_CONTENT_KNOWN)
      gaps[i / kiln_array_get_width (array)] = '?';
  g_task_return_pointer (task, create (job->region->name, array, gaps),
                         (GDestroyNotify) kiln_debug_array_free);
}

void
kiln_debug_array_read_async (KilnTrace *trace,
                             const KilnTraceRegion *region,
                             guint time,
                             GCancellable *cancellable,
                             GAsyncReadyCallback callback,
                             gpointer user_data)
{
  start ((Job){ trace, .region = region, time }, read_in_thread, cancellable, callback, user_data);
}

KilnDebugArray *
kiln_debug_array_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

gint64
kiln_step_find_access (const KilnTrace *trace,
                       const KilnTraceStep *step,
                       const KilnTraceRegion *region)
{
  const KilnTraceItem *item = &trace->items[step->item];
  guint end = step + 1 < item->steps + item->n_steps ? step[1].time : trace->n_events;
  gint64 offsets[2] = { -1, -1 };

  for (guint time = step->time; time < end && trace->events[time].item == step->item; time++)
    {
      const KilnEvent *event = &trace->events[time];

      if ((event->kind == KILN_EVENT_LOAD || event->kind == KILN_EVENT_STORE) &&
          kiln_event_get_space (event) == region->space && event->block == region->block &&
          event->offset - region->start < region->type->size)
        offsets[event->kind == KILN_EVENT_STORE] = (gint64) (event->offset - region->start);
    }
  return offsets[offsets[1] >= 0];
}

static gboolean
stand_alike (KilnItemStanding a, KilnItemStanding b)
{
  return a.status == b.status && a.line == b.line;
}

static char *
list_members (const KilnTrace *trace, const KilnItemStanding *all, KilnItemStanding standing)
{
  GString *text = g_string_new (NULL);

  for (guint first = 0, last, n_ranges = 0; first < trace->n_items; first = last + 1)
    {
      g_autofree char *from = NULL, *to = NULL;

      for (last = first; last + 1 < trace->n_items && stand_alike (all[first], all[last + 1]);)
        last++;
      if (!stand_alike (all[first], standing))
        continue;
      g_string_append (text, n_ranges > 0 ? "; " : "");
      if (n_ranges++ == MAX_RANGES)
        return g_string_free (g_string_append (text, "…"), FALSE);

      from = kiln_trace_name_item (trace, first);
      to = kiln_trace_name_item (trace, last);
      g_string_append_printf (text, first < last ? "%s–%s" : "%s", from, to);
    }
  return g_string_free (text, FALSE);
}

static char *
describe_crowd (const KilnTrace *trace, const KilnItemStanding *all, const KilnCrowd *crowd)
{
  const KilnTraceLine *line = crowd->standing.line;
  g_autofree char *members = list_members (trace, all, crowd->standing);
  g_autofree char *file = line != NULL ? g_path_get_basename (line->file) : NULL;
  g_autofree char *place =
      line != NULL ? g_strdup_printf ("%s:%u", file, line->number) : g_strdup ("?");
  guint n = crowd->n_items;

  if (crowd->standing.status == KILN_ITEM_AT_BARRIER)
    /* Translators: a number of work-items, a file with a line, and their IDs */
    return g_strdup_printf (
        ngettext ("%u waits at the barrier at %s: %s", "%u wait at the barrier at %s: %s", n), n,
        place, members);
  if (crowd->standing.status == KILN_ITEM_ENDED)
    /* Translators: a number of work-items, and their IDs */
    return g_strdup_printf (
        ngettext ("%u ends without waiting: %s", "%u end without waiting: %s", n), n, members);
  if (crowd->standing.status == KILN_ITEM_NOT_STARTED)
    return g_strdup_printf (ngettext ("%u has not started when the record ends: %s",
                                      "%u have not started when the record ends: %s", n),
                            n, members);
  return g_strdup_printf (
      ngettext ("%u is at %s when the record ends: %s", "%u are at %s when the record ends: %s", n),
      n, place, members);
}

static void
clear_crowd (gpointer data)
{
  g_free (((KilnCrowd *) data)->description);
}

GArray *
kiln_list_crowds (const KilnTrace *trace, guint time)
{
  g_autofree KilnItemStanding *all = g_new (KilnItemStanding, trace->n_items);
  GArray *crowds = g_array_new (FALSE, FALSE, sizeof (KilnCrowd));
  guint end = kiln_trace_find_phase_end (trace, time);

  g_array_set_clear_func (crowds, clear_crowd);
  for (guint item = 0; item < trace->n_items; item++)
    {
      KilnCrowd crowd = { kiln_trace_get_standing (trace, item, end) };
      guint i = 0;

      all[item] = crowd.standing;
      while (i < crowds->len &&
             !stand_alike (g_array_index (crowds, KilnCrowd, i).standing, all[item]))
        i++;
      if (i == crowds->len)
        {
          crowd.step = kiln_trace_find_step (trace, item, end);
          g_array_append_val (crowds, crowd);
        }
      g_array_index (crowds, KilnCrowd, i).n_items++;
    }

  for (guint i = 0; i < crowds->len; i++)
    g_array_index (crowds, KilnCrowd, i).description =
        describe_crowd (trace, all, &g_array_index (crowds, KilnCrowd, i));
  return crowds;
}
