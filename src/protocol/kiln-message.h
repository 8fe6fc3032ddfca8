#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Raise this with any change to the messages. HELLO itself never changes. */
#define KILN_PROTOCOL_VERSION 9

#define KILN_MESSAGE_MAX_SIZE ((gsize) 1 << 30)

#define KILN_MESSAGE_ERROR (kiln_message_error_quark ())

typedef enum
{
  KILN_MESSAGE_ERROR_MALFORMED,
  KILN_MESSAGE_ERROR_TOO_LARGE,
} KilnMessageError;

/* A KilnRigour says what a check reports. Each includes those before it. */
typedef enum
{
  KILN_RIGOUR_MEMORY,      /* These are races, stray accesses and unwritten values. */
  KILN_RIGOUR_ARITHMETIC,  /* This is arithmetic whose result OpenCL leaves open. */
  KILN_RIGOUR_SAME_WRITES, /* These are races in which all write the same value. */
} KilnRigour;

/* A KilnRepeat says what the passes after a run's first are for. Each is timed. */
typedef enum
{
  KILN_REPEAT_WITH_MARGINS, /* The first few have other margins, to show stray accesses. */
  KILN_REPEAT_PLAIN,
  KILN_REPEAT_WHILE_ALIKE, /* They end with one whose results differ from those of the first. */
} KilnRepeat;

/* The engine asks and a worker answers, one at a time and HELLO first. Any request may be answered
 * by FAILURE. */
typedef enum
{
  KILN_MESSAGE_HELLO,   /* This has the sender's protocol version. */
  KILN_MESSAGE_FAILURE, /* This has the call that failed, its OpenCL error or 0, and any detail. */
  KILN_MESSAGE_LOAD,    /* This loads the driver. */
  KILN_MESSAGE_DEVICES, /* This has the properties of each of the driver's devices. */
  KILN_MESSAGE_BUILD,   /* This has the device's index, the source and the options. */
  KILN_MESSAGE_VERDICT, /* This has clBuildProgram's result, and the log. */
  KILN_MESSAGE_LIST_KERNELS, /* This asks about the program that was built last. */
  KILN_MESSAGE_KERNELS,      /* This has the properties of each kernel. */
  KILN_MESSAGE_GET_BINARY,   /* This asks about the program that was built last. */
  KILN_MESSAGE_BINARY,
  KILN_MESSAGE_QUESTION, /* This is for clkiln-assist. See kiln-question.h. */
  KILN_MESSAGE_ANSWER,

  /* This has a KilnRigour, with which Oclgrind is to look for faults. It comes before any BUILD. */
  KILN_MESSAGE_WATCH,

  /* This says whether the worker has the plug-in that finds unwritten values. */
  KILN_MESSAGE_WATCHING,

  KILN_MESSAGE_DONE, /* This answers a request that has no result. */

  /* This keeps the program that was built last, under a number that launches can name. */
  KILN_MESSAGE_KEEP,

  /* The messages from here to FORGET make up a run. See kiln-launch-wire.h. */
  KILN_MESSAGE_PREPARE,

  /* This has the next bytes of the memories that have no generator, one memory after another. */
  KILN_MESSAGE_UPLOAD,

  /* This has the next beats of the first pass, and whether they are its last. */
  KILN_MESSAGE_LAUNCH,

  /* This waits for a launch on Oclgrind, which is answered before it has ended. */
  KILN_MESSAGE_AWAIT,

  KILN_MESSAGE_PROGRESS,
  KILN_MESSAGE_READ,    /* This has the memory, the offset and the size of each of some ranges. */
  KILN_MESSAGE_CONTENT, /* This has the bytes of those ranges, one after another. */

  /* This has the number of passes to time, on fresh inputs, and a KilnRepeat. */
  KILN_MESSAGE_REPEAT,

  KILN_MESSAGE_TIMES,
  KILN_MESSAGE_FORGET, /* This frees the run's memories. */

  /* This has the index and name of the device, and the driver's files. After LOAD it is refused if
     the driver has started a thread. */
  KILN_MESSAGE_CONFINE,

  KILN_MESSAGE_CONFINED, /* This says why the worker could not be confined, or has nothing. */

  /* This says that the worker is for runs, and gives no verdict on a build. It comes before LOAD.
   */
  KILN_MESSAGE_DEDICATE,

  /* This has a KilnTaskOrder for the plug-in. A worker's first one comes before any BUILD. */
  KILN_MESSAGE_ORDER,

  KILN_MESSAGE_COLLECT, /* This has a KilnTaskPart, and fetches that part of the task's result. */

  /* This has a KilnAsmSyntax, and asks about the program that was built last. */
  KILN_MESSAGE_GET_ASSEMBLY,

  /* This names the tool that made the instructions, unless that is the driver, and has their text.
   * If a tool is not installed, it has no text. */
  KILN_MESSAGE_ASSEMBLY,

  KILN_N_MESSAGES,
} KilnMessageKind;

typedef struct
{
  KilnMessageKind kind;
  GVariant *body;
} KilnMessage;

GQuark kiln_message_error_quark (void);

KilnMessageKind kiln_message_get_answer_kind (KilnMessageKind request);

/* A frame is the body's size and the kind, 32 bits each, then the body; all little-endian. A
 * floating @body is consumed, and NULL is the empty one. */
GBytes *kiln_message_encode (KilnMessageKind kind, GVariant *body, GError **error);

/* Takes the first frame off @received. While that frame is incomplete, this returns FALSE and no
 * error. */
gboolean kiln_message_decode (GByteArray *received, KilnMessage *message, GError **error);

void kiln_message_clear (KilnMessage *self);

/* Sources, logs and binaries travel as "ay", since they need not be UTF-8. */
GVariant *kiln_variant_new_bytes (const void *bytes, gsize length);

/* Returns the "ay" at @index of @tuple as a string, which ends at any NUL in it. */
char *kiln_variant_dup_child_text (GVariant *tuple, gsize index);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KilnMessage, kiln_message_clear)

G_END_DECLS
