#include "config.h"

#include "core/run/kiln-planner.h"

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

/* Only OpenCL C 2.0 and later have uneven work-groups, and an option can turn those off. */
static gboolean
allows_uneven_groups (const KilnOptions *scope)
{
  gboolean is_new = FALSE;

  for (guint i = 0; i < kiln_options_get_length (scope); i++)
    {
      const KilnOption *option = kiln_options_get (scope, i);

      if (g_str_equal (option->value, "-cl-uniform-work-group-size"))
        return FALSE;
      if (option->kind == KILN_OPTION_STANDARD)
        is_new = g_ascii_strncasecmp (option->value, "CL1", 3) != 0;
    }
  return is_new;
}

static gboolean
refuse_uneven (const KilnPlannedLaunch *self, const KilnLimits *limits, GError **error)
{
  g_autofree char *global = kiln_sizes_to_string (self->global, self->n_dimensions, ",");
  g_autofree char *local = kiln_sizes_to_string (self->local, self->n_dimensions, ",");
  g_autofree char *fact = g_strdup_printf (
      limits->has_uneven_groups ? _ ("local size %s does not divide global size %s; this device "
                                     "allows that with -cl-std=CL2.0 or later")
                                : _ ("local size %s does not divide global size %s"),
      local, global);
  g_autofree char *rounded = NULL;
  guint64 sizes[3];

  for (guint i = 0; i < self->n_dimensions; i++)
    sizes[i] = (self->global[i] + self->local[i] - 1) / self->local[i] * self->local[i];
  rounded = kiln_sizes_to_string (sizes, self->n_dimensions, ",");
  return refuse (error, KILN_RUN_ERROR_SETUP,
                 /* Translators: a sentence on two sizes, and a size such as 1024 */
                 _ ("%s. Work-items come in whole groups, so round the global size up to %s, and "
                    "have the kernel skip the extra ones with an “if”"),
                 fact, rounded);
}

static gboolean
check_sizes (const KilnPlannedLaunch *self,
             const KilnOptions *scope,
             const KilnLimits *limits,
             GError **error)
{
  const KilnSignature *signature = self->signature;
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
    if (self->global[i] % self->local[i] != 0 &&
        !(limits->has_uneven_groups && allows_uneven_groups (scope)))
      return refuse_uneven (self, limits, error);
  return TRUE;
}

gboolean
kiln_planned_launch_check_group (const KilnPlannedLaunch *self,
                                 const KilnLimits *limits,
                                 GError **error)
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

gboolean
kiln_memory_check_image (const KilnMemory *self, const KilnLimits *limits, GError **error)
{
  const guint64 sizes[3] = { self->value.shape.x, self->value.shape.y, self->value.shape.z };
  const guint64 *most = limits->image_sizes[self->parameter->image_kind];
  guint n_dimensions = kiln_image_kind_count_dimensions (self->parameter->image_kind);
  guint n_given = sizes[2] > 1 ? 3 : sizes[1] > 1 ? 2 : 1;
  g_autofree char *given = kiln_sizes_to_string (sizes, MAX (n_dimensions, n_given), " × ");
  g_autofree char *allowed = kiln_sizes_to_string (most, n_dimensions, " × ");

  if (!limits->has_images)
    return refuse (error, KILN_RUN_ERROR_KERNEL, _ ("%s is an image, and the device has none"),
                   self->name);
  if (n_given > n_dimensions)
    return kiln_plan_refuse (error,
                             ngettext ("the image %s is %s, but an %s has %u dimension",
                                       "the image %s is %s, but an %s has %u dimensions",
                                       n_dimensions),
                             self->name, given, self->parameter->type_name, n_dimensions);
  for (guint i = 0; i < n_given; i++)
    if (sizes[i] > most[i])
      return kiln_plan_refuse (error, _ ("the image %s is %s, but the device allows %s"),
                               self->name, given, allowed);
  return TRUE;
}

static gboolean
check_total (guint64 total, guint64 limit, gboolean is_local, KilnRunError code, GError **error)
{
  g_autofree char *needed = NULL;
  g_autofree char *allowed = NULL;

  if (total <= limit)
    return TRUE;

  needed = format_size (total);
  allowed = format_size (limit);
  return refuse (
      error, code,
      is_local ? _ ("the kernel needs %s of local memory, but the device allows %s")
               : _ ("the buffers are too large together: they need %s, but the device has %s"),
      needed, allowed);
}

gboolean
kiln_planner_count_memory (KilnPlanner *self, guint64 size, GError **error)
{
  if (!g_uint64_checked_add (&self->global_memory, self->global_memory, size))
    self->global_memory = G_MAXUINT64;
  return check_total (self->global_memory, self->limits->global_memory, FALSE, KILN_RUN_ERROR_SETUP,
                      error);
}

gboolean
kiln_planned_launch_check (const KilnPlannedLaunch *self,
                           const KilnOptions *scope,
                           const KilnLimits *limits,
                           GError **error)
{
  guint64 local = self->signature->local_memory;

  if (!check_sizes (self, scope, limits, error) ||
      !check_total (local, limits->local_memory, TRUE, KILN_RUN_ERROR_KERNEL, error))
    return FALSE;

  for (guint i = 0; i < self->signature->n_parameters; i++)
    if (self->signature->parameters[i].kind == KILN_PARAMETER_LOCAL)
      local += self->arguments[i].value.size;
  return check_total (local, limits->local_memory, TRUE, KILN_RUN_ERROR_SETUP, error);
}
