#pragma once

#include "core/data/kiln-element-type.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_PARAMETER_VALUE,  /* a scalar, a vector or a struct */
  KILN_PARAMETER_BUFFER, /* a global or constant pointer */
  KILN_PARAMETER_LOCAL,
  KILN_PARAMETER_IMAGE, /* image2d_t */
  KILN_PARAMETER_SAMPLER,
  KILN_PARAMETER_UNSUPPORTED, /* other images, pipes and queues */
} KilnParameterKind;

typedef struct
{
  char *name;      /* its index, if nothing tells the name */
  char *type_name; /* as the source spells it, without qualifiers and "*"; "" if nothing tells */
  KilnParameterKind kind;
  gboolean is_constant;  /* it points to constant memory */
  gboolean is_read_only; /* constant, const or read_only: it is no output */

  /* The value or element, typedefs resolved; float4 for an image. A struct or another type that
   * Kiln cannot fill @is_raw: it takes bytes, and @type is uchar. */
  KilnElementType type;
  gboolean is_raw;
  gsize size; /* of one value or element; 0 if a raw type's is unknown */
} KilnParameter;

/* What it takes to launch one kernel. Reference counted, and read-only once it is handed out. */
typedef struct
{
  char *name;
  char *symbol; /* what the driver calls it */
  guint n_parameters;
  KilnParameter *parameters;

  guint64 required_size[3]; /* reqd_work_group_size, or zeros */
  guint64 max_group_size;   /* on this device; 0 if it does not tell */
  guint64 local_memory;     /* bytes, without its parameters' */

  /* From its text, for the defaults. */
  guint n_dimensions;
  gboolean uses_groups;
} KilnSignature;

KilnSignature *kiln_signature_new (const char *name, guint n_parameters);
KilnSignature *kiln_signature_ref (KilnSignature *self);
void kiln_signature_unref (KilnSignature *self);

/* The kernel @name among @signatures; NULL picks the only one. The error says what there is. */
KilnSignature *kiln_signature_choose (GPtrArray *signatures, const char *name, GError **error);

/* The index of the parameter that has @name as its name or index. The error says what there is. */
gboolean
kiln_signature_find (const KilnSignature *self, const char *name, guint *index, GError **error);

/* Sets the kind or the type from a type's @name. FALSE if that is none of OpenCL's own. */
gboolean kiln_parameter_take_type (KilnParameter *self, const char *name);

/* Whether it is a buffer or an image. */
gboolean kiln_parameter_is_memory (const KilnParameter *self);

/* "global const float *", "image2d_t". */
char *kiln_parameter_describe_type (const KilnParameter *self);

/* Translated: the forms of value that it takes. For a raw type, it says that those are bytes. */
char *kiln_parameter_describe_values (const KilnParameter *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnSignature, kiln_signature_unref)

G_END_DECLS
