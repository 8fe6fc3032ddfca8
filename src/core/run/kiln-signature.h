#pragma once

#include "core/data/kiln-record.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_PARAMETER_VALUE,  /* This is a scalar, a vector or a struct. */
  KILN_PARAMETER_BUFFER, /* This is a global or constant pointer. */
  KILN_PARAMETER_LOCAL,
  KILN_PARAMETER_IMAGE,
  KILN_PARAMETER_SAMPLER,
  KILN_PARAMETER_UNSUPPORTED, /* These are depth and MSAA images, pipes and queues. */
} KilnParameterKind;

typedef enum
{
  KILN_IMAGE_2D,
  KILN_IMAGE_1D,
  KILN_IMAGE_1D_BUFFER,
  KILN_IMAGE_1D_ARRAY,
  KILN_IMAGE_2D_ARRAY,
  KILN_IMAGE_3D,
} KilnImageKind;

/* Returns how many sizes such an image has. The last size of an array counts its images. */
guint kiln_image_kind_count_dimensions (KilnImageKind kind);

typedef struct
{
  char *name; /* @name is the parameter's index if nothing tells its name. */

  /* @type_name is spelt as in the source, without qualifiers and "*". It is "" if nothing tells
   * it. */
  char *type_name;

  KilnParameterKind kind;
  gboolean is_constant;  /* The parameter points to constant memory. */
  gboolean is_read_only; /* The parameter is constant, const or read_only, so it is no output. */

  /* @type is that of the value or element, with typedefs resolved, and is float4 for an image.
   * @is_raw is set for a struct or another type that Kiln cannot fill. Such a parameter takes
   * bytes, and its @type is uchar. */
  KilnElementType type;
  gboolean is_raw;
  gsize size; /* @size is that of one value or element, or 0 if a raw type's size is unknown. */

  KilnImageKind image_kind;

  /* @record is the layout of a raw type that is a struct, if Kiln has found it. The signature
   * owns it, so a copy of a parameter may drop it. */
  KilnRecord *record;
} KilnParameter;

/* A KilnSignature holds what is needed to launch one kernel. It is reference counted, and read-only
 * once it is handed out. */
typedef struct
{
  char *name;
  char *symbol; /* @symbol is what the driver calls the kernel. */
  guint n_parameters;
  KilnParameter *parameters;

  guint64 required_size[3]; /* @required_size is the reqd_work_group_size, or zeros. */

  /* @max_group_size is for this device, and is 0 if the device does not tell. */
  guint64 max_group_size;

  guint64 local_memory; /* @local_memory counts bytes, without those of the parameters. */

  /* These fields come from the kernel's text, and guide the defaults. */
  guint n_dimensions;
  gboolean uses_groups;
  gsize offset; /* The kernel starts near this byte of the cooked text. It is 0 if not known. */
} KilnSignature;

KilnSignature *kiln_signature_new (const char *name, guint n_parameters);
KilnSignature *kiln_signature_ref (KilnSignature *self);
void kiln_signature_unref (KilnSignature *self);

/* Returns the kernel @name among @signatures, or the only kernel if @name is NULL. The error lists
 * the kernels that there are. */
KilnSignature *kiln_signature_choose (GPtrArray *signatures, const char *name, GError **error);

/* Finds the index of the parameter that has @name as its name or index. The error lists the
 * parameters that there are. */
gboolean
kiln_signature_find (const KilnSignature *self, const char *name, guint *index, GError **error);

/* Sets the kind or the type from a type's @name. Returns FALSE if that is none of OpenCL's own
 * types. */
gboolean kiln_parameter_take_type (KilnParameter *self, const char *name);

/* Returns whether the parameter is a buffer or an image. */
gboolean kiln_parameter_is_memory (const KilnParameter *self);

/* Returns the type as text, such as "global const float *" or "image2d_t". */
char *kiln_parameter_describe_type (const KilnParameter *self);

/* Returns a translated list of the forms of value that the parameter takes. For a raw type
 * without a layout, it says that those are bytes. */
char *kiln_parameter_describe_values (const KilnParameter *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnSignature, kiln_signature_unref)

G_END_DECLS
