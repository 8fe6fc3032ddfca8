#include "core/trace/kiln-trace-value.h"

#include <string.h>

#include "core/trace/kiln-trace-private.h"

/* A text has about so many numbers, and its parts lie at most so deep. */
#define MAX_SHOWN 64
#define MAX_DEPTH 32

KilnTraceValue
kiln_trace_region_get_value (const KilnTraceRegion *region, guint time)
{
  return (KilnTraceValue){ region->type,
                           { region->space, 0, region->block, (gint64) region->start },
                           time };
}

gboolean
kiln_trace_type_get_scalar (const KilnTraceType *type, KilnScalar *scalar)
{
  if (type->form == KILN_FORM_OPAQUE || type->form > KILN_FORM_POINTER)
    return FALSE;

  for (*scalar = 0; *scalar < KILN_N_SCALARS; (*scalar)++)
    if (kiln_scalar_get_size (*scalar) == type->size &&
        (kiln_scalar_is_float (*scalar)    ? KILN_FORM_FLOAT
         : kiln_scalar_is_signed (*scalar) ? KILN_FORM_SIGNED
                                           : KILN_FORM_UNSIGNED) ==
            (type->form <= KILN_FORM_FLOAT ? type->form : KILN_FORM_UNSIGNED))
      return TRUE;
  return FALSE;
}

KilnContent
kiln_trace_value_read (const KilnTrace *trace, const KilnTraceValue *self, guint8 bytes[8])
{
  memcpy (bytes, self->bytes, sizeof self->bytes);
  return self->is_detached ? self->content
                           : kiln_trace_read (trace, &self->address, MIN (self->type->size, 8),
                                              self->time, bytes, NULL);
}

guint64
kiln_trace_value_count_parts (const KilnTraceValue *self)
{
  const KilnTraceType *type = self->type;

  if (type->form == KILN_FORM_POINTER)
    return type->element->form != KILN_FORM_OPAQUE;
  if (type->form == KILN_FORM_STRUCT)
    return type->n_members;
  return type->form > KILN_FORM_POINTER ? type->length : 0;
}

/* Finds the whole variable or region that @address belongs to. */
static const char *
find_holder (const KilnTrace *trace,
             const KilnTraceAddress *address,
             guint time,
             KilnTraceValue *holder)
{
  const KilnTraceVariable *variable;
  const KilnTraceRegion *region;
  guint declaration;

  if (address->space != KILN_SPACE_PRIVATE)
    {
      region = kiln_trace_find_region (trace, address->space, address->block, address->offset);
      if (region != NULL)
        *holder = kiln_trace_region_get_value (region, time);
      return region != NULL ? region->name : NULL;
    }

  if ((declaration = kiln_trace_find_tenant (trace, address, time)) == KILN_TRACE_NONE)
    return NULL;
  *holder = kiln_trace_get_declared (trace, declaration, time);
  variable = &g_array_index (trace->variables, KilnTraceVariable, trace->events[declaration].size);
  return variable->name;
}

static KilnTraceValue
detach (const KilnTraceValue *model, const KilnTraceType *type)
{
  return (KilnTraceValue){ type, model->address, model->time, TRUE, KILN_CONTENT_UNKNOWN };
}

static KilnTraceValue
follow (const KilnTrace *trace, const KilnTraceValue *pointer, gint64 index)
{
  const KilnTraceType *type = pointer->type;
  KilnTraceValue target = { type->element, .time = pointer->time }, holder;
  guint64 number;

  if (kiln_trace_value_read (trace, pointer, (guint8 *) &number) != KILN_CONTENT_KNOWN ||
      type->space == KILN_N_SPACES)
    return detach (pointer, type->element);

  target.address = kiln_trace_locate_pointer (trace, type->space, pointer->address.item,
                                              number + (guint64) index * type->element->size);
  if (type->space == KILN_SPACE_GLOBAL)
    return target;
  if (find_holder (trace, &target.address, pointer->time, &holder) == NULL ||
      (guint64) target.address.offset - holder.address.offset >= holder.type->size)
    return detach (pointer, type->element);
  target.address.since = holder.address.since;
  return target;
}

