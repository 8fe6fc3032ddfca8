/* The OpenCL loader puts this layer between an application and its drivers. It writes the record
 * that kiln-journal-format.h describes. Whatever goes wrong here, the application's call goes on.
 */

#pragma GCC visibility push(default)
#include <CL/cl_layer.h>
#pragma GCC visibility pop

#include <string.h>

#include "helpers/layer/kiln-builds.h"
#include "helpers/layer/kiln-devices.h"
#include "helpers/layer/kiln-journal.h"
#include "helpers/layer/kiln-kernels.h"
#include "helpers/layer/kiln-launches.h"
#include "helpers/layer/kiln-objects.h"
#include "helpers/layer/kiln-pending.h"
#include "helpers/layer/kiln-programs.h"
#include "helpers/layer/kiln-queues.h"
#include "helpers/layer/kiln-steering.h"
#include "helpers/layer/kiln-waiting.h"

#define N_ENTRIES (sizeof (cl_icd_dispatch) / sizeof (void *))

cl_icd_dispatch kiln_next;

cl_int
clGetLayerInfo (cl_layer_info param_name,
                size_t param_value_size,
                void *param_value,
                size_t *param_value_size_ret)
{
  const cl_layer_api_version version = CL_LAYER_API_VERSION_100;

  if (param_name != CL_LAYER_API_VERSION)
    return CL_INVALID_VALUE;
  return kiln_answer (&version, sizeof version, param_value_size, param_value,
                      param_value_size_ret);
}

static void
install (cl_icd_dispatch *hooks)
{
  kiln_builds_install (hooks);
  kiln_devices_install (hooks);
  kiln_kernels_install (hooks);
  kiln_launches_install (hooks);
  kiln_objects_install (hooks);
  kiln_pending_install (hooks);
  kiln_programs_install (hooks);
  kiln_queues_install (hooks);
  kiln_waiting_install (hooks);
}

cl_int
clInitLayer (cl_uint num_entries,
             const cl_icd_dispatch *target_dispatch,
             cl_uint *num_entries_ret,
             const cl_icd_dispatch **layer_dispatch_ret)
{
  KILN_KEEP_ERRNO;
  /* The loader fills in the entries that stay empty. */
  static cl_icd_dispatch hooks;
  static bool started;
  size_t n_shared = num_entries < N_ENTRIES ? num_entries : N_ENTRIES;

  /* A process may have two loaders. Either reaches any driver through an object's own table. */
  if (!__atomic_exchange_n (&started, true, __ATOMIC_SEQ_CST))
    {
      memcpy (&kiln_next, target_dispatch, n_shared * sizeof (void *));
      if (kiln_steering_read () && kiln_journal_start ())
        install (&hooks);
    }

  *num_entries_ret = n_shared;
  *layer_dispatch_ret = &hooks;
  return CL_SUCCESS;
}
