#pragma once

/* Kiln's Oclgrind plug-in uses these words to report a value that was never written. The headline
 * goes on with the variable's name. The first access is the read, and the second is where the value
 * is used. */
#define KILN_UNWRITTEN_HEADLINE "Never written:"

/* This line of the report goes on with the number of a KilnUnwrittenUse. */
#define KILN_UNWRITTEN_USE "Use: "

/* If this variable is set, the plug-in also reports arithmetic whose result OpenCL leaves open. */
#define KILN_ARITHMETIC_VARIABLE "OCLGRIND_KILN_ARITHMETIC"

typedef enum
{
  KILN_USE_OUTPUT, /* The value goes to a buffer, an image or printf. */
  KILN_USE_BRANCH,
  KILN_USE_ADDRESS,
} KilnUnwrittenUse;