KilnTraceValue
kiln_trace_value_get_part (const KilnTrace *trace,
                           const KilnTraceValue *self,
                           gint64 index,
                           GString *suffix)
{
  const KilnTraceType *type = self->type;
  KilnTraceValue part = *self;

  if (type->form == KILN_FORM_STRUCT)
    {
      if (suffix != NULL && *type->members[index].name != '\0')
        g_string_append_printf (suffix, ".%s", type->members[index].name);
      part.type = type->members[index].type;
      part.address.offset = (gint64) (part.address.offset + type->members[index].offset);
      return part;
    }

  if (suffix != NULL && type->form != KILN_FORM_VECTOR)
    g_string_append_printf (suffix, "[%" G_GINT64_FORMAT "]", index);
  else if (suffix != NULL && type->length <= 4)
    g_string_append_printf (suffix, ".%c", "xyzw"[index & 3]);
  else if (suffix != NULL)
    g_string_append_printf (suffix, ".s%x", (guint) index);

  if (type->form == KILN_FORM_POINTER)
    return follow (trace, self, index);
  part.type = type->element;
  part.address.offset = (gint64) (part.address.offset + (guint64) index * type->element->size);
  part.is_detached |= (guint64) index >= type->length;
  part.content = KILN_CONTENT_UNKNOWN;
  return part;
}

/* Finds the part of @type in which @offset lies. An array has one even outside its bounds. */
static gboolean
find_part (const KilnTraceType *type, gint64 offset, gsize size, gint64 *index)
{
  gint64 each = type->form > KILN_FORM_POINTER ? (gint64) type->element->size : 0;

  if (type->form == KILN_FORM_STRUCT)
    for (*index = 0; *index < type->n_members; (*index)++)
      if (offset - type->members[*index].offset < type->members[*index].type->size &&
          size <= type->members[*index].type->size)
        return TRUE;
  if (type->form == KILN_FORM_STRUCT || each <= 0)
    return FALSE;

  *index = offset / each - (offset % each < 0);
  return type->form == KILN_FORM_ARRAY || ((guint64) *index < type->length && size <= (gsize) each);
}

char *
kiln_trace_name_address (const KilnTrace *trace,
                         const KilnTraceAddress *address,
                         gsize size,
                         guint time,
                         KilnTraceValue *value)
{
  const char *holder = find_holder (trace, address, time, value);
  GString *name = holder != NULL ? g_string_new (holder) : NULL;
  gint64 index;

  for (guint i = 0; name != NULL && i < MAX_DEPTH; i++)
    {
      /* A buffer always gets an index, even if it has a single element. */
      gboolean is_whole = size >= value->type->size &&
                          (value->type->form != KILN_FORM_ARRAY || value->type->length > 1);

      if (is_whole ||
          !find_part (value->type, (gint64) ((guint64) address->offset - value->address.offset),
                      size, &index))
        break;
      *value = kiln_trace_value_get_part (trace, value, index, name);
    }
  return name != NULL ? g_string_free (name, FALSE) : NULL;
}

static void
append_pointer (GString *text, const KilnTrace *trace, const KilnTraceValue *self, guint64 pointer)
{
  const KilnTraceType *type = self->type;
  g_autofree char *name = NULL;
  KilnTraceAddress address;
  KilnTraceValue value;

  if (type->space != KILN_N_SPACES && pointer != 0)
    {
      address = kiln_trace_locate_pointer (trace, type->space, self->address.item, pointer);
      name = kiln_trace_name_address (trace, &address, type->element->size, self->time, &value);
    }

  if (name == NULL && pointer == 0)
    g_string_append (text, "null");
  else if (name == NULL)
    g_string_append_printf (text, "0x%" G_GINT64_MODIFIER "x", pointer);
  else
    g_string_append_printf (text, "%s%s", g_str_has_suffix (name, "]") ? "" : "&", name);
  if (name != NULL && address.offset != value.address.offset)
    g_string_append_printf (text, "%+" G_GINT64_FORMAT "B",
                            (gint64) ((guint64) address.offset - value.address.offset));
}

