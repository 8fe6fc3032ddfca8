#pragma once

/* This header has the words in which Kiln's Oclgrind plug-in reports what it finds. */

/* This headline goes on with the name of a variable. The first access is the read, and the second
 * is where the value is used. */
#define KILN_UNWRITTEN_HEADLINE "Never written:"

/* This headline goes on with the letter 'A' plus a KilnBreach, since the worker takes headlines
 * that differ only in numbers for the same. A second access is where the undefined value is used.
 */
#define KILN_BREACH_HEADLINE "Against the specification:"

/* These go on as Oclgrind's headline for a race does. Oclgrind compares only the first value that
 * each work-item writes to a place, so it misses a race whose later values differ. */
#define KILN_SAME_RACE_HEADLINE "Writes of the same value race"
#define KILN_LATER_RACE_HEADLINE "Writes of different values race"

/* These start further lines of a report. The first goes on with the number of a KilnValueUse. */
#define KILN_USE_LABEL "Use: "
#define KILN_SUBJECT_LABEL "Subject: " /* A variable, a lane such as "s3", or a pixel. */
#define KILN_EXTENT_LABEL "Extent: "   /* The sizes of an image. */

/* If this variable is set, the plug-in reports all arithmetic whose result OpenCL leaves open, and
 * does so even if the result is never used. */
#define KILN_ARITHMETIC_VARIABLE "OCLGRIND_KILN_ARITHMETIC"

typedef enum
{
  KILN_USE_OUTPUT, /* The value goes to a buffer, an image or printf. */
  KILN_USE_BRANCH,
  KILN_USE_ADDRESS,
} KilnValueUse;

/* A KilnBreach is a way to get a result that OpenCL does not define. */
typedef enum
{
  KILN_BREACH_NONE,
  KILN_BREACH_DIVISION,
  KILN_BREACH_REMAINDER,
  KILN_BREACH_FILTERED_INTEGERS,
  KILN_BREACH_NORMALIZED_PIXELS,
  KILN_BREACH_FILTERED_PIXELS,
  KILN_BREACH_REPEATED_PIXELS,
  KILN_BREACH_MIXED_SAMPLERS,
  KILN_BREACH_ENDLESS_COORDINATE,
  KILN_BREACH_READ_OUTSIDE,
  KILN_BREACH_WRITE_OUTSIDE,
  KILN_BREACH_CHANNEL_TYPE, /* Oclgrind itself gives up on this one. */
  KILN_N_BREACHES,
} KilnBreach;
