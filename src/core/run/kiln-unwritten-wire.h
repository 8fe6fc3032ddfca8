#pragma once

/* What Kiln's Oclgrind plug-in reports of a value that was never written. The headline goes on with
 * the variable's name. The first access is the read, and the second is where the value is used. */
#define KILN_UNWRITTEN_HEADLINE "Never written:"

/* A line of the report that goes on with the number of a KilnUse. */
#define KILN_UNWRITTEN_USE "Use: "

typedef enum
{
  KILN_USE_OUTPUT, /* it goes to a buffer, an image or printf */
  KILN_USE_BRANCH,
  KILN_USE_ADDRESS,
} KilnUse;
