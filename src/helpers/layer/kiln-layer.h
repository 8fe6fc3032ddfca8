#pragma once

#include <CL/cl_icd.h>
#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/kiln-journal-format.h"

/* These are the functions of the next layer, or of the loader. The layer's functions that stand in
 * for them are called hooks, and each file with hooks has a function that installs them. */
extern cl_icd_dispatch kiln_next;

static inline void
kiln_free_pointer (void *location)
{
  free (*(void **) location);
}

static inline void
kiln_restore_errno (const int *saved)
{
  errno = *saved;
}

#define KILN_AUTOFREE __attribute__ ((cleanup (kiln_free_pointer)))

/* A hook that makes system calls starts with this. */
#define KILN_KEEP_ERRNO                                                                            \
  const int saved_errno __attribute__ ((cleanup (kiln_restore_errno), unused)) = errno

/* These call a clGet…Info() function of kiln_next. KILN_QUERY() fills @variable, and says whether
 * it could. KILN_QUERY_ALL() gives a new block with a zero byte after the answer, or NULL, and sets
 * @size. */
#define KILN_QUERY(function, variable, ...)                                                        \
  (kiln_next.function (__VA_ARGS__, sizeof (variable), &(variable), NULL) == CL_SUCCESS)

#define KILN_QUERY_ALL(function, size, ...)                                                        \
  __extension__ ({                                                                                 \
    void *answer_ = NULL;                                                                          \
                                                                                                   \
    if (kiln_next.function (__VA_ARGS__, 0, NULL, &(size)) != CL_SUCCESS ||                        \
        (answer_ = calloc (1, (size) + 1)) == NULL ||                                              \
        kiln_next.function (__VA_ARGS__, (size), answer_, NULL) != CL_SUCCESS)                     \
      {                                                                                            \
        free (answer_);                                                                            \
        answer_ = NULL;                                                                            \
        (size) = 0;                                                                                \
      }                                                                                            \
    answer_;                                                                                       \
  })

/* Gives @value as the answer of a clGet…Info() function, whose last three arguments follow. */
static inline cl_int
kiln_answer (const void *value, size_t size, size_t room, void *answer, size_t *answer_size)
{
  if (answer != NULL && room < size)
    return CL_INVALID_VALUE;
  if (answer != NULL && size > 0)
    memcpy (answer, value, size);
  if (answer_size != NULL)
    *answer_size = size;
  return CL_SUCCESS;
}

/* Hooks that differ only in their parameters are made from a table, and named after their function.
 */
#define KILN_INSTALL_HOOK(name, ...) hooks->name = hook_##name;
