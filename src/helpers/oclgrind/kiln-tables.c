#include "helpers/oclgrind/kiln-tables.h"

#include <string.h>

#define PAGE_SIZE 256

/* Of the memory that the group does not touch, a record has the start of each buffer. */
#define HEAD_SIZE ((gsize) 1 << 20)

#define OPAQUE_PREFIX "opencl_"

struct _KilnTables
{
  GHashTable *indices; /* This maps a type, a nest or a variable to its index, plus 1. */
  GPtrArray *types;
  GPtrArray *scopes;
  GPtrArray *loops;
  GPtrArray *variables;
  GVariantBuilder sites;
  guint n_sites;
  GVariantBuilder regions;

  GHashTable *pages; /* This maps a block to a byte for each page, which says whether it is kept. */
  GVariantBuilder pieces;
  GByteArray *content;
};

static GPtrArray *
new_table (void)
{
  GPtrArray *table = g_ptr_array_new ();

  g_ptr_array_add (table, NULL);
  return table;
}

KilnTables *
kiln_tables_new (void)
{
  KilnTables *self = g_new (KilnTables, 1);

  *self = (KilnTables){ g_hash_table_new (NULL, NULL),
                        new_table (),
                        new_table (),
                        new_table (),
                        g_ptr_array_new (),
                        .pages = g_hash_table_new_full (NULL, NULL, NULL, g_free),
                        .content = g_byte_array_new () };
  g_variant_builder_init (&self->sites, G_VARIANT_TYPE ("a(ayuuuus)"));
  g_variant_builder_init (&self->regions, G_VARIANT_TYPE ("a(uuuuutt)"));
  g_variant_builder_init (&self->pieces, G_VARIANT_TYPE ("a(utt)"));
  return self;
}

static guint
find_entry (KilnTables *self, GPtrArray *table, gconstpointer entry)
{
  guint known = GPOINTER_TO_UINT (g_hash_table_lookup (self->indices, entry));

  if (entry == NULL || known > 0)
    return MAX (known, 1) - 1;
  g_ptr_array_add (table, (gpointer) entry);
  g_hash_table_insert (self->indices, (gpointer) entry, GUINT_TO_POINTER (table->len));
  return table->len - 1;
}

static guint
find_nest (KilnTables *self, GPtrArray *table, const KilnNest *nest)
{
  if (nest != NULL)
    find_nest (self, table, nest->parent);
  return find_entry (self, table, nest);
}

guint
kiln_tables_find_variable (KilnTables *self, const KilnVariable *variable)
{
  return find_entry (self, self->variables, variable);
}

guint
kiln_tables_add_site (KilnTables *self, const KilnInstruction *instruction)
{
  g_autofree char *callee =
      g_utf8_make_valid (instruction->builtin != NULL ? instruction->builtin : "", -1);

  g_variant_builder_add (&self->sites, "(^ayuuuus)",
                         instruction->file != NULL ? instruction->file : "", instruction->line,
                         instruction->column, find_nest (self, self->scopes, instruction->scope),
                         find_nest (self, self->loops, instruction->loop), callee);
  return self->n_sites++;
}

gsize
kiln_tables_keep_pages (KilnTables *self, const KilnTouch *touch)
{
  const KilnMemoryRange *range = &touch->range;
  guint8 *is_kept = g_hash_table_lookup (self->pages, GSIZE_TO_POINTER (range->block));
  gsize before = self->content->len;

  if (is_kept == NULL)
    g_hash_table_insert (self->pages, GSIZE_TO_POINTER (range->block),
                         is_kept = g_malloc0 (touch->block_size / PAGE_SIZE + 1));

  for (gsize page = range->offset / PAGE_SIZE; page * PAGE_SIZE < range->offset + range->size;
       page++)
    {
      guint64 start = page * PAGE_SIZE, end;

      if (is_kept[page])
        continue;
      is_kept[page] = TRUE;
      while ((page + 1) * PAGE_SIZE < range->offset + range->size && !is_kept[page + 1])
        is_kept[++page] = TRUE;
      end = MIN ((page + 1) * PAGE_SIZE, touch->block_size);
      g_variant_builder_add (&self->pieces, "(utt)", (guint) range->block, start, end - start);
      g_byte_array_append (self->content, touch->block + start, end - start);
    }
  return self->content->len - before;
}

