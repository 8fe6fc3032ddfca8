#include "helpers/oclgrind/kiln-variable.h"

static const KilnMember *
find_member (const KilnDataType *type, gsize offset)
{
  for (guint i = 0; i < type->n_members; i++)
    if (offset - type->members[i].offset < type->members[i].type->size)
      return &type->members[i];
  return NULL;
}

/* Returns the type of the part of @type that holds @offset, and makes @offset relative to that
 * part. Returns NULL in padding. If there is a @name, the part's own is appended to it. */
static const KilnDataType *
descend (const KilnDataType *type, gsize *offset, GString *name)
{
  const KilnMember *member;
  gsize index;

  if (type->element == NULL)
    {
      if ((member = find_member (type, *offset)) == NULL)
        return NULL;
      if (name != NULL && *member->name != '\0')
        g_string_append_printf (name, ".%s", member->name);
      *offset -= member->offset;
      return member->type;
    }

  if (type->element->size == 0 || (index = *offset / type->element->size) >= type->length)
    return NULL;
  if (name != NULL && type->kind == KILN_DATA_ARRAY)
    g_string_append_printf (name, "[%zu]", index);
  else if (name != NULL && type->length <= 4)
    g_string_append_printf (name, ".%c", "xyzw"[index]);
  else if (name != NULL)
    g_string_append_printf (name, ".s%zx", index);
  *offset %= type->element->size;
  return type->element;
}

KilnByteRole
kiln_variable_get_role (const KilnVariable *self, gsize offset)
{
  KilnByteRole role = KILN_BYTE_PLAIN;

  for (const KilnDataType *type = self->type; type != NULL; type = descend (type, &offset, NULL))
    if (type->kind == KILN_DATA_SCALAR)
      return role;
    else if (type->kind == KILN_DATA_UNION)
      return KILN_BYTE_PLAIN;
    else if (type->kind == KILN_DATA_STRUCT)
      role = KILN_BYTE_MEMBER;
  return KILN_BYTE_PADDING;
}

char *
kiln_variable_name_part (const KilnVariable *self, gsize offset, gsize size)
{
  GString *name = g_string_new (self->name);
  const KilnDataType *type = self->type;

  while (type != NULL && type->kind != KILN_DATA_SCALAR && type->kind != KILN_DATA_UNION &&
         (size < type->size || type->kind == KILN_DATA_ARRAY))
    type = descend (type, &offset, name);
  return g_string_free (name, FALSE);
}
