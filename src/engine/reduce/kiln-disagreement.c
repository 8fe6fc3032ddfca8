#include "config.h"

#include "engine/reduce/kiln-disagreement.h"

#include <glib/gi18n.h>

#include "engine/run/kiln-consensus.h"
#include "engine/run/kiln-run-private.h"
#include "engine/run/kiln-runner.h"

#define MAX_SPELT_VALUES 256

static KilnConsensus *
compare (KilnRun *const runs[2])
{
  g_autoptr (GPtrArray) both = g_ptr_array_new ();

  g_ptr_array_add (both, runs[0]);
  g_ptr_array_add (both, runs[1]);
  return kiln_consensus_new (both);
}

char *
kiln_runs_dup_odd_buffer (KilnRun *runs[2])
{
  g_autoptr (KilnConsensus) consensus = compare (runs);
  const KilnRunBuffer *buffer = consensus->standings[0].odd_buffer;

  return buffer != NULL ? g_strdup (buffer->name) : NULL;
}

char *
kiln_side_dup_label (KilnDevice *device, gboolean is_unoptimized)
{
  if (!is_unoptimized)
    return g_strdup (kiln_device_get_label (device));
  /* Translators: %s is a device */
  return g_strdup_printf (_ ("%s without optimization"), kiln_device_get_label (device));
}

static gboolean
have_one_device (KilnRun *const runs[2])
{
  return runs[0]->device == runs[1]->device;
}

static char *
dup_label (KilnRun *const runs[2], guint side)
{
  return kiln_side_dup_label (runs[side]->device, side == 1 && have_one_device (runs));
}

static char *
describe_crash (KilnRun *const runs[2], guint crashed)
{
  g_autofree char *here = dup_label (runs, crashed);
  g_autofree char *there = dup_label (runs, 1 - crashed);

  /* Translators: two devices */
  return g_strdup_printf (_ ("The launch crashes on %s, but not on %s."), here, there);
}

/* Returns NULL unless a value of the first run's @buffer differs in the second. */
static char *
describe_value (KilnRun *const runs[2], const KilnRunBuffer *buffer, KilnTolerance tolerance)
{
  const KilnArray *other = kiln_run_get_buffer_at (runs[1], buffer->index)->array;
  g_autofree char *first = dup_label (runs, 0);
  g_autofree char *second = dup_label (runs, 1);
  char here[KILN_SCALAR_TEXT_SIZE], there[KILN_SCALAR_TEXT_SIZE];
  g_autofree char *place = NULL;
  KilnDifference difference;

  if (kiln_array_compare (buffer->array, other, tolerance, &difference) || difference.other_length)
    return NULL;

  place = kiln_array_format_place (buffer->array, buffer->name, difference.first);
  /* Translators: an element such as out[3], and twice a value and a device */
  return g_strdup_printf (_ ("%s is %s on %s, but %s on %s."), place,
                          kiln_array_format_value (buffer->array, difference.first, here), first,
                          kiln_array_format_value (other, difference.first, there), second);
}

static char *
describe_values (KilnRun *const runs[2])
{
  g_autoptr (KilnConsensus) consensus = compare (runs);
  const KilnStanding *standing = &consensus->standings[0];
  char *text = describe_value (runs, standing->odd_buffer, standing->odd_tolerance);
  g_autofree char *first = dup_label (runs, 0);

  return text != NULL
             ? text
             : g_strdup_printf ("%s: %s", first,
                                ((KilnDiagnostic *) standing->differences->pdata[0])->message);
}

char *
kiln_runs_describe_rounding (KilnRun *runs[2])
{
  char *text = NULL;

  for (guint i = 0; text == NULL && i < runs[0]->buffers->len; i++)
    {
      const KilnRunBuffer *buffer = runs[0]->buffers->pdata[i];

      if (buffer->is_output)
        text = describe_value (runs, buffer, (KilnTolerance){ 0 });
    }
  return text;
}