void
kiln_tables_add_region (KilnTables *self,
                        const KilnVariable *variable,
                        guint argument,
                        const KilnTouch *start)
{
  KilnTouch head = *start;
  guint64 size = start->block_size - start->range.offset;

  g_variant_builder_add (&self->regions, "(uuuuutt)", kiln_tables_find_variable (self, variable),
                         argument, start->range.space, start->flags, (guint) start->range.block,
                         (guint64) start->range.offset, size);
  head.range.size = MIN (size, HEAD_SIZE);
  if (start->range.space == KILN_SPACE_GLOBAL)
    kiln_tables_keep_pages (self, &head);
}

/* Types */

/* Clang describes an image as a pointer to a struct with a name such as "opencl_image2d_ro_t". */
static gboolean
is_opaque (const KilnDataType *type)
{
  return type->pointee != NULL && type->pointee->name != NULL && type->pointee->size == 0 &&
         g_str_has_prefix (type->pointee->name, OPAQUE_PREFIX);
}

static KilnForm
get_form (const KilnDataType *type)
{
  if (type->kind == KILN_DATA_VECTOR)
    return KILN_FORM_VECTOR;
  if (type->kind == KILN_DATA_ARRAY)
    return KILN_FORM_ARRAY;
  return is_opaque (type) ? KILN_FORM_OPAQUE : type->form;
}

static const struct
{
  const char *qualifier;
  guint space;
} address_spaces[] = {
  { "", KILN_SPACE_PRIVATE },
  { "global ", KILN_SPACE_GLOBAL },
  { "constant ", KILN_SPACE_GLOBAL },
  { "local ", KILN_SPACE_LOCAL },
  { "", KILN_N_SPACES },
};

static guint
get_address_space (const KilnDataType *type)
{
  return MIN (type->address_space, G_N_ELEMENTS (address_spaces) - 1);
}

static void
append_name (GString *name, const KilnDataType *type)
{
  static const char *const integers[] = { "char", "short", "int", "long" };
  static const char *const floats[] = { "half", "half", "float", "double" };
  guint rank = MIN (g_bit_storage (type->size) - 1, 3);
  const KilnDataType *element = type;

  switch (get_form (type))
    {
    case KILN_FORM_UNSIGNED:
    case KILN_FORM_SIGNED:
      g_string_append_printf (name, "%s%s", type->form == KILN_FORM_SIGNED ? "" : "u",
                              integers[rank]);
      break;
    case KILN_FORM_FLOAT:
      g_string_append (name, floats[rank]);
      break;
    case KILN_FORM_BOOL:
      g_string_append (name, "bool");
      break;
    case KILN_FORM_POINTER:
      g_string_append (name, address_spaces[get_address_space (type)].qualifier);
      append_name (name, type->pointee);
      g_string_append (name, " *");
      break;
    case KILN_FORM_VECTOR:
      append_name (name, type->element);
      g_string_append_printf (name, "%zu", type->length);
      break;
    case KILN_FORM_ARRAY:
      while (element->kind == KILN_DATA_ARRAY)
        element = element->element;
      append_name (name, element);
      for (; type != element; type = type->element)
        g_string_append_printf (name, "[%zu]", type->length);
      break;
    case KILN_FORM_STRUCT:
      g_string_append (name, *type->name != '\0' ? type->name : "struct");
      break;
    default:
      g_string_append (name,
                       is_opaque (type) ? type->pointee->name + strlen (OPAQUE_PREFIX) : "void");
      g_string_replace (name, "_ro_t", "_t", 1);
      g_string_replace (name, "_wo_t", "_t", 1);
      g_string_replace (name, "_rw_t", "_t", 1);
    }
}

