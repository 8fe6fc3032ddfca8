#include "config.h"

#include "ui/arrays/kiln-digest.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/data/kiln-record-text.h"
#include "engine/processes/kiln-task.h"

#define MAX_ODD_ELEMENTS 256U
#define N_CLIPPING_SAMPLES 4096U

/* A struct may have very many values, and each has spans of its own. */
#define MAX_RANGES (1U << 20)

static void
subject_copy (const KilnArraySubject *self, KilnArraySubject *copy)
{
  *copy = *self;
  copy->name = g_strdup (self->name);
  copy->array = kiln_array_ref (self->array);
  copy->reference = self->reference != NULL ? kiln_array_ref (self->reference) : NULL;
  copy->reference_name = g_strdup (self->reference_name);
  copy->gaps = self->gaps != NULL ? g_bytes_ref (self->gaps) : NULL;
}

static void
subject_clear (KilnArraySubject *self)
{
  g_clear_pointer (&self->name, g_free);
  g_clear_pointer (&self->array, kiln_array_unref);
  g_clear_pointer (&self->reference, kiln_array_unref);
  g_clear_pointer (&self->reference_name, g_free);
  g_clear_pointer (&self->gaps, g_bytes_unref);
}

static void
digest_clear (gpointer data)
{
  KilnDigest *self = data;

  subject_clear (&self->subject);
  g_array_unref (self->odd_elements);
  g_free (self->oddities);
  g_free (self->spans);
}

