#pragma once

#include "core/asm/kiln-assembly.h"
#include "core/asm/kiln-occupancy.h"

G_BEGIN_DECLS

/* A KilnProduct is what a compiler has made of a program. */
typedef struct
{
  const char *target;
  KilnAsmSyntax syntax;
  GString *listing;
  GPtrArray *kernels;   /* @kernels holds a GVariantDict of each one's properties. */
  GPtrArray *undefined; /* @undefined names what the program uses, and nothing defines. */
  KilnAssembly *assembly;
} KilnProduct;

KilnProduct *kiln_product_new (const char *target, KilnAsmSyntax syntax);
void kiln_product_free (KilnProduct *self);

/* Appends the file at @path to the listing. */
gboolean kiln_product_load_listing (KilnProduct *self, const char *path, GError **error);

/* Returns the listing's instructions. They are read on the first call. */
const KilnAssembly *kiln_product_get_assembly (KilnProduct *self);

/* Takes @name. */
void kiln_product_add_undefined (KilnProduct *self, char *name);

/* Returns the new kernel's properties, which the functions below add to. */
GVariantDict *kiln_product_add_kernel (KilnProduct *self, const char *name);

void kiln_product_set_figure (GVariantDict *kernel, const char *key, guint64 figure);
void kiln_product_set_occupancy (GVariantDict *kernel, const KilnOccupancy *occupancy);

/* Lists the positions of the instructions that spill in the kernel @name and in what it calls. */
void kiln_product_find_spills (KilnProduct *self, GVariantDict *kernel, const char *name);

/* Adds a parameter to an "aa{sv}". Any @space that holds "global", "local" or "constant" counts as
 * that one, and any other as private. */
void kiln_product_add_argument (GVariantBuilder *list,
                                const char *name,
                                const char *type,
                                const char *space);

/* Returns the floating body of a KERNELS message. It can be called once. */
GVariant *kiln_product_end_kernels (KilnProduct *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnProduct, kiln_product_free)

G_END_DECLS