static GVariant *
describe_type (KilnTables *self, const KilnDataType *type)
{
  g_autoptr (GString) name = g_string_new (NULL);
  GVariantBuilder members;

  append_name (name, type);
  g_variant_builder_init (&members, G_VARIANT_TYPE ("a(stu)"));
  for (const KilnMember *member = type->members; member < type->members + type->n_members; member++)
    g_variant_builder_add (&members, "(stu)", member->name, (guint64) member->offset,
                           find_entry (self, self->types, member->type));
  return g_variant_new (
      "(ustutua(stu))", get_form (type), name->str, (guint64) type->size,
      find_entry (self, self->types, type->element != NULL ? type->element : type->pointee),
      (guint64) type->length, address_spaces[get_address_space (type)].space, &members);
}

static GVariant *
describe_tables (KilnTables *self, const KilnGroupFacts *facts)
{
  static const KilnDataType no_type = { KILN_DATA_SCALAR, 1 };
  static const KilnNest no_nest = { NULL, "" };
  GVariantBuilder types, scopes, loops, variables;

  g_variant_builder_init (&variables, G_VARIANT_TYPE ("a(suuub)"));
  for (guint i = 0; i < self->variables->len; i++)
    {
      const KilnVariable *variable = self->variables->pdata[i];

      g_variant_builder_add (
          &variables, "(suuub)", variable->name, find_entry (self, self->types, variable->type),
          find_nest (self, self->scopes, variable->scope), variable->line, variable->is_parameter);
    }

  /* The list of types grows as each one names its parts. */
  g_variant_builder_init (&types, G_VARIANT_TYPE ("a(ustutua(stu))"));
  for (guint i = 0; i < self->types->len; i++)
    g_variant_builder_add_value (&types,
                                 describe_type (self, i > 0 ? self->types->pdata[i] : &no_type));

  g_variant_builder_init (&scopes, G_VARIANT_TYPE ("a(us)"));
  for (guint i = 0; i < self->scopes->len; i++)
    {
      const KilnNest *scope = i > 0 ? self->scopes->pdata[i] : &no_nest;

      g_variant_builder_add (&scopes, "(us)", find_nest (self, self->scopes, scope->parent),
                             scope->function);
    }

  g_variant_builder_init (&loops, G_VARIANT_TYPE ("au"));
  for (guint i = 0; i < self->loops->len; i++)
    {
      const KilnNest *loop = i > 0 ? self->loops->pdata[i] : &no_nest;

      g_variant_builder_add (&loops, "u", find_nest (self, self->loops, loop->parent));
    }

  return g_variant_new (
      "(@ata(ustutua(stu))a(us)aua(suuub)a(ayuuuus)a(uuuuutt)a(utt))",
      g_variant_new_fixed_array (G_VARIANT_TYPE_UINT64, facts, sizeof *facts / sizeof (guint64),
                                 sizeof (guint64)),
      &types, &scopes, &loops, &variables, &self->sites, &self->regions, &self->pieces);
}

void
kiln_tables_finish (KilnTables *self, const KilnGroupFacts *facts, GBytes **parts)
{
  g_autoptr (GVariant) tables = g_variant_ref_sink (describe_tables (self, facts));

  parts[KILN_PART_TABLES] = g_variant_get_data_as_bytes (tables);
  parts[KILN_PART_CONTENT] = g_byte_array_free_to_bytes (self->content);
  g_hash_table_unref (self->indices);
  g_ptr_array_unref (self->types);
  g_ptr_array_unref (self->scopes);
  g_ptr_array_unref (self->loops);
  g_ptr_array_unref (self->variables);
  g_hash_table_unref (self->pages);
  g_free (self);
}