static void
append_scalar (GString *text, const KilnTrace *trace, const KilnTraceValue *self, KilnScalar scalar)
{
  char digits[KILN_SCALAR_TEXT_SIZE];
  guint64 bits;
  KilnContent content = kiln_trace_value_read (trace, self, (guint8 *) &bits);

  if (content != KILN_CONTENT_KNOWN)
    g_string_append (text, content == KILN_CONTENT_UNSET ? "?" : "??");
  else if (self->type->form == KILN_FORM_POINTER)
    append_pointer (text, trace, self, bits);
  else if (self->type->form == KILN_FORM_BOOL)
    g_string_append (text, bits != 0 ? "true" : "false");
  else
    g_string_append (text, kiln_scalar_format (scalar, &bits, digits));
}

static void
append_value (GString *text,
              const KilnTrace *trace,
              const KilnTraceValue *self,
              int *room,
              guint depth)
{
  const KilnTraceType *type = self->type;
  KilnScalar scalar;

  *room -= type->form <= KILN_FORM_POINTER || kiln_trace_value_count_parts (self) == 0;
  if (kiln_trace_type_get_scalar (type, &scalar))
    append_scalar (text, trace, self, scalar);
  else if (type->form <= KILN_FORM_POINTER)
    g_string_append_printf (text, "<%s>", type->name);
  if (type->form <= KILN_FORM_POINTER)
    return;

  g_string_append_c (text, type->form == KILN_FORM_VECTOR ? '(' : '{');
  for (guint64 i = 0; i < kiln_trace_value_count_parts (self); i++)
    {
      KilnTraceValue part = kiln_trace_value_get_part (trace, self, (gint64) i, NULL);

      g_string_append (text, i > 0 ? ", " : "");
      if (*room <= 0 || depth == MAX_DEPTH)
        {
          g_string_append (text, "…");
          (*room)--;
          break;
        }
      if (type->form == KILN_FORM_STRUCT && *type->members[i].name != '\0')
        g_string_append_printf (text, "%s=", type->members[i].name);
      append_value (text, trace, &part, room, depth + 1);
    }
  g_string_append_c (text, type->form == KILN_FORM_VECTOR ? ')' : '}');
}

char *
kiln_trace_value_format (const KilnTrace *trace, const KilnTraceValue *self)
{
  GString *text = g_string_new (NULL);
  int room = MAX_SHOWN;

  append_value (text, trace, self, &room, 0);
  return g_string_free (text, FALSE);
}

KilnArray *
kiln_trace_region_dup_array (const KilnTrace *trace,
                             const KilnTraceRegion *region,
                             guint time,
                             gsize max_size,
                             guint8 **contents)
{
  const KilnTraceValue value = kiln_trace_region_get_value (region, time);
  const KilnTraceType *element = region->type;
  gsize size = MIN (region->type->size, max_size);
  guint8 *data = g_malloc (size + 1);
  g_autoptr (GBytes) bytes = g_bytes_new_take (data, size);
  g_autoptr (KilnArray) row = NULL;
  KilnElementType type;

  for (guint i = 0; i < MAX_DEPTH && element->form == KILN_FORM_ARRAY; i++)
    element = element->element;
  if (!kiln_element_type_parse (element->name, &type))
    type = KILN_ELEMENT_TYPE (UCHAR, 1);

  if (contents != NULL)
    *contents = g_malloc (size + 1);
  kiln_trace_read (trace, &value.address, size, time, data, contents != NULL ? *contents : NULL);
  row = kiln_array_new (type, bytes);
  return kiln_array_reshape (row, region->shape);
}
