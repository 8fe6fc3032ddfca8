#pragma once

#include "core/trace/kiln-trace-wire.h"

G_BEGIN_DECLS

/* These types describe a kernel's code for the plug-in's C half, with nothing of LLVM's in them. */

typedef enum
{
  KILN_DATA_SCALAR,
  KILN_DATA_VECTOR,
  KILN_DATA_ARRAY,
  KILN_DATA_STRUCT,
  KILN_DATA_UNION,
} KilnDataKind;

typedef struct _KilnDataType KilnDataType;

typedef struct
{
  const char *name;
  gsize offset;
  const KilnDataType *type;
} KilnMember;

struct _KilnDataType
{
  KilnDataKind kind;
  gsize size;
  const KilnDataType *element; /* @element is set for a vector or an array. */
  gsize length;                /* @length is the number of its elements. */
  const KilnMember *members;
  guint n_members;

  /* These tell the scalars apart, among which pointers count. */
  KilnForm form;
  const KilnDataType *pointee;
  guint address_space; /* This is SPIR's number for the space that a pointer points into. */

  const char *name; /* A type that is made of others may have no @name. */
};

/* A KilnNest is a scope or a loop. */
typedef struct _KilnNest KilnNest;

struct _KilnNest
{
  const KilnNest *parent;
  const char *function; /* A scope lies in the @function of this name. */
};

typedef struct
{
  const char *name;
  const KilnDataType *type;
  const KilnNest *scope; /* @scope is NULL outside all functions. */
  guint line;
  gboolean is_parameter;
} KilnVariable;

/* A KilnRegister is an operand or a result. A scalar or a struct has one lane. */
typedef struct
{
  gconstpointer key;
  guint lane_size;
  guint n_lanes;
  gboolean is_pointer;
  gboolean is_float;
} KilnRegister;

typedef enum
{
  KILN_OPCODE_COMPUTE, /* Each lane of the result depends on that lane of each operand. */
  KILN_OPCODE_LOAD,
  KILN_OPCODE_LOAD_STRUCT,
  KILN_OPCODE_STORE,
  KILN_OPCODE_STORE_LANES, /* This stores a whole vector in order to change some of its lanes. */
  KILN_OPCODE_COPY,
  KILN_OPCODE_BUILTIN,
  KILN_OPCODE_BRANCH,
  KILN_OPCODE_REINTERPRET,
  KILN_OPCODE_RESIZE, /* This cuts an integer, or extends it with zeros. */
  KILN_OPCODE_AND,
  KILN_OPCODE_OR,
  KILN_OPCODE_XOR,
  KILN_OPCODE_SHIFT_LEFT,
  KILN_OPCODE_SHIFT_RIGHT,
  KILN_OPCODE_SELECT,
  KILN_OPCODE_EXTRACT_LANE,
  KILN_OPCODE_INSERT_LANE,
  KILN_OPCODE_SHUFFLE,
  KILN_OPCODE_EXTRACT_MEMBER,
  KILN_OPCODE_INSERT_MEMBER,
  KILN_N_OPCODES,
} KilnOpcode;

/* A KilnOnward says where a work-item goes after an instruction. */
typedef enum
{
  KILN_ONWARD_ON,
  KILN_ONWARD_JUMP,
  KILN_ONWARD_FORK,
  KILN_ONWARD_CALL, /* The function is the program's own. */
  KILN_ONWARD_RETURN,
} KilnOnward;

/* A KilnHazard says how an instruction can come to a result that OpenCL does not define. */
typedef enum
{
  KILN_HAZARD_NONE,
  KILN_HAZARD_OVERFLOW,
  KILN_HAZARD_DIVISION, /* This is a division or a remainder of integers. */
  KILN_HAZARD_CONVERSION,
  KILN_HAZARD_CLAMP,
  KILN_HAZARD_24_BITS,
  KILN_HAZARD_IMAGE_READ,
  KILN_HAZARD_IMAGE_WRITE,
} KilnHazard;

typedef struct
{
  KilnOpcode opcode;
  KilnRegister result;
  const KilnRegister *operands;
  guint n_operands;

  const char *builtin; /* @builtin is the function's name in OpenCL C. */
  const int *lanes;    /* A shuffle takes these lanes, and -1 stands for any. */
  gsize member_offset;

  const char *file; /* @file is NULL if the place is not known. */
  guint line;
  guint column;

  guint index; /* The instructions of a program are numbered from 0. */
  KilnOnward onward;
  const char *operation; /* This is LLVM's name for the opcode, such as "fmul". */
  gboolean takes_floats;
  const KilnNest *scope; /* Only an instruction that stands for the user's code has a @scope. */
  const KilnNest *loop;  /* This is the innermost loop, or NULL. */
  gboolean starts_iteration;

  /* A KILN_ONWARD_CALL has the key of the parameter that gets each operand, or NULL for it. */
  const gconstpointer *parameters;

  const char *symbol;     /* @symbol is the @builtin's name with the types of its parameters. */
  gboolean must_not_wrap; /* The operation is on signed integers. */
  KilnHazard hazard;
} KilnInstruction;

/* A KilnItem stands for a work-item, for as long as Oclgrind runs its group. */
typedef struct
{
  gconstpointer key;
  gsize id[3];

  /* Returns the bytes that an operand of its last instruction holds. */
  const guint8 *(*read) (gconstpointer key, const KilnRegister *operand);
} KilnItem;

/* Oclgrind gives each variable and each buffer a numbered block of its own. */
typedef struct
{
  KilnSpace space;
  gsize block;
  gsize offset;
  gsize size;
} KilnMemoryRange;

/* A KilnTouch is a load or a store that is about to happen. */
typedef struct
{
  KilnMemoryRange range;
  KilnEventKind kind;
  guint flags;
  const guint8 *block; /* These are the block's own bytes, or NULL if the access is stray. */
  gsize block_size;
} KilnTouch;

/* A KilnImageUse describes the image and the sampler that an image function gets. */
typedef struct
{
  gconstpointer key;
  guint n_dimensions;
  gboolean has_layers;
  gsize sizes[3]; /* The number of layers follows the other sizes. */
  gboolean has_sampler;
  guint sampler; /* These are the bits of a sampler_t, or else 0. */
} KilnImageUse;

/* A KilnStep is an instruction that a work-item has just carried out, with the memory that it
 * touched. */
typedef struct
{
  const KilnItem *item;
  const KilnInstruction *instruction;
  const KilnMemoryRange *reads;
  guint n_reads;
  const KilnMemoryRange *writes;
  guint n_writes;
  const KilnImageUse *image; /* @image is NULL unless the step reads or writes one. */
} KilnStep;

/* These read a lane of an operand. A scalar counts for all lanes, and an integer is taken to be
 * signed. */
gint64 kiln_step_read_integer (const KilnStep *self, guint operand, guint lane);
double kiln_step_read_float (const KilnStep *self, guint operand, guint lane);

static inline gsize
kiln_register_get_size (const KilnRegister *self)
{
  return (gsize) self->lane_size * self->n_lanes;
}

G_END_DECLS
