#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A launch has the kernel's name, the global size, the local size or nothing, whether the driver is
 * Oclgrind, and the arguments. Each has a "kind" (u) and the keys that are listed with that. */
#define KILN_WIRE_LAUNCH "(satatbaa{sv})"

typedef enum
{
  KILN_WIRE_VALUE, /* This has bytes (ay). */

  /* This has bytes (ay), writable (b), and margin (t), the bytes to guard on each side. */
  KILN_WIRE_BUFFER,

  KILN_WIRE_LOCAL, /* This has size (t). */

  /* This has bytes (ay), writable (b), width (t), height (t), channels (u) and format (s). */
  KILN_WIRE_IMAGE,

  KILN_WIRE_SAMPLER, /* This has normalized (b), linear (b) and addressing (s). */
} KilnWireKind;

/* How a launch stands:
 *
 * - output (ay): what printf has written.
 * - cut (b): whether there was more.
 * - marks (t): how often it wrote KILN_WIRE_MARK on Oclgrind. Those are not in the output.
 * - reports (a(tay)): Oclgrind's, one of each sort, with the number of them.
 * - addresses (at): on Oclgrind, where each argument lies; 0 unless it is a buffer.
 *
 * Once it has ended, also:
 *
 * - time ((tb)): nanoseconds, and whether they are by the clock for want of profiling.
 * - results (aa{sv}): for each argument, bytes (ay) if it is writable, and stray (x), the offset of
 *   the nearest byte that was written in its margins.
 */
#define KILN_WIRE_PROGRESS "a{sv}"

/* What the launches after the first have shown:
 *
 * - times (a(tb)): that of each, as above.
 * - stray-write ((ux)): an argument whose margins were written, and the offset.
 * - stray-read ((uut)): an argument whose margins change a result, or the number of arguments if no
 *   single one does; the argument that holds that result; and the offset of its byte.
 */
#define KILN_WIRE_REPETITION "a{sv}"

/* The later launches take up to one launch for each pattern of the margins, this many more to
 * confirm a stray read, and one for each argument to find the stray read's source. */
#define KILN_WIRE_N_PATTERNS 4
#define KILN_WIRE_MAX_CONFIRMING_LAUNCHES 16

#define KILN_WIRE_MARK '\036'
#define KILN_WIRE_MAX_OUTPUT ((gsize) 1 << 20)

G_END_DECLS
