#include "config.h"

#include "core/run/kiln-plan.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/run/kiln-arithmetic.h"
#include "core/run/kiln-defaults.h"
#include "core/run/kiln-tolerance.h"

/* An error quotes no more of a value than this. */
#define MAX_QUOTED_CHARACTERS 60

typedef struct
{
  KilnPlan *plan;
  const KilnOptions *options;
  const KilnLimits *limits;
} Planner;

void
kiln_plan_free (KilnPlan *self)
{
  for (guint i = 0; i < self->signature->n_parameters; i++)
    {
      kiln_value_clear (&self->values[i]);
      kiln_value_clear (&self->expected[i]);
    }
  g_free (self->values);
  g_free (self->expected);
  kiln_setup_free (self->setup);
  kiln_signature_unref (self->signature);
  g_free (self);
}

/* Names */

static gboolean
check_names (const KilnPlan *self, GError **error)
{
  const KilnSetup *setup = self->setup;
  guint index;

  for (guint i = 0; i < setup->arguments->len; i++)
    if (!kiln_signature_find (self->signature, ((KilnBinding *) setup->arguments->pdata[i])->name,
                              &index, error))
      return FALSE;

  for (guint i = 0; i < setup->expectations->len; i++)
    {
      const KilnBinding *binding = setup->expectations->pdata[i];

      if (!kiln_signature_find (self->signature, binding->name, &index, error))
        return FALSE;
      if (!kiln_parameter_is_memory (&self->signature->parameters[index]))
        {
          g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                       _ ("%s is no buffer or image, so nothing can be expected of it"),
                       binding->name);
          return FALSE;
        }
    }
  return TRUE;
}

/* Two flags may mean one parameter, by its name and by its index. */
static gboolean
check_given_once (const KilnPlan *self, GPtrArray *bindings, GError **error)
{
  for (guint i = 0; i < bindings->len; i++)
    {
      const KilnBinding *binding = bindings->pdata[i];
      guint index = 0;

      if (binding->is_flag && kiln_signature_find (self->signature, binding->name, &index, NULL) &&
          kiln_bindings_find (bindings, self->signature->parameters[index].name, index) != binding)
        {
          g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                       _ ("%s is given twice: by its name, and by its index %u"),
                       self->signature->parameters[index].name, index);
          return FALSE;
        }
    }
  return TRUE;
}

static gboolean
check_nothing_missing (const KilnPlan *self, GError **error)
{
  for (guint i = 0; i < self->signature->n_parameters; i++)
    {
      const KilnParameter *parameter = &self->signature->parameters[i];
      g_autofree char *type = kiln_parameter_describe_type (parameter);
      g_autofree char *forms = kiln_parameter_describe_values (parameter);
      gboolean is_optional = parameter->kind == KILN_PARAMETER_SAMPLER ||
                             (parameter->kind == KILN_PARAMETER_IMAGE && !parameter->is_read_only);

      if (parameter->kind == KILN_PARAMETER_UNSUPPORTED)
        g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                     /* Translators: a parameter’s name and type */
                     _ ("Kiln cannot run this kernel: it has no value to give %s, of type %s"),
                     parameter->name, type);
      else if (self->setup->strict && !is_optional &&
               kiln_bindings_find (self->setup->arguments, parameter->name, i) == NULL)
        /* Translators: a parameter's name and type, and the forms of its values */
        g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                     _ ("the argument “%s” (%s) is missing; it takes %s"), parameter->name, type,
                     forms);
      else
        continue;
      return FALSE;
    }

  if (!self->setup->strict || self->setup->global != NULL)
    return TRUE;
  g_set_error_literal (
      error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
      _ ("the global size is missing: give the number of work-items with --global"));
  return FALSE;
}

/* Values */

static gboolean
override_type (KilnParameter *parameter, const char *name, GError **error)
{
  g_autofree char *bare = g_strstrip (g_strndup (name, strcspn (name, "*")));
  KilnParameterKind kind = parameter->kind;

  if (!kiln_parameter_take_type (parameter, bare) || parameter->kind != kind)
    {
      g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                   _ ("“%s” is no scalar or vector type, such as int or float4"), name);
      return FALSE;
    }
  return TRUE;
}

