/* This file has a host program read its results, and judge them as kiln_array_compare() does. */

#include "core/export/kiln-host-program-private.h"
#include "core/run/kiln-tolerance.h"

/* Returns the variable that holds the output's memory once the swaps are done. */
static const KilnScriptMemory *
find_holder (const KilnHostPass *self, const KilnOutput *output)
{
  const KilnSchedule *schedule = &self->plan->schedule;
  guint index = output->memory;

  for (guint i = 0; i < schedule->n_swaps; i++)
    if (kiln_schedule_follow (schedule, schedule->swaps[i], schedule->n_rounds) == output->memory)
      index = schedule->swaps[i];
  return kiln_host_pass_get_memory (self, index);
}

/* A plain result goes back into the array that the memory was made from. */
static const KilnScriptArray *
read_output (const KilnHostPass *self, const KilnOutput *output)
{
  const KilnValue *value = &kiln_plan_get_memory (self->plan, output->memory)->value;
  KilnScriptMemory holder = *find_holder (self, output);
  KilnScript *script = kiln_script_in (self->walk->script, KILN_SECTION_RESULTS);
  const KilnScriptArray *array = holder.content.array;

  if (self->is_reference || output->is_part || holder.content.moves_on ||
      holder.name != kiln_host_pass_get_memory (self, output->memory)->name)
    array =
        kiln_script_declare_room (script,
                                  kiln_script_format (script, "%s_%s", output->name,
                                                      self->is_reference ? "expected" : "result"),
                                  value->array, output->size);

  holder.shape = value->shape;
  script->writer->read (script, &holder, output->start, array);
  return array;
}

/* An expectation with a type of its own keeps that type, unless it stands for structs. */
static KilnArray *
dup_comparable (const KilnValue *expected, const KilnArray *model, GError **error)
{
  g_autoptr (KilnArray) whole = kiln_value_dup_part (expected, 0, expected->size, error);
  g_autoptr (KilnArray) records = NULL;
  gpointer data;

  if (whole == NULL)
    return NULL;
  if (model->record == NULL)
    return kiln_array_convert (whole, (KilnElementType){ whole->type.scalar, model->type.width },
                               error);

  records = kiln_array_new_zeroed_records (
      model->record, KILN_SHAPE (whole->n_values / model->record->n_values, 1, 1), &data, error);
  return records != NULL && kiln_array_convert_into (whole, records, data, error)
             ? g_steal_pointer (&records)
             : NULL;
}

static const KilnScriptArray *
declare_expected (KilnScript *script,
                  const KilnOutput *output,
                  const KilnArray *model,
                  GError **error)
{
  const char *wish = kiln_script_format (script, "%s_expected", output->name);
  const KilnArray *head = output->expected.array;
  g_autoptr (KilnArray) converted = NULL;

  if (head->record == model->record && head->type.width == model->type.width)
    return kiln_script_declare (script, wish, &output->expected, FALSE);

  converted = dup_comparable (&output->expected, model, error);
  return converted != NULL ? kiln_script_declare_array (script, wish, converted) : NULL;
}

static gboolean
is_raw (const KilnMemory *memory)
{
  const KilnArray *array = memory->value.array;

  return memory->parameter->is_raw && array->type.scalar == KILN_SCALAR_UCHAR &&
         array->record == NULL;
}

/* The head of a generated array has values as large as any, where they are below 1. */
static void
settle_tolerance (KilnScript *script,
                  KilnScriptComparison *comparison,
                  const char *text,
                  const KilnArray *model,
                  const KilnArray *expected)
{
  KilnTolerance tolerance = kiln_array_get_tolerance_at (
      expected, kiln_tolerance_choose_for (text, model, kiln_array_get_magnitude (expected, 1)),
      comparison->column->first_value);

  comparison->relative = kiln_script_spell_double (script, tolerance.relative);
  comparison->absolute = kiln_script_spell_double (script, tolerance.absolute);
  comparison->is_picture = expected->levels > 0;
  if (comparison->is_picture)
    comparison->absolute = kiln_script_format (
        script, "%s + %s / %u", comparison->absolute,
        kiln_script_spell_double (script, KILN_PICTURE_STEPS), expected->levels);
}

/* Only the program can tell how large the reference's values are. */
static void
leave_tolerance_open (KilnScript *script,
                      KilnScriptComparison *comparison,
                      const char *text,
                      const KilnArray *model)
{
  KilnScalar scalar = comparison->column->type.scalar;
  gboolean must_be_equal = kiln_array_has_floats (model) && !kiln_scalar_is_float (scalar);
  KilnTolerance widest = kiln_tolerance_choose (must_be_equal ? NULL : text, scalar, 1);
  double usual = kiln_tolerance_choose (NULL, scalar, 1).absolute;

  comparison->shrinks =
      !must_be_equal &&
      kiln_tolerance_choose (text, scalar, G_MINDOUBLE).absolute < widest.absolute;
  comparison->relative = kiln_script_spell_double (script, widest.relative);
  comparison->absolute =
      kiln_script_spell_double (script, comparison->shrinks ? usual : widest.absolute);
  if (comparison->shrinks && widest.absolute < usual)
    comparison->ceiling = kiln_script_spell_double (script, widest.absolute);
}

