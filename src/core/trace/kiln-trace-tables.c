/* This file reads a KILN_WIRE_TABLES. A worker may be on another machine or damaged, so each index
 * is checked. */

#include <string.h>

#include "core/log/kiln-log-private.h"
#include "core/trace/kiln-trace-private.h"

typedef struct
{
  KilnWholeTrace *whole;
  const KilnTraceSetting *setting;
  gboolean is_malformed;
} Reader;

static guint
check_index (Reader *self, guint index, guint count)
{
  self->is_malformed |= index >= count;
  return index < count ? index : 0;
}

static const KilnTraceType *
get_type (Reader *self, guint index)
{
  return self->whole->types->pdata[check_index (self, index, self->whole->types->len)];
}

static const char *
keep_text (Reader *self, const char *text)
{
  return text != NULL ? g_string_chunk_insert_const (self->whole->texts, text) : NULL;
}

static void
read_facts (Reader *self, GVariant *table)
{
  KilnTrace *trace = &self->whole->trace;
  KilnGroupFacts *facts = &trace->facts;
  guint64 count = 1;

  if (g_variant_get_size (table) == sizeof *facts)
    memcpy (facts, g_variant_get_data (table), sizeof *facts);
  for (guint i = 0; i < 3; i++)
    count *= MIN (facts->size[i], KILN_MAX_RECORDED_ITEMS + 1);
  self->is_malformed = count == 0 || count > KILN_MAX_RECORDED_ITEMS || facts->n_dimensions - 1 > 2;
  for (guint i = 0; i < KILN_N_SPACES; i++)
    self->is_malformed |= facts->offset_bits[i] - 1 > 62 || facts->block_bits[i] > 32;
  if (self->is_malformed)
    return;

  trace->n_items = count;
  trace->items = g_new (KilnTraceItem, count);
  for (guint i = 0; i < count; i++)
    {
      KilnTraceItem *item = &trace->items[i];

      *item = (KilnTraceItem){ .cut = KILN_TRACE_NONE, KILN_TRACE_NONE, KILN_TRACE_NONE };
      for (guint j = 0, rest = i; j < 3; rest /= facts->size[j++])
        {
          item->local_id[j] = rest % facts->size[j];
          item->id[j] = facts->offset[j] + facts->group[j] * facts->local[j] + item->local_id[j];
        }
    }
}

static KilnTraceType *
add_type (Reader *self, KilnTraceType type)
{
  g_ptr_array_add (self->whole->types, g_memdup2 (&type, sizeof type));
  return self->whole->types->pdata[self->whole->types->len - 1];
}

static void
read_type (Reader *self, KilnTraceType *type, GVariant *table, gsize index)
{
  g_autoptr (GVariantIter) members = NULL;
  guint32 form, element, space;
  const char *name;
  guint64 offset;

  g_variant_get_child (table, index, "(u&stutua(stu))", &form, &name, &type->size, &element,
                       &type->length, &space, &members);
  type->form = check_index (self, form, KILN_N_FORMS);
  type->name = keep_text (self, name);
  type->element = get_type (self, element);
  type->space = check_index (self, space, KILN_N_SPACES + 1);
  type->members = g_new (KilnTraceMember, g_variant_iter_n_children (members));
  while (g_variant_iter_next (members, "(&stu)", &name, &offset, &element))
    type->members[type->n_members++] =
        (KilnTraceMember){ keep_text (self, name), offset, get_type (self, element) };

  /* Such a number, like the __int128 of clang, has no text. */
  if (type->form <= KILN_FORM_POINTER &&
      (type->size - 1 > 7 || (type->size & (type->size - 1)) != 0 ||
       (type->form == KILN_FORM_FLOAT && type->size == 1)))
    type->form = KILN_FORM_OPAQUE;
}

static void
read_types (Reader *self, GVariant *table)
{
  gsize count = g_variant_n_children (table);

  self->is_malformed = count == 0;
  for (gsize i = 0; i < count; i++)
    add_type (self, (KilnTraceType){ 0 });
  for (gsize i = 0; i < count; i++)
    read_type (self, self->whole->types->pdata[i], table, i);
}

static void
read_scopes (Reader *self, GVariant *table)
{
  KilnTraceScope scope;

  self->is_malformed = g_variant_n_children (table) == 0;
  for (gsize i = 0; i < g_variant_n_children (table); i++)
    {
      g_variant_get_child (table, i, "(u&s)", &scope.parent, &scope.function);
      scope = (KilnTraceScope){ check_index (self, scope.parent, MAX (i, 1)),
                                keep_text (self, scope.function) };
      g_array_append_val (self->whole->trace.scopes, scope);
      g_ptr_array_add (self->whole->residents, g_array_new (FALSE, FALSE, sizeof (guint)));
    }
}

