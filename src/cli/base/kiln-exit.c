#include "cli/base/kiln-exit.h"

#include "cli/base/kiln-console.h"
#include "core/kiln-error.h"
#include "core/run/kiln-setup.h"
#include "engine/processes/kiln-worker-error.h"

KilnExit
kiln_exit_for_error (const GError *error)
{
  if (error->domain == KILN_WORKER_ERROR ||
      g_error_matches (error, KILN_ERROR, KILN_ERROR_NO_DEVICE))
    return KILN_EXIT_DRIVER;
  if (g_error_matches (error, KILN_RUN_ERROR, KILN_RUN_ERROR_KERNEL))
    return KILN_EXIT_SOURCE;
  return KILN_EXIT_USAGE;
}

KilnExit
kiln_fail (const GError *error)
{
  kiln_complain ("%s", error->message);
  return kiln_exit_for_error (error);
}
