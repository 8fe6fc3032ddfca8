#include "core/run/kiln-defaults.h"

#include "core/kiln-regex.h"
#include "core/run/kiln-arithmetic.h"

/* These sizes are small enough for a check to be quick, even that of a matrix product. */
static const guint64 default_global[3][3] = { { 1024, 1, 1 }, { 64, 64, 1 }, { 16, 16, 16 } };
static const guint64 default_local[3][3] = { { 64, 1, 1 }, { 8, 8, 1 }, { 4, 4, 4 } };

/* This table guesses from its name what a whole number is for. A negative value stands for a
 * dimension of the launch, counting from -1. */
static const struct
{
  const char *pattern;
  int value;
} meanings[] = {
  { "iter|steps", 100 },
  { "offset|shift|seed|start|first", 0 },
  { "radius|(kernel|filter|mask|block|tile|window)_?(size|width)", 1 },
  { "height|rows|^(h|ny)$", -2 },
  { "depth|^nz$", -3 },
  { "width|col(umn)?s|pitch|size|len|count|total|^(num|n_)|^([wnmk]|nx|ld[abc])$", -1 },
};

#define OUTPUT_NAMES "out|^(res|dst|dest|sum|hist|count|total|partial)"

typedef struct
{
  const KilnSignature *signature;
  guint n_dimensions;
  guint64 global[3];
  guint64 group_size;
} Launch;

static gboolean
matches (const char *pattern, const char *name)
{
  return kiln_regex_matches (pattern, name, G_REGEX_CASELESS);
}

void
kiln_choose_local_size (const guint64 global[3], guint n_dimensions, guint64 most, guint64 local[3])
{
  for (guint i = 0; i < 3; i++)
    {
      local[i] = CLAMP (most, 1, default_local[n_dimensions - 1][i]);
      while (global[i] % local[i] != 0)
        local[i]--;
      most /= local[i];
    }
}

/* Chooses a few work-groups of the given size, so that the total is near the usual default. */
static void
choose_global_size (Launch *launch, const guint64 local[3])
{
  for (guint i = 0; i < 3; i++)
    launch->global[i] = MAX (default_global[launch->n_dimensions - 1][i] / local[i], 1) * local[i];
}

static Launch
complete_sizes (KilnSetup *setup, const KilnSignature *signature, const KilnOptions *options)
{
  Launch launch = { signature, signature->n_dimensions };
  guint64 local[3] = { 1, 1, 1 };
  guint n_local =
      setup->local ? kiln_arithmetic_read_sizes (setup->local, options, local, NULL) : 0;
  guint64 most = signature->max_group_size > 0 ? signature->max_group_size : G_MAXUINT64;
  gboolean had_global = setup->global != NULL;
  guint n_global =
      had_global ? kiln_arithmetic_read_sizes (setup->global, options, launch.global, NULL) : 0;

  if (n_local == 0)
    for (guint i = 0; i < 3; i++)
      {
        local[i] = MAX (signature->required_size[i], 1);
        if (local[i] > 1)
          launch.n_dimensions = MAX (launch.n_dimensions, i + 1);
      }

  if (n_global > 0 || n_local > 0)
    launch.n_dimensions = n_global > 0 ? n_global : n_local;
  if (n_global == 0)
    choose_global_size (&launch, local);
  if (!had_global)
    setup->global = kiln_sizes_to_string (launch.global, launch.n_dimensions, ",");

  if (setup->local == NULL && signature->required_size[0] > 0)
    setup->local = kiln_sizes_to_string (local, launch.n_dimensions, ",");
  else if (setup->local == NULL && signature->uses_groups)
    {
      /* If each driver chose the local size, the results would differ between them. */
      kiln_choose_local_size (launch.global, launch.n_dimensions, most, local);
      setup->local = kiln_sizes_to_string (local, launch.n_dimensions, ",");
    }

  launch.group_size = kiln_sizes_multiply (local);
  return launch;
}

static char *
choose_number (const Launch *launch, const KilnParameter *parameter)
{
  gsize bits = 8 * kiln_scalar_get_size (parameter->type.scalar) -
               kiln_scalar_is_signed (parameter->type.scalar);

  for (gsize i = 0; !kiln_scalar_is_float (parameter->type.scalar) && i < G_N_ELEMENTS (meanings);
       i++)
    if (matches (meanings[i].pattern, parameter->name))
      {
        int value = meanings[i].value;
        guint64 number = value < 0 ? launch->global[-value - 1] : (guint64) value;

        return g_strdup_printf ("%" G_GUINT64_FORMAT, MIN (number, G_MAXUINT64 >> (64 - bits)));
      }
  return g_strdup ("1");
}

/* Many kernels do not mark their inputs const. Their output mostly comes last. */
static gboolean
looks_like_output (const KilnSignature *signature, const KilnParameter *parameter)
{
  const KilnParameter *last = NULL;
  guint n_buffers = 0;

  if (parameter->is_read_only || matches (OUTPUT_NAMES, parameter->name))
    return !parameter->is_read_only;

  for (const KilnParameter *other = signature->parameters;
       other < signature->parameters + signature->n_parameters; other++)
    if (kiln_parameter_is_memory (other))
      {
        n_buffers++;
        if (!other->is_read_only && matches (OUTPUT_NAMES, other->name))
          return FALSE;
        if (!other->is_read_only)
          last = other;
      }
  return n_buffers > 1 && parameter == last;
}

static char *
choose_value (const Launch *launch, const KilnParameter *parameter)
{
  guint64 n_items = kiln_sizes_multiply (launch->global);
  g_autofree char *picture = kiln_sizes_to_string (
      launch->global, kiln_image_kind_count_dimensions (parameter->image_kind), ",");

  switch (parameter->kind)
    {
    case KILN_PARAMETER_VALUE:
      return parameter->is_raw ? g_strdup ("zeros:1") : choose_number (launch, parameter);
    case KILN_PARAMETER_BUFFER:
      return g_strdup_printf (
          "%s:%" G_GUINT64_FORMAT,
          parameter->is_raw || looks_like_output (launch->signature, parameter) ? "zeros" : "iota",
          n_items);
    case KILN_PARAMETER_LOCAL:
      return g_strdup_printf ("local:%" G_GUINT64_FORMAT, launch->group_size);
    case KILN_PARAMETER_IMAGE:
      return g_strconcat (parameter->is_read_only ? "random:" : "zeros:", picture, NULL);
    case KILN_PARAMETER_SAMPLER:
      return g_strdup ("nearest,pixels,edge");
    default:
      return NULL;
    }
}

KilnSetup *
kiln_setup_complete (const KilnSetup *setup,
                     const KilnSignature *signature,
                     const KilnOptions *options)
{
  KilnSetup *self = kiln_setup_copy (setup);
  Launch launch = complete_sizes (self, signature, options);

  kiln_setup_set_text (&self->kernel, signature->name);
  for (guint i = 0; i < signature->n_parameters; i++)
    {
      const KilnParameter *parameter = &signature->parameters[i];
      g_autofree char *value = NULL;

      if (kiln_bindings_find (self->arguments, parameter->name, i) != NULL)
        continue;
      value = choose_value (&launch, parameter);
      kiln_bindings_set (self->arguments, parameter->name, NULL, value);
    }
  return self;
}