KilnDigest *
kiln_digest_ref (KilnDigest *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
kiln_digest_unref (KilnDigest *self)
{
  g_atomic_rc_box_release_full (self, digest_clear);
}

static gsize
get_index (const KilnDigest *self, gsize element, guint component)
{
  return element * kiln_array_get_width (self->subject.array) + self->first_component + component;
}

double
kiln_digest_get_double (const KilnDigest *self, gsize element, guint component)
{
  return kiln_array_get_double (self->subject.array, get_index (self, element, component));
}

char
kiln_digest_get_gap (const KilnDigest *self, gsize element)
{
  if (self->subject.gaps == NULL)
    return '\0';
  return ((const char *) g_bytes_get_data (self->subject.gaps, NULL))[element];
}

static gboolean
differs_at (const KilnArraySubject *subject, gsize index)
{
  return subject->reference != NULL && index < subject->reference->n_values &&
         !kiln_array_agrees_at (subject->array, subject->reference, subject->tolerance, index);
}

guint
kiln_digest_find_difference (const KilnDigest *self, gsize element)
{
  guint component = 0;

  while (component < self->n_components &&
         !differs_at (&self->subject, get_index (self, element, component)))
    component++;
  return component;
}

static gboolean
differs (const KilnDigest *self, gsize element)
{
  return kiln_digest_find_difference (self, element) < self->n_components;
}

gboolean
kiln_digest_shows_fields (const KilnDigest *self)
{
  return self->subject.array->record != NULL && self->subject.component == KILN_ALL_COMPONENTS;
}

KilnOddity
kiln_digest_get_oddity (const KilnDigest *self, gsize element, guint component)
{
  double value = kiln_digest_get_double (self, element, component);

  if (!isfinite (value))
    return isnan (value) ? KILN_ODDITY_NAN : KILN_ODDITY_INFINITE;
  return differs_at (&self->subject, get_index (self, element, component)) ? KILN_ODDITY_DIFFERENT
                                                                           : KILN_ODDITY_NONE;
}

static void
take_in (KilnDigest *self, gsize element, guint span_index)
{
  KilnOddity oddity = KILN_ODDITY_NONE;

  if (kiln_digest_get_gap (self, element) != 0)
    return;

  if (differs (self, element))
    {
      oddity = KILN_ODDITY_DIFFERENT;
      if (self->n_different++ == 0)
        self->first_different = element;
    }

  for (guint i = 0; i < self->n_components; i++)
    {
      KilnValueRange *span = &self->spans[i * self->n_spans + span_index];
      double value = kiln_digest_get_double (self, element, i);

      if (isfinite (value))
        *span = (KilnValueRange){ MIN (span->min, value), MAX (span->max, value) };
      else
        oddity = MAX (oddity, kiln_digest_get_oddity (self, element, i));
    }

  if (oddity == KILN_ODDITY_NONE)
    return;
  self->oddities[element] = oddity;
  self->span_oddities[span_index] = MAX (self->span_oddities[span_index], oddity);
  /* Each kind has more room than the weaker ones, which cannot crowd it out. */
  if (self->odd_elements->len < MAX_ODD_ELEMENTS * oddity)
    g_array_append_val (self->odd_elements, element);
}

/* A picture of integers has 8 bits, unless the type or any value asks for 16. */
static double
find_white (const KilnDigest *self)
{
  const KilnArray *array = self->subject.array;
  KilnScalar scalar = kiln_array_get_scalar (array, self->first_component);
  int like = array->record != NULL ? (int) self->first_component : KILN_ALL_COMPONENTS;

  if (kiln_scalar_is_float (scalar))
    return 1;
  if (scalar == KILN_SCALAR_USHORT || (kiln_scalar_get_size (scalar) > 1 &&
                                       kiln_array_get_statistics (array, like).max > G_MAXUINT8))
    return G_MAXUINT16;
  return G_MAXUINT8;
}

static KilnValueRange
find_colors (const KilnDigest *self)
{
  KilnValueRange all = { HUGE_VAL, -HUGE_VAL };

  for (guint i = 0; i < self->n_spans * MIN (self->n_components, 3); i++)
    all = (KilnValueRange){ MIN (all.min, self->spans[i].min), MAX (all.max, self->spans[i].max) };
  return all;
}

/* The step is odd, so that it does not keep to a few columns of the usual widths. */
static gboolean
is_clipped (const KilnDigest *self)
{
  gsize length = self->subject.array->length, n_values = 0, n_clipped = 0;

  for (gsize i = 0; i < length; i += length / N_CLIPPING_SAMPLES | 1)
    for (guint j = 0; j < MIN (self->n_components, 3); j++, n_values++)
      {
        double value = kiln_digest_get_double (self, i, j);

        n_clipped += isfinite (value) && (value < 0 || value > self->white);
      }
  return n_clipped > n_values / 3;
}

static KilnArray *
dup_without_gaps (const KilnDigest *self)
{
  KilnArray *array = self->subject.array;
  gsize size = kiln_array_get_element_size (array);
  const guint8 *data = g_bytes_get_data (array->bytes, NULL);
  g_autoptr (GBytes) bytes = NULL;
  GByteArray *kept;

  if (self->subject.gaps == NULL)
    return kiln_array_ref (array);

  kept = g_byte_array_new ();
  for (gsize i = 0; i < array->length; i++)
    if (kiln_digest_get_gap (self, i) == 0)
      g_byte_array_append (kept, data + i * size, size);
  bytes = g_byte_array_free_to_bytes (kept);
  return kiln_array_new_like (array, bytes);
}

static void
digest_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  KilnDigest *self = data;
  const KilnArray *array = self->subject.array;
  g_autoptr (KilnArray) values = dup_without_gaps (self);

  self->oddities = g_malloc0 (array->length);
  self->n_spans = MIN (array->length, CLAMP (MAX_RANGES / self->n_components, 1, KILN_MAX_SPANS));
  self->spans = g_new0 (KilnValueRange, self->n_spans * self->n_components);
  for (guint i = 0; i < self->n_spans * self->n_components; i++)
    self->spans[i] = (KilnValueRange){ HUGE_VAL, -HUGE_VAL };

  for (guint span = 0; span < self->n_spans; span++)
    {
      gsize end = (guint64) array->length * (span + 1) / self->n_spans;

      if (g_task_return_error_if_cancelled (task))
        return;
      for (gsize i = (guint64) array->length * span / self->n_spans; i < end; i++)
        take_in (self, i, span);
    }

  self->white = find_white (self);
  self->colors = find_colors (self);
  self->is_clipped = is_clipped (self);
  self->statistics = kiln_array_get_statistics (values, self->subject.component);
  self->bins = kiln_array_get_bins (values, self->subject.component, &self->statistics);
  g_task_return_pointer (task, kiln_digest_ref (self), (GDestroyNotify) kiln_digest_unref);
}