static guint64
get_max_size (const KilnParameter *parameter, const KilnLimits *limits)
{
  if (parameter->kind == KILN_PARAMETER_LOCAL)
    return limits->local_memory;
  return MIN (parameter->is_constant ? limits->constant_size : limits->buffer_size,
              limits->global_memory);
}

static gboolean
check_value (const KilnValue *value, const KilnParameter *parameter, GError **error)
{
  const KilnArray *array = value->array;

  if (parameter->kind == KILN_PARAMETER_VALUE && parameter->size > 0 &&
      value->size != parameter->size)
    g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                 /* Translators: the size that was given, a type, and the size of that type */
                 ngettext ("this is %zu byte, but one %s has %zu",
                           "these are %zu bytes, but one %s has %zu", value->size),
                 (gsize) value->size, parameter->type_name, parameter->size);
  else if (parameter->kind == KILN_PARAMETER_IMAGE &&
           (array->shape.z > 1 || array->type.width == 3 || array->type.width > 4 ||
            kiln_scalar_get_size (array->type.scalar) > 4))
    g_set_error_literal (
        error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
        _ ("an image has two dimensions, and one, two or four channels of at most 32 bits"));
  else
    return TRUE;
  return FALSE;
}

static gboolean
read_binding (const Planner *self,
              const KilnBinding *binding,
              KilnParameter parameter,
              guint index,
              KilnValue *value,
              GError **error)
{
  const KilnParameter *declared = &self->plan->signature->parameters[index];
  const KilnValueContext context = { self->options, self->plan->setup->folder, index,
                                     get_max_size (declared, self->limits) };
  g_autofree char *valid = g_utf8_make_valid (binding->value, -1);
  glong length = g_utf8_strlen (valid, -1);
  g_autofree char *quote = g_utf8_substring (valid, 0, MIN (length, MAX_QUOTED_CHARACTERS));

  if ((binding->type == NULL || override_type (&parameter, binding->type, error)) &&
      kiln_value_read (value, binding->value, &parameter, &context, error) &&
      check_value (value, declared, error))
    return TRUE;

  g_prefix_error (error, "%s=%s%s: ", parameter.name, quote,
                  length > MAX_QUOTED_CHARACTERS ? "…" : "");
  return FALSE;
}