static void
compare (const KilnHostPass *self,
         const KilnOutput *output,
         const KilnScriptArray *actual,
         const KilnScriptArray *expected)
{
  KilnScript *script = kiln_script_in (self->walk->script, KILN_SECTION_CHECKS);
  const KilnMemory *memory = kiln_plan_get_memory (self->plan, output->memory);
  const char *text = is_raw (memory) ? NULL : output->tolerance;
  g_autoptr (GArray) columns = kiln_script_list_columns (script, actual);

  for (guint i = 0; i < columns->len; i++)
    {
      KilnScriptComparison comparison = { output->name, actual, expected,
                                          &g_array_index (columns, KilnScriptColumn, i) };
      KilnScalar scalar = comparison.column->type.scalar;

      if (output->expected.array != NULL)
        settle_tolerance (script, &comparison, text, memory->value.array, output->expected.array);
      else
        leave_tolerance_open (script, &comparison, text, memory->value.array);
      if (scalar == KILN_SCALAR_LONG || scalar == KILN_SCALAR_ULONG)
        kiln_script_use (script, "long");
      if (comparison.is_picture)
        kiln_script_use (script, "picture");
      kiln_script_use (script, "compare");
      script->writer->compare (script, &comparison);
    }
}

static guint64
count_values (const KilnArray *model, guint64 size)
{
  return size / kiln_array_get_element_size (model) * kiln_array_get_width (model);
}

static gboolean
check_expectation (const KilnHostPass *self, const KilnOutput *output, GError **error)
{
  KilnScript *script = self->walk->script;
  const KilnArray *model = kiln_plan_get_memory (self->plan, output->memory)->value.array;
  guint64 n_actual = count_values (model, output->size);
  guint64 n_expected = count_values (output->expected.array, output->expected.size);
  const KilnScriptArray *expected;

  if (n_actual != n_expected)
    {
      script->writer->fail (script, kiln_script_format (script,
                                                        "%s has %" G_GUINT64_FORMAT
                                                        " values instead of %" G_GUINT64_FORMAT,
                                                        output->name, n_actual, n_expected));
      return TRUE;
    }

  if ((expected = declare_expected (script, output, model, error)) != NULL)
    compare (self, output, read_output (self, output), expected);
  return expected != NULL;
}

static gboolean
is_written (const guint8 *uses, const KilnOutput *output)
{
  return uses != NULL && !output->is_part && (uses[output->memory] & KILN_MEMORY_IS_WRITTEN) != 0;
}

static void
show_outputs (const KilnHostPass *self)
{
  KilnScript *script = self->walk->script;
  GPtrArray *outputs = self->walk->program->outputs->list;
  gboolean is_first = TRUE;

  for (guint i = 0; i < outputs->len; i++)
    {
      const KilnOutput *output = outputs->pdata[i];
      const KilnScriptArray *array;

      if (!is_written (self->walk->uses, output))
        continue;
      array = read_output (self, output);
      kiln_script_in (script, KILN_SECTION_CHECKS);
      if (is_first)
        kiln_script_comment (script, "Show a few of the values.");
      is_first = FALSE;
      script->writer->show (script, output->name, array);
    }
}

gboolean
kiln_host_pass_check (const KilnHostPass *self, const KilnHostPass *reference, GError **error)
{
  KilnScript *script = self->walk->script;
  GPtrArray *outputs = self->walk->program->outputs->list;

  for (guint i = 0; i < outputs->len; i++)
    {
      const KilnOutput *output = outputs->pdata[i];
      const KilnScriptArray *actual;

      if (output->expected.array == NULL && !is_written (self->walk->reference_uses, output))
        continue;

      kiln_script_use (script, "expectation");
      kiln_script_comment (kiln_script_in (script, KILN_SECTION_CHECKS),
                           kiln_script_format (script, "Compare %s with what is expected.",
                                               kiln_script_plain (script, output->name)));
      if (output->expected.array != NULL)
        {
          if (!check_expectation (self, output, error))
            return FALSE;
          continue;
        }
      actual = read_output (self, output);
      compare (self, output, actual, read_output (reference, output));
    }

  if (!kiln_script_uses (script, "expectation"))
    show_outputs (self);
  return TRUE;
}