static void
read_loops (Reader *self, GVariant *table)
{
  GArray *loops = self->whole->loops;

  g_array_append_vals (loops, g_variant_get_data (table), g_variant_n_children (table));
  for (guint i = 0; i < loops->len; i++)
    check_index (self, g_array_index (loops, guint, i), MAX (i, 1));
}

static void
read_variables (Reader *self, GVariant *table)
{
  for (guint i = 0; i < g_variant_n_children (table); i++)
    {
      KilnTraceVariable variable;
      guint32 type;

      g_variant_get_child (table, i, "(&suuub)", &variable.name, &type, &variable.scope,
                           &variable.line, &variable.is_parameter);
      variable.name = keep_text (self, variable.name);
      variable.type = get_type (self, type);
      variable.scope = check_index (self, variable.scope, self->whole->residents->len);
      g_array_append_val (self->whole->trace.variables, variable);
      g_array_append_val (self->whole->residents->pdata[variable.scope], i);
    }
}

static const KilnTraceLine *
find_line (Reader *self, GHashTable *known, const KilnLogPosition *position)
{
  KilnTrace *trace = &self->whole->trace;
  guint cooked_line =
      position->line > 0 ? kiln_log_find_cooked_line (trace->cooked, position, NULL) : 0;
  KilnTraceLine *line = g_hash_table_lookup (known, GUINT_TO_POINTER (cooked_line));
  g_autoptr (KilnDiagnostic) placed = NULL;

  if (line != NULL || cooked_line == 0)
    return line;

  placed = kiln_log_diagnose (trace->cooked, KILN_SEVERITY_NOTE, "", position, cooked_line);
  if (placed->file == NULL)
    return NULL;

  line = g_new (KilnTraceLine, 1);
  *line = (KilnTraceLine){ keep_text (self, placed->file), placed->line, placed->place,
                           keep_text (self, placed->source_line != NULL ? placed->source_line : ""),
                           cooked_line };
  line->place.path = keep_text (self, placed->place.path);
  g_ptr_array_add (trace->lines, line);
  g_hash_table_insert (known, GUINT_TO_POINTER (cooked_line), line);
  return line;
}

static void
read_sites (Reader *self, GVariant *table)
{
  g_autoptr (GHashTable) known = g_hash_table_new (NULL, NULL);

  for (gsize i = 0; i < g_variant_n_children (table); i++)
    {
      KilnLogPosition position;
      guint32 scope, loop;
      const char *callee;
      KilnTraceSite site;

      g_variant_get_child (table, i, "(^&ayuuuu&s)", &position.file, &position.line,
                           &position.column, &scope, &loop, &callee);
      site =
          (KilnTraceSite){ scope > 0 ? find_line (self, known, &position) : NULL, position.column,
                           check_index (self, scope, self->whole->residents->len),
                           check_index (self, loop, self->whole->loops->len),
                           keep_text (self, callee) };
      g_array_append_val (self->whole->trace.sites, site);
    }
}

static const KilnTraceType *
add_row (Reader *self,
         KilnForm form,
         const char *name,
         const KilnTraceType *element,
         guint64 length)
{
  return add_type (self, (KilnTraceType){ form, keep_text (self, name), length * element->size,
                                          element, length });
}

/* The kernel does not know what an image or a void pointer holds, but the set-up does. */
static const KilnTraceType *
add_element (Reader *self, KilnElementType type)
{
  g_autofree char *name = kiln_element_type_to_string (type);
  const KilnTraceType *scalar =
      add_type (self, (KilnTraceType){ kiln_scalar_is_float (type.scalar)    ? KILN_FORM_FLOAT
                                       : kiln_scalar_is_signed (type.scalar) ? KILN_FORM_SIGNED
                                                                             : KILN_FORM_UNSIGNED,
                                       kiln_scalar_get_name (type.scalar),
                                       kiln_scalar_get_size (type.scalar) });

  return type.width > 1 ? add_row (self, KILN_FORM_VECTOR, name, scalar, type.width) : scalar;
}

