#pragma once

#include <glib.h>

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
};

typedef struct
{
  const char *name;
  const KilnDataType *type;
} KilnVariable;

/* A KilnRegister is an operand or a result. A scalar or a struct has one lane. */
typedef struct
{
  gconstpointer key;
  guint lane_size;
  guint n_lanes;
  gboolean is_pointer;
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
} KilnInstruction;

/* A KilnItem stands for a work-item, for as long as Oclgrind runs its group. */
typedef struct
{
  gconstpointer key;
  gsize id[3];

  /* Returns the bytes that an operand of its last instruction holds. */
  const guint8 *(*read) (gconstpointer key, const KilnRegister *operand);
} KilnItem;

typedef enum
{
  KILN_SPACE_PRIVATE,
  KILN_SPACE_LOCAL,
  KILN_SPACE_GLOBAL,
} KilnSpace;

/* Oclgrind gives each variable and each buffer a numbered block of its own. */
typedef struct
{
  KilnSpace space;
  gsize block;
  gsize offset;
  gsize size;
} KilnMemoryRange;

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
} KilnStep;

static inline gsize
kiln_register_get_size (const KilnRegister *self)
{
  return (gsize) self->lane_size * self->n_lanes;
}

G_END_DECLS
