#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Raise it with any change to the messages. HELLO itself never changes. */
#define KILN_PROTOCOL_VERSION 3

#define KILN_MESSAGE_MAX_SIZE ((gsize) 1 << 30)

#define KILN_MESSAGE_ERROR (kiln_message_error_quark ())

typedef enum
{
  KILN_MESSAGE_ERROR_MALFORMED,
  KILN_MESSAGE_ERROR_TOO_LARGE,
} KilnMessageError;

/* The engine asks and a worker answers, one at a time and HELLO first. Any request may be answered
 * by FAILURE. */
typedef enum
{
  KILN_MESSAGE_HELLO,        /* the sender's protocol version */
  KILN_MESSAGE_FAILURE,      /* the call that failed, its OpenCL error or 0, and any detail */
  KILN_MESSAGE_LOAD,         /* loads the driver */
  KILN_MESSAGE_DEVICES,      /* the properties of each of its devices */
  KILN_MESSAGE_BUILD,        /* the device's index, the source and the options */
  KILN_MESSAGE_VERDICT,      /* clBuildProgram's result, and the log */
  KILN_MESSAGE_LIST_KERNELS, /* of the program that was built last */
  KILN_MESSAGE_KERNELS,      /* the properties of each */
  KILN_MESSAGE_GET_BINARY,   /* of the program that was built last */
  KILN_MESSAGE_BINARY,
  KILN_MESSAGE_QUESTION, /* for clkiln-assist: see kiln-question.h */
  KILN_MESSAGE_ANSWER,
  KILN_MESSAGE_WATCH,    /* before any BUILD: has Oclgrind look for races and unwritten values */
  KILN_MESSAGE_WATCHING, /* whether it has the plug-in, which the latter take */
  KILN_MESSAGE_LAUNCH,   /* a kernel of the program that was built last: see kiln-launch-wire.h */
  KILN_MESSAGE_AWAIT,    /* for a launch on Oclgrind, which is answered before it has ended */
  KILN_MESSAGE_PROGRESS,
  KILN_MESSAGE_REPEAT, /* the launch, so many times on fresh inputs; then it is forgotten */
  KILN_MESSAGE_TIMES,
  KILN_MESSAGE_CONFINE,  /* before LOAD: the index and name of the device, and the driver's files */
  KILN_MESSAGE_CONFINED, /* why it could not be, or nothing */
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

/* Takes the first frame off @received. While it is incomplete, this gives FALSE and no error. */
gboolean kiln_message_decode (GByteArray *received, KilnMessage *message, GError **error);

void kiln_message_clear (KilnMessage *self);

/* Sources, logs and binaries travel as "ay", since they need not be UTF-8. */
GVariant *kiln_variant_new_bytes (const void *bytes, gsize length);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KilnMessage, kiln_message_clear)

G_END_DECLS