void
kiln_digest_new_async (const KilnArraySubject *subject,
                       GCancellable *cancellable,
                       GAsyncReadyCallback callback,
                       gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  KilnDigest *self = g_atomic_rc_box_new0 (KilnDigest);

  subject_copy (subject, &self->subject);
  self->first_component = MAX (subject->component, 0);
  self->n_components =
      subject->component == KILN_ALL_COMPONENTS ? kiln_array_get_width (subject->array) : 1;
  self->odd_elements = g_array_new (FALSE, FALSE, sizeof (gsize));

  g_task_set_task_data (task, self, (GDestroyNotify) kiln_digest_unref);
  kiln_task_run_for_main_loop (task, digest_in_thread);
}

KilnDigest *
kiln_digest_new_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

/* Formats the whole element if there is no such @component. */
static char *
format (const KilnDigest *self, const KilnArray *array, gsize element, guint component)
{
  char text[KILN_SCALAR_TEXT_SIZE];

  if (kiln_digest_get_gap (self, element) != 0)
    return g_strnfill (1, kiln_digest_get_gap (self, element));
  if (component == self->n_components)
    return kiln_array_format_element (array, element);
  return g_strdup (kiln_array_format_value (array, get_index (self, element, component), text));
}

const char *
kiln_digest_format (const KilnDigest *self, gsize element, guint component, char *text)
{
  text[0] = kiln_digest_get_gap (self, element);
  text[1] = '\0';
  if (text[0] != '\0')
    return text;
  return kiln_array_format_value (self->subject.array, get_index (self, element, component), text);
}

char *
kiln_digest_describe_element (const KilnDigest *self, gsize element)
{
  const KilnArraySubject *subject = &self->subject;
  KilnShape shape = subject->array->shape;
  /* Of a struct that differs, the field at fault says more than the whole. */
  guint component = self->n_components == 1           ? 0
                    : kiln_digest_shows_fields (self) ? kiln_digest_find_difference (self, element)
                                                      : self->n_components;
  g_autofree char *value = format (self, subject->array, element, component);
  g_autofree char *place = component == self->n_components
                               ? g_strdup_printf ("%s[%zu]", subject->name, element)
                               : kiln_array_format_place (subject->array, subject->name,
                                                          get_index (self, element, component));
  GString *text = g_string_new (NULL);

  if (shape.z > 1)
    /* Translators: an element, such as “out[70]”, and its x, y and z */
    g_string_printf (text, _ ("%s at (%zu, %zu, %zu)"), place, element % shape.x,
                     element / shape.x % shape.y, element / shape.x / shape.y);
  else if (shape.y > 1)
    /* Translators: an element, such as “out[70]”, and its x and y */
    g_string_printf (text, _ ("%s at (%zu, %zu)"), place, element % shape.x, element / shape.x);
  else
    g_string_assign (text, place);
  g_string_append_printf (text, " = %s", value);

  if (differs (self, element) &&
      kiln_array_get_width (subject->reference) == kiln_array_get_width (subject->array))
    {
      g_autofree char *other = format (self, subject->reference, element, component);

      g_string_append_printf (text, " (%s: %s)", subject->reference_name, other);
    }
  return g_string_free (text, FALSE);
}

char *
kiln_digest_describe (const KilnDigest *self)
{
  const KilnStatistics *statistics = &self->statistics;
  const KilnArray *array = self->subject.array;
  g_autofree char *type = kiln_array_dup_type_name (array);
  char min[G_ASCII_DTOSTR_BUF_SIZE], max[G_ASCII_DTOSTR_BUF_SIZE], mean[G_ASCII_DTOSTR_BUF_SIZE];
  GString *text = g_string_new (NULL);

  g_string_append_printf (text, "%zu", array->shape.x);
  if (array->length > array->shape.x)
    g_string_append_printf (text, " × %zu", array->shape.y);
  if (array->shape.z > 1)
    g_string_append_printf (text, " × %zu", array->shape.z);
  g_string_append_printf (text, " %s", type);

  if (kiln_digest_shows_fields (self))
    {
      g_autofree char *layout = kiln_record_describe (array->record, FALSE);

      g_string_append_printf (text, " · %s", layout);
    }
  else if (statistics->n_finite > 0)
    /* Translators: the least value of a buffer, the greatest, and the mean */
    g_string_append_printf (g_string_append (text, " · "), _ ("%s to %s, mean %s"),
                            g_ascii_formatd (min, sizeof min, "%g", statistics->min),
                            g_ascii_formatd (max, sizeof max, "%g", statistics->max),
                            g_ascii_formatd (mean, sizeof mean, "%g", statistics->mean));
  return g_string_free (text, FALSE);
}
