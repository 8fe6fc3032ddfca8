#include "helpers/offline/kiln-product.h"

#include <string.h>

/* This is the value of CL_KERNEL_ARG_ADDRESS_GLOBAL, which the others follow. */
#define FIRST_ADDRESS_SPACE 0x119b

KilnProduct *
kiln_product_new (const char *target, KilnAsmSyntax syntax)
{
  KilnProduct *self = g_new (KilnProduct, 1);

  *self = (KilnProduct){ target, syntax, g_string_new (NULL),
                         g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_dict_unref),
                         g_ptr_array_new_with_free_func (g_free) };
  return self;
}

void
kiln_product_free (KilnProduct *self)
{
  g_string_free (self->listing, TRUE);
  g_ptr_array_unref (self->kernels);
  g_ptr_array_unref (self->undefined);
  g_clear_pointer (&self->assembly, kiln_assembly_unref);
  g_free (self);
}

gboolean
kiln_product_load_listing (KilnProduct *self, const char *path, GError **error)
{
  g_autofree char *text = NULL;

  if (!g_file_get_contents (path, &text, NULL, error))
    return FALSE;
  g_string_append (self->listing, text);
  return TRUE;
}

const KilnAssembly *
kiln_product_get_assembly (KilnProduct *self)
{
  if (self->assembly == NULL)
    self->assembly = kiln_assembly_new (self->syntax, self->listing->str, NULL);
  return self->assembly;
}

void
kiln_product_add_undefined (KilnProduct *self, char *name)
{
  if (g_ptr_array_find_with_equal_func (self->undefined, name, g_str_equal, NULL))
    g_free (name);
  else
    g_ptr_array_add (self->undefined, name);
}

GVariantDict *
kiln_product_add_kernel (KilnProduct *self, const char *name)
{
  GVariantDict *kernel = g_variant_dict_new (NULL);

  g_variant_dict_insert (kernel, "name", "s", name);
  g_ptr_array_add (self->kernels, kernel);
  return kernel;
}

void
kiln_product_set_figure (GVariantDict *kernel, const char *key, guint64 figure)
{
  g_variant_dict_insert (kernel, key, "t", figure);
}

void
kiln_product_set_occupancy (GVariantDict *kernel, const KilnOccupancy *occupancy)
{
  kiln_product_set_figure (kernel, "occupancy", occupancy->waves);
  kiln_product_set_figure (kernel, "max-occupancy", occupancy->most);
  kiln_product_set_figure (kernel, "occupancy-limit", occupancy->limit);
}

void
kiln_product_find_spills (KilnProduct *self, GVariantDict *kernel, const char *name)
{
  g_variant_dict_insert_value (kernel, "spill-positions",
                               kiln_assembly_list_spills (kiln_product_get_assembly (self), name));
}

void
kiln_product_add_argument (GVariantBuilder *list,
                           const char *name,
                           const char *type,
                           const char *space)
{
  static const char *const spaces[] = { "global", "local", "constant" };
  guint64 index = 0;

  while (index < G_N_ELEMENTS (spaces) && strstr (space, spaces[index]) == NULL)
    index++;
  g_variant_builder_add_parsed (list, "{'name': <%s>, 'type': <%s>, 'address-space': <%t>}", name,
                                type, FIRST_ADDRESS_SPACE + index);
}

GVariant *
kiln_product_end_kernels (KilnProduct *self)
{
  GVariantBuilder list;

  g_variant_builder_init (&list, G_VARIANT_TYPE ("aa{sv}"));
  for (guint i = 0; i < self->kernels->len; i++)
    g_variant_builder_add_value (&list, g_variant_dict_end (self->kernels->pdata[i]));
  return g_variant_builder_end (&list);
}
