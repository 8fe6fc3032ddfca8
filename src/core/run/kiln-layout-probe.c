#include "core/run/kiln-layout-probe.h"

#include "core/kiln-memory.h"

/* Each question is a kernel to compile. A struct that needs more stays raw. */
#define MAX_QUESTIONS 2000

/* Which questions are asked must not depend on the answers. */
typedef struct
{
  KilnQuestions *questions;
  KilnMacros *macros;
  const char *type;
  gboolean has_failed;
} Asker;

static void ask_members (Asker *self,
                         const KilnAggregate *aggregate,
                         const char *prefix,
                         gsize base,
                         GArray *fields);

static gsize
count_bytes (const KilnField *field)
{
  gsize size =
      field->record != NULL ? field->record->size : kiln_element_type_get_size (field->type);

  for (guint i = 0; i < field->n_axes; i++)
    size *= field->axes[i];
  return size;
}

/* Makes each item of @field an array of @size bytes. */
static void
make_opaque (Asker *self, KilnField *field, gsize size)
{
  field->type = KILN_ELEMENT_TYPE (UCHAR, 1);
  if (field->n_axes == KILN_MAX_FIELD_AXES)
    self->has_failed = TRUE;
  else
    field->axes[field->n_axes++] = size;
}

static KilnRecord *
ask_record (Asker *self, const KilnAggregate *aggregate, const char *prefix, gsize base, gsize size)
{
  GArray *fields = kiln_field_array_new ();

  ask_members (self, aggregate, prefix, base, fields);
  return kiln_record_new (*prefix == '\0'           ? self->type
                          : aggregate->name != NULL ? aggregate->name
                          : aggregate->is_union     ? "union"
                                                    : "struct",
                          size, fields);
}

static KilnField
ask_field (Asker *self, const KilnDeclaredMember *member, const char *prefix, gsize base)
{
  g_autofree char *path = g_strconcat (prefix, member->name, NULL);
  KilnField field = { g_strdup (member->name), .type = KILN_ELEMENT_TYPE (UCHAR, 1) };
  KilnProbeAnswer answer;
  gsize size;

  self->has_failed |= member->n_axes > KILN_MAX_FIELD_AXES;

  /* The driver's own macros must stay: PoCL renames a field "min" as it does the function. */
  if (self->macros != NULL && kiln_macros_was_set (self->macros, member->name))
    kiln_questions_protect_name (self->questions, member->name);
  while (field.n_axes < MIN (member->n_axes, KILN_MAX_FIELD_AXES))
    {
      answer = kiln_questions_ask (self->questions,
                                   "sizeof (((%s *) 0)->%s); sizeof (((%s *) 0)->%s[0])",
                                   self->type, path, self->type, path);
      field.axes[field.n_axes++] = answer.first / MAX (answer.second, 1);
      kiln_take_string (&path, g_strconcat (path, "[0]", NULL));
    }

  answer = kiln_questions_ask (self->questions,
                               "__builtin_offsetof (%s, %s); " KILN_TYPE_CODE
                               " (__typeof__ (((%s *) 0)->%s))",
                               self->type, path, self->type, path);
  field.offset = answer.first - base;
  size = MAX (answer.second, KILN_FIRST_SIZE_CODE) - KILN_FIRST_SIZE_CODE;
  if (member->aggregate != NULL)
    {
      kiln_take_string (&path, g_strconcat (path, ".", NULL));
      field.record = ask_record (self, member->aggregate, path, answer.first, size);
    }

  if (field.record == NULL && !kiln_type_code_read (answer.second, &field.type))
    make_opaque (self, &field, size);
  return field;
}

/* Comparing by @field must miss no difference in another member. Integers are compared exactly. */
static gboolean
can_stand_for (const KilnField *field, GArray *members)
{
  if (field->record != NULL || field->type.width == 3)
    return FALSE;

  for (guint i = 0; i < members->len; i++)
    {
      const KilnField *other = &g_array_index (members, KilnField, i);

      if (other->offset < field->offset ||
          other->offset + count_bytes (other) > field->offset + count_bytes (field) ||
          (kiln_scalar_is_float (field->type.scalar) &&
           (other->record != NULL || other->type.scalar != field->type.scalar)))
        return FALSE;
    }
  return TRUE;
}

/* A union counts as one of its @members if that can stand for all, and otherwise as bytes. */
static KilnField
choose_for_union (GArray *members)
{
  KilnField bytes = { .offset = G_MAXSIZE, .type = KILN_ELEMENT_TYPE (UCHAR, 1), .n_axes = 1 };
  gsize end = 0;

  for (guint i = 0; i < members->len; i++)
    {
      KilnField member = g_array_index (members, KilnField, i);

      if (can_stand_for (&member, members))
        {
          member.name = g_strdup (member.name);
          return member;
        }
      bytes.offset = MIN (bytes.offset, member.offset);
      end = MAX (end, member.offset + count_bytes (&member));
    }

  bytes.name = g_strconcat (g_array_index (members, KilnField, 0).name, "_bytes", NULL);
  bytes.axes[0] = end - bytes.offset;
  return bytes;
}

/* The members of an anonymous struct or union count as fields of the struct around it. */
static void
ask_members (Asker *self,
             const KilnAggregate *aggregate,
             const char *prefix,
             gsize base,
             GArray *fields)
{
  g_autoptr (GArray) alternatives = aggregate->is_union ? kiln_field_array_new () : NULL;
  GArray *found = aggregate->is_union ? alternatives : fields;
  KilnField field;

  if (aggregate->members == NULL || kiln_questions_count (self->questions) > MAX_QUESTIONS)
    {
      self->has_failed = TRUE;
      return;
    }

  for (guint i = 0; i < aggregate->members->len; i++)
    {
      const KilnDeclaredMember *member = &g_array_index (aggregate->members, KilnDeclaredMember, i);

      if (member->name == NULL)
        ask_members (self, member->aggregate, prefix, base, found);
      else
        {
          field = ask_field (self, member, prefix, base);
          g_array_append_val (found, field);
        }
    }

  if (alternatives != NULL && alternatives->len > 0)
    {
      field = choose_for_union (alternatives);
      g_array_append_val (fields, field);
    }
}

KilnRecord *
kiln_layout_probe_ask (KilnQuestions *questions,
                       KilnMacros *macros,
                       const char *type,
                       const KilnAggregate *aggregate,
                       gsize size)
{
  Asker asker = { questions, macros, type };
  gboolean can_be_told = size < KILN_ANSWER_LIMIT - KILN_FIRST_SIZE_CODE;
  g_autoptr (KilnRecord) record = ask_record (&asker, aggregate, "", 0, can_be_told ? size : 0);

  return asker.has_failed ? NULL : g_steal_pointer (&record);
}
