#include "helpers/layer/kiln-steering.h"

#include <fnmatch.h>

KilnSteering kiln_steering;

/* The Flatpak's layer is loaded on systems with an older C library, which lack the strtoull() of
 * glibc 2.38. */
static uint64_t
read_number (const char *name, uint64_t fallback)
{
  const char *text = secure_getenv (name);
  uint64_t number = 0;

  if (text == NULL || *text == '\0')
    return fallback;

  for (; *text >= '0' && *text <= '9'; text++)
    number = number * 10 + (uint64_t) (*text - '0');
  return number;
}

static char *
split_patterns (const char *text)
{
  char *patterns = calloc (1, strlen (text) + 2);
  char *end = patterns;

  while (patterns != NULL && *(text += strspn (text, ", ")) != '\0')
    {
      size_t length = strcspn (text, ", ");

      end = (char *) mempcpy (end, text, length) + 1;
      text += length;
    }
  return patterns;
}

bool
kiln_steering_read (void)
{
  const char *folder = secure_getenv (KILN_LAYER_FOLDER);
  const char *kernels = secure_getenv (KILN_LAYER_KERNELS);

  if (folder == NULL || *folder != '/')
    return false;

  kiln_steering = (KilnSteering){
    .folder = strdup (folder),
    .kernels = split_patterns (kernels != NULL && *kernels != '\0' ? kernels : "*"),
    .budget = read_number (KILN_LAYER_BUDGET, KILN_LAYER_DEFAULT_BUDGET),
    .first = read_number (KILN_LAYER_FIRST, 1),
    .last = read_number (KILN_LAYER_LAST, UINT64_MAX),
    .max_launches = read_number (KILN_LAYER_MAX_LAUNCHES, KILN_LAYER_DEFAULT_MAX_LAUNCHES),
    .no_data = read_number (KILN_LAYER_NO_DATA, 0) != 0,
    .refuse_binaries = read_number (KILN_LAYER_REFUSE_BINARIES, 0) != 0,
  };
  return kiln_steering.folder != NULL && kiln_steering.kernels != NULL;
}

bool
kiln_steering_chooses (uint64_t launch, const char *kernel)
{
  if (launch < kiln_steering.first || launch > kiln_steering.last)
    return false;

  for (const char *pattern = kiln_steering.kernels; *pattern; pattern += strlen (pattern) + 1)
    if (strcmp (pattern, "*") == 0 || fnmatch (pattern, kernel, 0) == 0)
      return true;
  return false;
}