static void
settle_parameter (Reader *self, KilnTraceRegion *region, guint64 size)
{
  const KilnPlannedLaunch *launch = kiln_plan_get_launch (self->setting->plan, self->setting->beat);
  const KilnPlannedArgument *argument = &launch->arguments[region->argument];
  const KilnTraceType *element = region->type->element;
  const KilnValue *value =
      argument->memory != KILN_NO_MEMORY
          ? &kiln_plan_get_memory (self->setting->plan, argument->memory)->value
          : NULL;
  g_autofree char *name = NULL;
  guint64 length;

  if (element->form == KILN_FORM_OPAQUE || element->size == 0)
    element = add_element (self, value != NULL ? value->array->type : KILN_ELEMENT_TYPE (UCHAR, 1));
  length = (argument->size > 0 ? MIN (argument->size, size) : size) / element->size;
  name = g_strdup_printf ("%s[%" G_GUINT64_FORMAT "]", element->name, length);

  region->variable = NULL;
  region->type = add_row (self, KILN_FORM_ARRAY, name, element, length);
  region->shape = KILN_SHAPE (length, 1, 1);
  if (value != NULL && value->shape.y > 1 &&
      value->shape.x * value->shape.y * value->shape.z == length)
    region->shape = value->shape;
  else if (value != NULL && launch->global[0] * launch->global[1] * launch->global[2] == length)
    region->shape = KILN_SHAPE (launch->global[0], launch->global[1], launch->global[2]);
}

static KilnShape
measure_variable (const KilnTraceType *type)
{
  KilnShape shape = KILN_SHAPE (1, 1, 1);

  for (guint i = 0; type->form == KILN_FORM_ARRAY && i < G_MAXUINT8; i++, type = type->element)
    shape = KILN_SHAPE (type->length, shape.x, shape.y * shape.z);
  return shape;
}

static int
compare_regions (gconstpointer first, gconstpointer second)
{
  const KilnTraceRegion *a = first, *b = second;

  if (a->argument != b->argument)
    return a->argument < b->argument ? -1 : 1;
  return strcmp (a->name, b->name);
}

static void
read_regions (Reader *self, GVariant *table)
{
  const KilnPlannedLaunch *launch = kiln_plan_get_launch (self->setting->plan, self->setting->beat);
  KilnTrace *trace = &self->whole->trace;

  for (gsize i = 0; i < g_variant_n_children (table); i++)
    {
      guint32 variable, space, flags;
      KilnTraceRegion region;
      guint64 size;

      g_variant_get_child (table, i, "(uuuuutt)", &variable, &region.argument, &space, &flags,
                           &region.block, &region.start, &size);
      check_index (self, variable, trace->variables->len);
      if (region.argument != KILN_NO_ARGUMENT)
        check_index (self, region.argument, launch->signature->n_parameters);
      if (self->is_malformed)
        return;

      region.variable = &g_array_index (trace->variables, KilnTraceVariable, variable);
      region.name = region.variable->name;
      region.type = region.variable->type;
      region.space = check_index (self, space, KILN_N_SPACES);
      region.flags = flags;
      if (region.argument != KILN_NO_ARGUMENT)
        settle_parameter (self, &region, size);
      else
        region.shape = measure_variable (region.type);
      g_array_append_val (trace->regions, region);
    }
  g_array_sort (trace->regions, compare_regions);
}

static int
compare_pieces (gconstpointer first, gconstpointer second)
{
  const KilnTracePiece *a = first, *b = second;

  if (a->block != b->block)
    return a->block < b->block ? -1 : 1;
  return (a->offset > b->offset) - (a->offset < b->offset);
}

static void
read_pieces (Reader *self, GVariant *table)
{
  gsize left;
  KilnTracePiece piece = { .bytes =
                               g_bytes_get_data (self->whole->parts[KILN_PART_CONTENT], &left) };
  GVariantIter pieces;

  g_variant_iter_init (&pieces, table);
  while (g_variant_iter_next (&pieces, "(utt)", &piece.block, &piece.offset, &piece.size) &&
         !(self->is_malformed = piece.size - 1 >= left || piece.offset > G_MAXINT64))
    {
      g_array_append_val (self->whole->pieces, piece);
      piece.bytes += piece.size;
      left -= piece.size;
    }
  g_array_sort (self->whole->pieces, compare_pieces);
}

gboolean
kiln_trace_read_tables (KilnWholeTrace *whole, const KilnTraceSetting *setting)
{
  static void (*const readers[]) (Reader *, GVariant *) = {
    read_facts,     read_types, read_scopes,  read_loops,
    read_variables, read_sites, read_regions, read_pieces,
  };
  g_autoptr (GVariant) tables = g_variant_ref_sink (g_variant_new_from_bytes (
      G_VARIANT_TYPE (KILN_WIRE_TABLES), whole->parts[KILN_PART_TABLES], FALSE));
  Reader self = { whole, setting };

  for (gsize i = 0; i < G_N_ELEMENTS (readers) && !self.is_malformed; i++)
    {
      g_autoptr (GVariant) table = g_variant_get_child_value (tables, i);

      readers[i](&self, table);
    }
  return !self.is_malformed;
}
