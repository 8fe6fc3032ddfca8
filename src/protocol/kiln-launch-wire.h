#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A plan says whether the driver is Oclgrind, and whether its times are of no interest. It has the
 * memories, the launches, and the indices of the memories that are exchanged, two by two, at the
 * end of each round. */
#define KILN_WIRE_PLAN "(bbaa{sv}a" KILN_WIRE_LAUNCH "au)"

/* Each memory has a "kind" (u), the keys that are listed with that, and these:
 *
 * - size (t): its number of bytes.
 * - writable (b): whether a kernel may write it.
 * - fresh (b): whether each launch gets it as it was at the start.
 * - recurs (b): whether the next plan is likely to have it too.
 * - generator (KILN_WIRE_GENERATOR): how to make its content, unless that is uploaded.
 */
typedef enum
{
  /* This has margin (t), the bytes to guard on each side, and can-fill (b), whether the device has
   * clEnqueueFillBuffer. */
  KILN_WIRE_BUFFER,

  KILN_WIRE_SVM, /* This has a margin too. */

  /* This has type (s), shape ((ttt)), channels (u), format (s), and perhaps order (s). */
  KILN_WIRE_IMAGE,
} KilnWireMemory;

/* A generator has the fields of a KilnGenerator: the kind, the scalar, the width, the seed and the
 * pattern. This is a format string, which takes the pattern as a GVariant. */
#define KILN_WIRE_GENERATOR "(uuut@ay)"

/* A launch has its step's index, the number of its program, the kernel's name, the global size, the
 * local size or nothing, the offset, and the arguments. */
#define KILN_WIRE_LAUNCH "(uusatatata" KILN_WIRE_ARGUMENT ")"

/* An argument has a KilnWireArgument, a number, a start, a size and some bytes. */
#define KILN_WIRE_ARGUMENT "(uuttay)"

typedef enum
{
  KILN_WIRE_VALUE, /* This has bytes. */
  KILN_WIRE_WHOLE, /* The number is that of a memory, before any swap. */
  KILN_WIRE_PART,  /* This has a start and a size as well. A size of 0 means all the rest. */
  KILN_WIRE_COPY,  /* This is a part that the kernel gets as a buffer of its own, which is copied
                      back. */
  KILN_WIRE_NULL,
  KILN_WIRE_LOCAL,   /* This has a size. */
  KILN_WIRE_SAMPLER, /* The number has the flags below, and the bytes name the addressing. */
} KilnWireArgument;

#define KILN_WIRE_NORMALIZED 1U
#define KILN_WIRE_LINEAR 2U

/* A beat is the index of a launch, or this. */
#define KILN_WIRE_END_OF_ROUND G_MAXUINT32

/* The time of some beats is the nanoseconds of each step, and whether they are by the clock for
 * want of profiling. */
#define KILN_WIRE_TIME "(atb)"

/* How the beats of a LAUNCH stand:
 *
 * - output (ay): what printf has written.
 * - cut (b): whether there was more.
 * - marks (t): how often it wrote KILN_WIRE_MARK on Oclgrind. Those are not in the output.
 * - reports (a(tay)): Oclgrind's, one of each sort, with the number of them.
 * - addresses (at): on Oclgrind, where each memory lies; 0 unless it is a buffer.
 *
 * Once they have ended, also:
 *
 * - time (KILN_WIRE_TIME).
 * - strays (a(ux)): each memory whose margins were written, with the offset of the nearest such
 * byte.
 * - contents (a(bt)): after the last beats or a stray write, whether each memory has changed, and a
 *   checksum of it, or 0 if it is not writable.
 */
#define KILN_WIRE_PROGRESS "a{sv}"

/* What the passes after the first have shown:
 *
 * - times (a KILN_WIRE_TIME): that of each whole pass.
 * - stray-write ((ux)): a memory whose margins were written, and the offset.
 * - stray-read ((uut)): a memory whose margins change a result, or the number of memories if no
 *   single one does; the memory that holds that result; and the offset of its byte.
 * - contents (a(bt)): as above, if KILN_REPEAT_WHILE_ALIKE has ended with a pass that differs.
 */
#define KILN_WIRE_REPETITION "a{sv}"

/* The later passes take up to one pass for each pattern of the margins, this many more to confirm
 * and place a stray read, and one for each memory to find the stray read's source. */
#define KILN_WIRE_N_PATTERNS 4
#define KILN_WIRE_MAX_CONFIRMING_LAUNCHES 18

/* An UPLOAD or a CONTENT has at most this many bytes. */
#define KILN_WIRE_MAX_TRANSFER ((gsize) 4 << 20)

#define KILN_WIRE_MARK '\036'
#define KILN_WIRE_MAX_OUTPUT ((gsize) 1 << 20)

G_END_DECLS