KilnDisagreement *
kiln_disagreement_new (KilnRun *runs[2], const KilnSetup *launch)
{
  KilnDisagreement *self = g_new (KilnDisagreement, 1);

  *self = (KilnDisagreement){ { kiln_run_ref (runs[0]), kiln_run_ref (runs[1]) },
                              .launch = kiln_setup_copy (launch),
                              .buffer = kiln_runs_dup_odd_buffer (runs) };
  self->message = self->buffer != NULL ? describe_values (runs)
                                       : describe_crash (runs, runs[1]->status == KILN_RUN_CRASHED);
  return self;
}

void
kiln_disagreement_free (KilnDisagreement *self)
{
  kiln_run_unref (self->runs[0]);
  kiln_run_unref (self->runs[1]);
  kiln_setup_free (self->launch);
  g_free (self->buffer);
  g_free (self->message);
  g_free (self);
}

static char *
describe_check (const KilnDisagreement *self)
{
  g_autofree char *label = dup_label (self->runs, self->is_confirmed[1]);

  if (kiln_device_is_oclgrind (self->runs[0]->device) ||
      kiln_device_is_oclgrind (self->runs[1]->device))
    return g_strdup (_ ("Oclgrind finds no fault in the kernel."));
  if (self->is_confirmed[0] != self->is_confirmed[1])
    /* Translators: %s is a device */
    return g_strdup_printf (
        _ ("Oclgrind finds no fault in the kernel, and gives the same result as %s. "
           "That does not prove the other side wrong, since Oclgrind has faults too."),
        label);
  if (self->is_confirmed[0])
    return g_strdup (
        _ ("Oclgrind finds no fault in the kernel, and agrees with both. The cause may "
           "be an #if on a driver’s macro, and no fault of a driver."));
  return g_strdup (_ ("Oclgrind finds no fault in the kernel, but agrees with neither. OpenCL may "
                      "allow both results, as it does for the last digits of sin."));
}

char *
kiln_disagreement_describe (const KilnDisagreement *self)
{
  g_autofree char *check = describe_check (self);
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%s\n%s", self->message, check);
  if (kiln_disagreement_get_expected (self) != NULL)
    {
      g_autofree char *label = dup_label (self->runs, !kiln_disagreement_blames_unoptimized (self));

      g_string_append_printf (
          g_string_append_c (text, '\n'),
          /* Translators: %s is a device, perhaps “without optimization” */
          _ ("To show the difference, the launch expects the result of %s, which may be the wrong one."),
          label);
    }
  if (self->launch_was_cut && self->launch->offset != NULL)
    g_string_append_printf (
        g_string_append_c (text, '\n'),
        _ ("The launch was too slow to check, so it now has the global size %s and the offset %s."),
        self->launch->global, self->launch->offset);
  else if (self->launch_was_cut)
    g_string_append_printf (
        g_string_append_c (text, '\n'),
        _ ("The launch was too slow to check, so it now has the global size %s."),
        self->launch->global);
  return g_string_free (text, FALSE);
}

gboolean
kiln_disagreement_blames_unoptimized (const KilnDisagreement *self)
{
  return have_one_device (self->runs) && self->is_confirmed[0] && !self->is_confirmed[1];
}

KilnArray *
kiln_disagreement_get_expected (const KilnDisagreement *self)
{
  if (self->buffer == NULL || !have_one_device (self->runs))
    return NULL;
  return kiln_run_find_buffer (self->runs[!kiln_disagreement_blames_unoptimized (self)],
                               self->buffer)
      ->array;
}

KilnSetup *
kiln_disagreement_dup_setup (const KilnDisagreement *self)
{
  const KilnArray *expected = kiln_disagreement_get_expected (self);
  KilnSetup *setup = kiln_setup_copy (self->launch);
  g_autoptr (GString) values = g_string_new (NULL);

  if (setup->name == NULL)
    setup->name = g_strdup (self->runs[0]->signature->name);
  if (expected == NULL || expected->record != NULL || expected->n_values > MAX_SPELT_VALUES ||
      kiln_run_find_buffer (self->runs[0], self->buffer)->is_raw)
    return setup;

  for (gsize i = 0; i < expected->n_values; i++)
    {
      char text[KILN_SCALAR_TEXT_SIZE];

      g_string_append_printf (values, "%s%s", i > 0 ? "," : "",
                              kiln_array_format_value (expected, i, text));
    }
  kiln_bindings_set (setup->expectations, self->buffer, NULL, values->str);
  return setup;
}
