#pragma once

/* A crashing worker can send no message, so it prints its backtrace among the driver's output. Each
 * frame is a line that starts with KILN_WIRE_FRAME. A line with nothing more opens a backtrace. */
#define KILN_WIRE_FRAME "\037kiln-frame:"

#define KILN_WIRE_MAX_FRAMES 128
