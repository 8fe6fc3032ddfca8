#include "config.h"

#include "core/run/kiln-tolerance.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "core/run/kiln-setup.h"

/* Up to this error, a relative tolerance is suggested even where an absolute one would be
 * tighter. */
#define SMALL_RELATIVE_ERROR 1e-3

/* An error above this share of the largest value is a bug, which a tolerance would only hide. */
#define LARGEST_TOLERABLE_SHARE 0.1

/* Returns how many @numbers there are, or 0. */
static guint
parse (const char *text, double numbers[2])
{
  g_auto (GStrv) parts = g_strsplit (text, ",", 2);

  for (guint i = 0; parts[i] != NULL; i++)
    if (!kiln_scalar_parse (KILN_SCALAR_DOUBLE, parts[i], &numbers[i], NULL) ||
        !isfinite (numbers[i]) || numbers[i] < 0)
      return 0;
  return g_strv_length (parts);
}

/* "0,1e-6" is taken as two numbers, since nobody writes 1e-7 so. */
static gboolean
may_have_decimal_comma (const char *text, gboolean is_for_floats)
{
  return g_regex_match_simple (is_for_floats ? "^(?!0,0$)\\d+,\\d+$|^[1-9]\\d*,\\d+e|,0\\d"
                                             : ",0\\d",
                               text, G_REGEX_CASELESS, 0);
}

gboolean
kiln_tolerance_check (const char *text, gboolean is_for_floats, GError **error)
{
  g_autofree char *with_point = NULL;
  double numbers[2] = { 0 };

  if (text == NULL)
    return TRUE;
  if (parse (text, numbers) == 0)
    {
      g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                   _ ("“%s” is no tolerance: give the relative difference to allow, as in 1e-4, "
                      "or the relative and the absolute one, as in 1e-4,1e-6"),
                   text);
      return FALSE;
    }
  if (!may_have_decimal_comma (text, is_for_floats))
    return TRUE;

  with_point = g_strdelimit (g_strdup (text), ",", '.');
  g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
               /* Translators: a text such as 0,1; the same with a point; and its two parts */
               _ ("the tolerance “%s” is ambiguous, since its comma may be a decimal comma: write "
                  "%s for one number, or %#.2g,%#.2g for a relative and an absolute tolerance"),
               text, with_point, numbers[0], numbers[1]);
  return FALSE;
}

static KilnTolerance
read_open (const char *text, gboolean is_for_floats)
{
  double numbers[2] = { 0 };
  guint count = text != NULL ? parse (text, numbers) : 0;

  if (count == 0 || may_have_decimal_comma (text, is_for_floats))
    return (KilnTolerance){ .state = KILN_TOLERANCE_OPEN };
  return (KilnTolerance){ numbers[0], numbers[1],
                          count == 1 ? KILN_TOLERANCE_OPEN_ABSOLUTE : KILN_TOLERANCE_SETTLED };
}

KilnTolerance
kiln_tolerance_choose (const char *text, KilnScalar scalar, double magnitude)
{
  return kiln_tolerance_settle (read_open (text, kiln_scalar_is_float (scalar)), scalar, magnitude);
}

KilnTolerance
kiln_tolerance_choose_for (const char *text, const KilnArray *array, double magnitude)
{
  if (array->record != NULL)
    return read_open (text, array->record->has_floats);
  return kiln_tolerance_choose (text, array->type.scalar, magnitude);
}

void
kiln_tolerance_need_add (KilnToleranceNeed *self,
                         const KilnArray *expected,
                         const KilnDifference *difference)
{
  gboolean is_float = kiln_array_has_floats (expected);
  KilnTolerance needed = difference->needed;
  double magnitude;

  self->has_floats |= is_float;
  self->is_hopeless |= difference->other_length || !isfinite (needed.absolute);
  self->present.relative = MAX (self->present.relative, difference->widest.relative);
  self->present.absolute = MAX (self->present.absolute, difference->widest.absolute);
  if (difference->n_different == 0)
    return;

  self->needed.relative = MAX (self->needed.relative, needed.relative);
  self->needed.absolute = MAX (self->needed.absolute, needed.absolute);

  magnitude = kiln_array_get_magnitude (expected, G_MAXDOUBLE);
  self->is_hopeless |= needed.absolute > (magnitude > 0 ? magnitude : 1) * LARGEST_TOLERABLE_SHARE;

  /* Where sums cancel, a few small values would need a relative tolerance that lets anything by. */
  self->needs_absolute |= !is_float || !isfinite (needed.relative) ||
                          (needed.relative > SMALL_RELATIVE_ERROR &&
                           needed.relative * magnitude > 10 * needed.absolute);
}

/* Rounds up to one digit, and writes it so that no comma beside it could be a decimal one. */
static void
append_rounded (GString *text, double number)
{
  int exponent = number > 0 ? (int) floor (log10 (number)) : 0;
  int digit = (int) ceil (number / pow (10, exponent) - 1e-9);

  exponent += digit / 10;
  digit = digit == 10 ? 1 : digit;
  if (exponent == 0)
    g_string_append_printf (text, "%d.0", digit);
  else if (exponent < 0 && exponent > -3)
    g_string_append_printf (text, "0.%0*d", -exponent, digit);
  else
    g_string_append_printf (text, "%de%d", digit, exponent);
}

char *
kiln_tolerance_need_spell (const KilnToleranceNeed *self, const char *text)
{
  const double room = 1.000001; /* This allows for the rounding of the comparison itself. */
  GString *spelt;

  if (self->is_hopeless || self->needed.absolute == 0)
    return NULL;
  if (!self->has_floats && self->present.relative == 0)
    return g_strdup_printf ("0,%.0f", ceil (self->needed.absolute));

  spelt = g_string_new (NULL);
  append_rounded (
      spelt, MAX (self->present.relative, self->needs_absolute ? 0 : self->needed.relative * room));
  if (self->needs_absolute || (text != NULL && strchr (text, ',') != NULL))
    append_rounded (
        g_string_append_c (spelt, ','),
        MAX (self->present.absolute, self->needs_absolute ? self->needed.absolute * room : 0));
  return g_string_free (spelt, FALSE);
}
