#pragma once

#include "core/options/kiln-options.h"

G_BEGIN_DECLS

/* A KilnSharing says whether a file may go into what Kiln writes for other people, such as an
 * export or a report. */
typedef enum
{
  KILN_SHARING_INSIDE,  /* The file is part of the project. */
  KILN_SHARING_OUTSIDE, /* The file may go in, but the user must be told its name. */
  KILN_SHARING_PRIVATE, /* The file stays out, unless the user allows it. */
} KilnSharing;

typedef enum
{
  KILN_SHARED_SOURCE,
  KILN_SHARED_DATA, /* Data is private wherever it lies outside the project. */
} KilnSharedKind;

/* Judges a file by its @target, which kiln_path_follow() gives, for a project in the normalized
 * folder @root. @options give the include paths of a source, and may be NULL for data.
 * docs/reference/building.md has the rules. */
KilnSharing kiln_sharing_judge (const char *target,
                                KilnSharedKind kind,
                                const char *root,
                                const KilnOptions *options);

G_END_DECLS
