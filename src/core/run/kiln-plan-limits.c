#include "config.h"

#include "core/run/kiln-plan.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/run/kiln-arithmetic.h"

/* xgettext cannot read G_GUINT64_FORMAT. */
#define NUMBER(value) ((unsigned long long) (value))

static char *
format_size (guint64 size)
{
  return g_format_size_full (size, G_FORMAT_SIZE_IEC_UNITS | G_FORMAT_SIZE_LONG_FORMAT);
}

static gboolean G_GNUC_PRINTF (3, 4)
    refuse (GError **error, KilnRunError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (KILN_RUN_ERROR, code, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
kiln_plan_check_sizes (const KilnPlan *self, GError **error)
{
  const KilnSignature *signature = self->signature;
  g_autofree char *global = kiln_sizes_to_string (self->global, self->n_dimensions, ",");
  g_autofree char *local = kiln_sizes_to_string (self->local, self->n_dimensions, ",");
  g_autofree char *required = kiln_sizes_to_string (signature->required_size, 3, ",");

  if (kiln_sizes_multiply (self->local) == 0)
    return TRUE;

  if (signature->required_size[0] > 0 &&
      memcmp (signature->required_size, self->local, sizeof self->local) != 0)
    return refuse (error, KILN_RUN_ERROR_SETUP,
                   _ ("local size %s is not the kernel’s reqd_work_group_size, which is %s"), local,
                   required);
  for (guint i = 0; i < self->n_dimensions; i++)
    if (self->global[i] % self->local[i] != 0)
      return refuse (error, KILN_RUN_ERROR_SETUP,
                     _ ("local size %s does not divide global size %s"), local, global);
  return TRUE;
}

gboolean
kiln_plan_check_group (const KilnPlan *self, const KilnLimits *limits, GError **error)
{
  const KilnSignature *signature = self->signature;
  KilnRunError code =
      signature->required_size[0] > 0 ? KILN_RUN_ERROR_KERNEL : KILN_RUN_ERROR_SETUP;
  g_autofree char *local = kiln_sizes_to_string (self->local, self->n_dimensions, ",");
  guint64 group = kiln_sizes_multiply (self->local);

  if (group > limits->group_size)
    return refuse (error, code,
                   _ ("local size %s makes work-groups of %llu, but the device allows %llu"), local,
                   NUMBER (group), NUMBER (limits->group_size));
  for (guint i = 0; i < self->n_dimensions; i++)
    if (self->local[i] > limits->group_sizes[i])
      return refuse (error, code,
                     _ ("local size %s is too large in dimension %u, where the device allows %llu"),
                     local, i, NUMBER (limits->group_sizes[i]));
  if (signature->max_group_size > 0 && group > signature->max_group_size)
    return refuse (
        error, code,
        _ ("local size %s makes work-groups of %llu, but the device allows %llu for this kernel"),
        local, NUMBER (group), NUMBER (signature->max_group_size));
  return TRUE;
}

static gboolean
check_image (const char *name, const KilnArray *image, const KilnLimits *limits, GError **error)
{
  if (limits->image_width == 0)
    return refuse (error, KILN_RUN_ERROR_KERNEL, _ ("%s is an image, and the device has none"),
                   name);
  if (image->shape.x > limits->image_width || image->shape.y > limits->image_height)
    return refuse (error, KILN_RUN_ERROR_SETUP,
                   _ ("the image %s is %zu × %zu, but the device allows %llu × %llu"), name,
                   image->shape.x, image->shape.y, NUMBER (limits->image_width),
                   NUMBER (limits->image_height));
  return TRUE;
}

gboolean
kiln_plan_check_images (const KilnPlan *self, const KilnLimits *limits, GError **error)
{
  for (guint i = 0; i < self->signature->n_parameters; i++)
    if (self->signature->parameters[i].kind == KILN_PARAMETER_IMAGE &&
        !check_image (self->signature->parameters[i].name, self->values[i].array, limits, error))
      return FALSE;
  return TRUE;
}

static gboolean
check_total (guint64 total, guint64 limit, gboolean is_local, KilnRunError code, GError **error)
{
  g_autofree char *needed = format_size (total);
  g_autofree char *allowed = format_size (limit);

  return total <= limit ||
         refuse (error, code,
                 is_local ? _ ("the kernel needs %s of local memory, but the device allows %s")
                          : _ ("the buffers are too large together: they need %s, but a run on "
                               "this device allows %s"),
                 needed, allowed);
}

gboolean
kiln_plan_check_memory (const KilnPlan *self, const KilnLimits *limits, GError **error)
{
  guint64 local = self->signature->local_memory;
  guint64 global = 0;

  if (!check_total (local, limits->local_memory, TRUE, KILN_RUN_ERROR_KERNEL, error))
    return FALSE;

  for (guint i = 0; i < self->signature->n_parameters; i++)
    if (self->signature->parameters[i].kind == KILN_PARAMETER_LOCAL)
      local += self->values[i].size;
    else
      global += self->values[i].size;
  return check_total (local, limits->local_memory, TRUE, KILN_RUN_ERROR_SETUP, error) &&
         check_total (global, limits->global_memory, FALSE, KILN_RUN_ERROR_SETUP, error);
}
