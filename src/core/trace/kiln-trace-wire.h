#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* This header defines what Kiln's Oclgrind plug-in is told to record, and what it hands back. */

typedef enum
{
  KILN_TASK_NONE,   /* The launch runs as it is, a group at a time. */
  KILN_TASK_RECORD, /* One work-group is recorded. */
  KILN_TASK_HUNT,   /* The writer of a cell is looked for. */
} KilnTask;

/* A KilnTaskOrder holds for the launches that follow it. It travels as an "at". */
typedef struct
{
  guint64 task;
  guint64 marks; /* Each group prints KILN_WIRE_MARK as it starts. */

  /* A record is of the group that has this global ID, and has at most @limit bytes of events. */
  guint64 item[3];
  guint64 limit;
  guint64 runs_earlier_groups;
  guint64 checks; /* The plug-in's own checks run too, so that the record has their reports. */

  /* The cell has @size bytes, @offset bytes from where an @argument points. */
  guint64 argument;
  guint64 offset;
  guint64 size;
  guint64 may_skip; /* No launch follows, so groups may be left out. */
} KilnTaskOrder;

/* The result of a task is fetched in parts, each as an "ay". */
typedef enum
{
  KILN_PART_TABLES,  /* This is a KILN_WIRE_TABLES, or a KILN_WIRE_CATCH after a hunt. */
  KILN_PART_EVENTS,  /* These are KilnEvents. */
  KILN_PART_STORED,  /* These are the bytes of each store that is not stray, one after another. */
  KILN_PART_CONTENT, /* These are the bytes of the pieces, one after another. */
  KILN_N_PARTS,
} KilnTaskPart;

/* The plug-in exports these two functions for the worker. The second returns NULL if there is no
 * such part. */
void kiln_plugin_take_order (const KilnTaskOrder *order);
GBytes *kiln_plugin_take_part (guint part);

typedef enum
{
  KILN_SPACE_PRIVATE,
  KILN_SPACE_LOCAL,
  KILN_SPACE_GLOBAL, /* Constant memory and images lie here too. */
} KilnSpace;

#define KILN_N_SPACES (KILN_SPACE_GLOBAL + 1)

typedef enum
{
  /* The work-item comes to a line. @size counts its floating-point operations until its next LINE.
   */
  KILN_EVENT_LINE,

  KILN_EVENT_CALL, /* This is a call of one of the program's own functions. */
  KILN_EVENT_RETURN,
  KILN_EVENT_ITERATION, /* An iteration of the site's loop starts. */

  /* This is a conditional branch or a switch. Those that go the same way have the same @offset. */
  KILN_EVENT_BRANCH,

  /* The variable with the index @size comes to life at @block and @offset of private memory. */
  KILN_EVENT_DECLARATION,

  KILN_EVENT_LOAD, /* Loads from private memory are not recorded. */
  KILN_EVENT_STORE,
  KILN_EVENT_BARRIER, /* The work-item starts to wait for its group. */
  KILN_EVENT_RELEASE, /* All who wait go on. */
  KILN_EVENT_REPORT,  /* Oclgrind or the plug-in has found a fault here. */
  KILN_EVENT_END,

  /* The work-item has used up its share of the record. If it goes on, only its barriers, its end
   * and its stores to shared memory are recorded. */
  KILN_EVENT_CUT,

  KILN_EVENT_STOP, /* The work-item goes no further. */
  KILN_N_EVENTS,
} KilnEventKind;

typedef enum
{
  KILN_EVENT_SPACE_MASK = 3,
  KILN_EVENT_IS_ATOMIC = 1 << 2,
  KILN_EVENT_IS_STRAY = 1 << 3,    /* The access lies outside its block, and has no effect. */
  KILN_EVENT_IS_BY_GROUP = 1 << 4, /* An asynchronous copy is put down to the first work-item. */
  KILN_EVENT_ONLY_JUMPS = 1 << 5,  /* The line does nothing but jump. */
} KilnEventFlags;

/* Oclgrind gives each variable and each buffer a numbered *block*, which starts at offset 0. */
typedef struct
{
  guint8 kind;
  guint8 flags;
  guint16 item; /* This is the work-item's index in its group, with x varying fastest. */
  guint32 site; /* This is the instruction, as an index into the sites. */
  guint32 block;
  guint32 size;
  guint64 offset;
} KilnEvent;

#define KILN_MAX_RECORDED_ITEMS G_MAXUINT16

static inline KilnSpace
kiln_event_get_space (const KilnEvent *self)
{
  return (KilnSpace) (self->flags & KILN_EVENT_SPACE_MASK);
}

/* A KilnGroupFacts describes the recorded work-group and its launch. It travels as an "at". */
typedef struct
{
  guint64 n_dimensions;
  guint64 global[3];
  guint64 local[3];
  guint64 offset[3];
  guint64 n_groups[3];
  guint64 group[3];
  guint64 size[3]; /* The last group of an uneven launch is smaller than @local. */

  /* A pointer has its offset in so many low bits, and its block in so many above those. */
  guint64 offset_bits[KILN_N_SPACES];
  guint64 block_bits[KILN_N_SPACES];
} KilnGroupFacts;

typedef enum
{
  KILN_FORM_OPAQUE, /* These are void, images, samplers and events. */
  KILN_FORM_SIGNED,
  KILN_FORM_UNSIGNED,
  KILN_FORM_FLOAT,
  KILN_FORM_BOOL,
  KILN_FORM_POINTER,
  KILN_FORM_VECTOR,
  KILN_FORM_ARRAY,
  KILN_FORM_STRUCT, /* A union has this form too. */
  KILN_N_FORMS,
} KilnForm;

typedef enum
{
  KILN_REGION_IS_CONSTANT = 1 << 0,
  KILN_REGION_IS_IMAGE = 1 << 1,
  KILN_REGION_IS_ONLY_READ = 1 << 2, /* No instruction could write through the parameter. */
} KilnRegionFlags;

#define KILN_NO_ARGUMENT G_MAXUINT32

/* The tables refer to each other by index. The first type, scope and loop stand for none, and a
 * scope or a loop comes after its parent. They are:
 *
 * - the KilnGroupFacts;
 * - types: the form, the name, the size, the element or pointee, the length, a pointer's KilnSpace
 *   or KILN_N_SPACES, and the members with their names, offsets and types;
 * - scopes: the parent, and the name of the function;
 * - loops: the parent;
 * - variables: the name, the type, the scope, the line, and whether it is a parameter;
 * - sites: the file, the line, the column, the scope, the loop, and the function that is called;
 * - regions: the variable, the argument, the space, the flags, the block, the start and the size;
 * - pieces of global memory as the group found it: the block, the offset and the size.
 */
#define KILN_WIRE_TABLES "(ata(ustutua(stu))a(us)aua(suuub)a(ayuuuus)a(uuuuutt)a(utt))"

/* The catch of a hunt has the number of groups that wrote the cell, the global ID of the last
 * writer, its file, line and column, and whether all groups ran. */
#define KILN_WIRE_CATCH "(t(ttt)ayuub)"

G_END_DECLS
