#include "helpers/layer/kiln-devices.h"

#include "helpers/layer/kiln-handle-table.h"
#include "helpers/layer/kiln-journal.h"

typedef void (*Notify) (const char *message, const void *details, size_t size, void *data);

typedef struct
{
  KilnEntry entry;
  uint64_t number;
} Device;

static KilnHandleTable devices = KILN_TABLE_INIT (free);

static void
add_fact (KilnLines *line, const char *key, cl_device_id device, cl_device_info query)
{
  size_t size;
  KILN_AUTOFREE char *text = KILN_QUERY_ALL (clGetDeviceInfo, size, device, query);

  kiln_lines_add_text (line, key, text != NULL ? text : "");
}

static void
describe (cl_device_id device, uint64_t number)
{
  KILN_AUTOLINES line = { 0 };
  KILN_AUTOFREE char *platform_name = NULL;
  cl_platform_id platform;
  cl_device_type type;
  size_t size;

  if (KILN_QUERY (clGetDeviceInfo, platform, device, CL_DEVICE_PLATFORM))
    platform_name = KILN_QUERY_ALL (clGetPlatformInfo, size, platform, CL_PLATFORM_NAME);

  kiln_lines_start (&line, "device");
  kiln_lines_add_number (&line, "device", number);
  add_fact (&line, "name", device, CL_DEVICE_NAME);
  add_fact (&line, "vendor", device, CL_DEVICE_VENDOR);
  add_fact (&line, "version", device, CL_DEVICE_VERSION);
  add_fact (&line, "driver", device, CL_DRIVER_VERSION);
  kiln_lines_add_number (&line, "type",
                         KILN_QUERY (clGetDeviceInfo, type, device, CL_DEVICE_TYPE) ? type : 0);
  kiln_lines_add_text (&line, "platform", platform_name != NULL ? platform_name : "");
  kiln_journal_write (&line);
}

uint64_t
kiln_device_get_number (cl_device_id device)
{
  Device *known = kiln_handle_table_lock (&devices, device);
  uint64_t number = known != NULL ? known->number : 0;

  kiln_handle_table_unlock (&devices);
  if (number != 0)
    return number;

  number = KILN_TALLY_NEXT (devices);
  describe (device, number);
  if ((known = malloc (sizeof *known)) != NULL)
    {
      *known = (Device){ KILN_ENTRY (device), number };
      kiln_handle_table_put (&devices, &known->entry);
    }
  return number;
}

static cl_context
count_context (cl_context context)
{
  if (context != NULL)
    KILN_TALLY_NEXT (contexts);
  return context;
}

static cl_context
create_context (const cl_context_properties *properties,
                cl_uint n_devices,
                const cl_device_id *list,
                Notify notify,
                void *data,
                cl_int *error)
{
  return count_context (
      kiln_next.clCreateContext (properties, n_devices, list, notify, data, error));
}

static cl_context
create_context_from_type (const cl_context_properties *properties,
                          cl_device_type type,
                          Notify notify,
                          void *data,
                          cl_int *error)
{
  return count_context (kiln_next.clCreateContextFromType (properties, type, notify, data, error));
}

void
kiln_devices_install (cl_icd_dispatch *hooks)
{
  hooks->clCreateContext = create_context;
  hooks->clCreateContextFromType = create_context_from_type;
}