/* Reads the arguments that are bound and have not been read yet. */
static gboolean
read_arguments (const Planner *self, GError **error)
{
  KilnPlan *plan = self->plan;

  for (guint i = 0; i < plan->signature->n_parameters; i++)
    {
      const KilnParameter *parameter = &plan->signature->parameters[i];
      const KilnBinding *binding = kiln_bindings_find (plan->setup->arguments, parameter->name, i);

      if (binding != NULL && plan->values[i].element_size == 0 &&
          (!read_binding (self, binding, *parameter, i, &plan->values[i], error) ||
           !kiln_plan_check_memory (plan, self->limits, error)))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_expectations (const Planner *self, GError **error)
{
  KilnPlan *plan = self->plan;

  for (guint i = 0; i < plan->signature->n_parameters; i++)
    {
      KilnParameter parameter = plan->signature->parameters[i];
      const KilnBinding *binding =
          kiln_bindings_find (plan->setup->expectations, parameter.name, i);

      if (binding == NULL)
        continue;

      parameter.type = plan->values[i].array->type;
      parameter.size = plan->values[i].element_size;
      parameter.is_raw &= parameter.type.scalar == KILN_SCALAR_UCHAR;
      if (!read_binding (self, binding, parameter, i, &plan->expected[i], error))
        {
          /* Translators: it goes before “out=@file.csv: what is wrong with that” */
          g_prefix_error (error, "%s ", C_ ("value to compare with", "expected"));
          return FALSE;
        }
    }
  return TRUE;
}

/* Without expectations, the outputs are compared between devices. */
static gboolean
compares_floats (const KilnPlan *self)
{
  for (guint i = 0; i < self->signature->n_parameters; i++)
    {
      const KilnParameter *parameter = &self->signature->parameters[i];
      gboolean is_compared = self->setup->expectations->len > 0
                                 ? self->expected[i].array != NULL
                                 : kiln_parameter_is_memory (parameter) && !parameter->is_read_only;

      if (is_compared && kiln_scalar_is_float (self->values[i].array->type.scalar))
        return TRUE;
    }
  return FALSE;
}

/* Sizes */

/* With a photo as its input, a kernel is meant to cover the photo. */
static void
follow_first_input (KilnPlan *self)
{
  for (guint i = 0; self->setup->global == NULL && i < self->signature->n_parameters; i++)
    {
      const KilnParameter *parameter = &self->signature->parameters[i];
      const KilnArray *array = self->values[i].array;
      guint n_dimensions = self->signature->n_dimensions;

      if (array == NULL || !kiln_parameter_is_memory (parameter) || parameter->is_constant ||
          parameter->is_raw)
        continue;
      if (n_dimensions == 1)
        self->setup->global = g_strdup_printf ("%zu", array->length);
      else if (n_dimensions == (array->shape.z > 1 ? 3U : 2U) && array->shape.y > 1)
        self->setup->global = kiln_sizes_to_string (
            (guint64[]){ array->shape.x, array->shape.y, array->shape.z }, n_dimensions, ",");
    }
}

static gboolean
read_sizes (const Planner *self, GError **error)
{
  KilnPlan *plan = self->plan;
  const KilnSetup *setup = plan->setup;
  guint n_local;

  plan->n_dimensions =
      kiln_arithmetic_read_sizes (setup->global, self->options, plan->global, error);
  if (plan->n_dimensions == 0)
    {
      g_prefix_error (error, "%s ", _ ("global size:"));
      return FALSE;
    }

  if (setup->local == NULL)
    {
      if (self->limits->needs_local_size)
        kiln_choose_local_size (plan->global, plan->n_dimensions, self->limits->group_size,
                                plan->local);
      return TRUE;
    }

  n_local = kiln_arithmetic_read_sizes (setup->local, self->options, plan->local, error);
  if (n_local == 0)
    g_prefix_error (error, "%s ", _ ("local size:"));
  else if (n_local != plan->n_dimensions)
    g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                 _ ("local size %s and global size %s differ in their number of dimensions"),
                 setup->local, setup->global);
  return n_local == plan->n_dimensions;
}

/* An image that is given as a count or a flat file takes the launch's shape, if that fits. */
static void
shape_images (KilnPlan *self)
{
  for (guint i = 0; i < self->signature->n_parameters; i++)
    if (self->signature->parameters[i].kind == KILN_PARAMETER_IMAGE &&
        self->values[i].array->shape.y == 1)
      {
        g_autoptr (KilnArray) flat = self->values[i].array;

        self->values[i].array =
            kiln_array_reshape (flat, KILN_SHAPE (self->global[0], self->global[1], 1));
      }
}

static void
complete (const Planner *self)
{
  g_autoptr (KilnSetup) given = self->plan->setup;

  follow_first_input (self->plan);
  self->plan->setup = kiln_setup_complete (given, self->plan->signature, self->options);
}

KilnPlan *
kiln_plan_new (const KilnSetup *setup,
               KilnSignature *signature,
               const KilnOptions *options,
               const KilnLimits *limits,
               GError **error)
{
  g_autoptr (KilnPlan) self = g_new0 (KilnPlan, 1);
  const Planner planner = { self, options, limits };

  self->signature = kiln_signature_ref (signature);
  self->setup = kiln_setup_copy (setup);
  self->values = g_new0 (KilnValue, signature->n_parameters);
  self->expected = g_new0 (KilnValue, signature->n_parameters);

  if (!check_names (self, error) || !check_nothing_missing (self, error) ||
      !check_given_once (self, setup->arguments, error) ||
      !check_given_once (self, setup->expectations, error) || !read_arguments (&planner, error))
    return NULL;

  complete (&planner);
  if (!read_sizes (&planner, error) || !kiln_plan_check_sizes (self, error) ||
      !read_arguments (&planner, error))
    return NULL;

  shape_images (self);
  if (!kiln_plan_check_memory (self, limits, error) ||
      !kiln_plan_check_images (self, limits, error) || !read_expectations (&planner, error) ||
      !kiln_tolerance_check (setup->tolerance, compares_floats (self), error))
    return NULL;
  return g_steal_pointer (&self);
}
