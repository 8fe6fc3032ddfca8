#include "config.h"

#include "protocol/kiln-device-facts.h"

#include <CL/cl_ext.h>
#include <glib/gi18n.h>

#define QUERY(name) #name, name

#define IDENTITY N_ ("Device")
#define LANGUAGE N_ ("Language")
#define EXECUTION N_ ("Execution")
#define MEMORY N_ ("Memory")
#define NUMBERS N_ ("Numbers")
#define IMAGES N_ ("Images")

static const KilnFact facts[] = {
  { QUERY (CL_DEVICE_NAME), KILN_FACT_TEXT, IDENTITY, N_ ("Name") },
  { QUERY (CL_DEVICE_BOARD_NAME_AMD), KILN_FACT_TEXT, IDENTITY, N_ ("Board"),
    .extension = "cl_amd_device_attribute_query" },
  { QUERY (CL_DEVICE_VENDOR), KILN_FACT_TEXT, IDENTITY, N_ ("Vendor") },
  { QUERY (CL_DEVICE_VENDOR_ID), KILN_FACT_ID, IDENTITY, N_ ("Vendor ID") },
  { QUERY (CL_DEVICE_TYPE), KILN_FACT_DEVICE_TYPE, IDENTITY, N_ ("Type") },
  { QUERY (CL_DEVICE_VERSION), KILN_FACT_TEXT, IDENTITY, N_ ("OpenCL version") },
  { QUERY (CL_DRIVER_VERSION), KILN_FACT_TEXT, IDENTITY, N_ ("Driver version") },
  { QUERY (CL_DEVICE_PROFILE), KILN_FACT_TEXT, IDENTITY, N_ ("Profile") },
  { QUERY (CL_DEVICE_AVAILABLE), KILN_FACT_BOOLEAN, IDENTITY, N_ ("Available") },
  { QUERY (CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV), KILN_FACT_COUNT, IDENTITY,
    N_ ("Compute capability, major"), .extension = "cl_nv_device_attribute_query" },
  { QUERY (CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV), KILN_FACT_COUNT, IDENTITY,
    N_ ("Compute capability, minor"), .extension = "cl_nv_device_attribute_query" },

  { QUERY (CL_DEVICE_OPENCL_C_VERSION), KILN_FACT_TEXT, LANGUAGE, N_ ("OpenCL C version"),
    .since = "1.1" },
  { QUERY (CL_DEVICE_OPENCL_C_ALL_VERSIONS), KILN_FACT_NAMES, LANGUAGE,
    N_ ("All OpenCL C versions"), .since = "3.0" },
  { QUERY (CL_DEVICE_OPENCL_C_FEATURES), KILN_FACT_NAMES, LANGUAGE, N_ ("Optional features"),
    .since = "3.0" },
  { QUERY (CL_DEVICE_EXTENSIONS), KILN_FACT_WORDS, LANGUAGE, N_ ("Extensions") },
  { QUERY (CL_DEVICE_COMPILER_AVAILABLE), KILN_FACT_BOOLEAN, LANGUAGE, N_ ("Compiler") },
  { QUERY (CL_DEVICE_LINKER_AVAILABLE), KILN_FACT_BOOLEAN, LANGUAGE, N_ ("Linker"),
    .since = "1.2" },
  { QUERY (CL_DEVICE_IL_VERSION), KILN_FACT_WORDS, LANGUAGE, N_ ("Intermediate languages"),
    .since = "2.1" },
  { QUERY (CL_DEVICE_BUILT_IN_KERNELS), KILN_FACT_WORDS, LANGUAGE, N_ ("Built-in kernels"),
    .since = "1.2" },
  { QUERY (CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT), KILN_FACT_BOOLEAN, LANGUAGE,
    N_ ("Generic address space"), .since = "3.0" },
  { QUERY (CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT), KILN_FACT_BOOLEAN, LANGUAGE,
    N_ ("Work-group functions"), .since = "3.0" },
  { QUERY (CL_DEVICE_PIPE_SUPPORT), KILN_FACT_BOOLEAN, LANGUAGE, N_ ("Pipes"), .since = "3.0" },
  { QUERY (CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES), KILN_FACT_ATOMIC_FLAGS, LANGUAGE,
    N_ ("Atomic orders and scopes"), .since = "3.0" },
  { QUERY (CL_DEVICE_ATOMIC_FENCE_CAPABILITIES), KILN_FACT_ATOMIC_FLAGS, LANGUAGE,
    N_ ("Fence orders and scopes"), .since = "3.0" },

  { QUERY (CL_DEVICE_MAX_COMPUTE_UNITS), KILN_FACT_COUNT, EXECUTION, N_ ("Compute units") },
  { QUERY (CL_DEVICE_MAX_CLOCK_FREQUENCY), KILN_FACT_MEGAHERTZ, EXECUTION, N_ ("Clock") },
  { QUERY (CL_DEVICE_MAX_WORK_GROUP_SIZE), KILN_FACT_COUNT, EXECUTION, N_ ("Largest work-group") },
  { QUERY (CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS), KILN_FACT_COUNT, EXECUTION, N_ ("Dimensions") },
  { QUERY (CL_DEVICE_MAX_WORK_ITEM_SIZES), KILN_FACT_SIZES, EXECUTION,
    N_ ("Largest work-group by dimension") },
  { QUERY (CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE), KILN_FACT_COUNT, EXECUTION,
    N_ ("Preferred work-group multiple"), .since = "3.0" },
  { QUERY (CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT), KILN_FACT_BOOLEAN, EXECUTION,
    N_ ("Non-uniform work-groups"), .since = "3.0" },
  { QUERY (CL_DEVICE_MAX_NUM_SUB_GROUPS), KILN_FACT_COUNT, EXECUTION, N_ ("Most sub-groups"),
    .since = "2.1" },
  { QUERY (CL_DEVICE_SUB_GROUP_SIZES_INTEL), KILN_FACT_SIZES, EXECUTION, N_ ("Sub-group sizes"),
    .extension = "cl_intel_required_subgroup_size" },
  { QUERY (CL_DEVICE_WARP_SIZE_NV), KILN_FACT_COUNT, EXECUTION, N_ ("Warp size"),
    .extension = "cl_nv_device_attribute_query" },
  { QUERY (CL_DEVICE_REGISTERS_PER_BLOCK_NV), KILN_FACT_COUNT, EXECUTION,
    N_ ("Registers for a work-group"), .extension = "cl_nv_device_attribute_query" },
  { QUERY (CL_DEVICE_WAVEFRONT_WIDTH_AMD), KILN_FACT_COUNT, EXECUTION, N_ ("Wavefront width"),
    .extension = "cl_amd_device_attribute_query" },
  { QUERY (CL_DEVICE_QUEUE_ON_HOST_PROPERTIES), KILN_FACT_QUEUE_FLAGS, EXECUTION,
    N_ ("Queue properties") },
  { QUERY (CL_DEVICE_PROFILING_TIMER_RESOLUTION), KILN_FACT_NANOSECONDS, EXECUTION,
    N_ ("Timer resolution") },
  { QUERY (CL_DEVICE_PARTITION_MAX_SUB_DEVICES), KILN_FACT_COUNT, EXECUTION,
    N_ ("Most sub-devices"), .since = "1.2" },
  { QUERY (CL_DEVICE_PRINTF_BUFFER_SIZE), KILN_FACT_BYTES, EXECUTION, N_ ("Buffer for printf"),
    .since = "1.2" },

  { QUERY (CL_DEVICE_GLOBAL_MEM_SIZE), KILN_FACT_BYTES, MEMORY, N_ ("Global memory") },
  { QUERY (CL_DEVICE_MAX_MEM_ALLOC_SIZE), KILN_FACT_BYTES, MEMORY, N_ ("Largest buffer") },
  { QUERY (CL_DEVICE_GLOBAL_MEM_CACHE_TYPE), KILN_FACT_CACHE_TYPE, MEMORY, N_ ("Cache type") },
  { QUERY (CL_DEVICE_GLOBAL_MEM_CACHE_SIZE), KILN_FACT_BYTES, MEMORY, N_ ("Cache") },
  { QUERY (CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE), KILN_FACT_BYTES, MEMORY, N_ ("Cache line") },
  { QUERY (CL_DEVICE_LOCAL_MEM_SIZE), KILN_FACT_BYTES, MEMORY, N_ ("Local memory") },
  { QUERY (CL_DEVICE_LOCAL_MEM_TYPE), KILN_FACT_LOCAL_TYPE, MEMORY, N_ ("Local memory type") },
  { QUERY (CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE), KILN_FACT_BYTES, MEMORY,
    N_ ("Largest constant buffer") },
  { QUERY (CL_DEVICE_MAX_CONSTANT_ARGS), KILN_FACT_COUNT, MEMORY, N_ ("Most constant arguments") },
  { QUERY (CL_DEVICE_MAX_PARAMETER_SIZE), KILN_FACT_BYTES, MEMORY, N_ ("Room for arguments") },
  { QUERY (CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE), KILN_FACT_BYTES, MEMORY,
    N_ ("Largest global variable"), .since = "2.0" },
  { QUERY (CL_DEVICE_ADDRESS_BITS), KILN_FACT_BITS, MEMORY, N_ ("Addresses") },
  { QUERY (CL_DEVICE_MEM_BASE_ADDR_ALIGN), KILN_FACT_BITS, MEMORY, N_ ("Buffer alignment") },
  { QUERY (CL_DEVICE_ENDIAN_LITTLE), KILN_FACT_BOOLEAN, MEMORY, N_ ("Little-endian") },
  { QUERY (CL_DEVICE_ERROR_CORRECTION_SUPPORT), KILN_FACT_BOOLEAN, MEMORY,
    N_ ("Error correction") },
  { QUERY (CL_DEVICE_HOST_UNIFIED_MEMORY), KILN_FACT_BOOLEAN, MEMORY, N_ ("Shared with the host"),
    .since = "1.1" },
  { QUERY (CL_DEVICE_SVM_CAPABILITIES), KILN_FACT_SVM_FLAGS, MEMORY, N_ ("Shared virtual memory"),
    .since = "2.0" },

  { QUERY (CL_DEVICE_HALF_FP_CONFIG), KILN_FACT_FLOAT_FLAGS, NUMBERS, N_ ("Half precision"),
    .extension = "cl_khr_fp16" },
  { QUERY (CL_DEVICE_SINGLE_FP_CONFIG), KILN_FACT_FLOAT_FLAGS, NUMBERS, N_ ("Single precision") },
  { QUERY (CL_DEVICE_DOUBLE_FP_CONFIG), KILN_FACT_FLOAT_FLAGS, NUMBERS, N_ ("Double precision"),
    .extension = "cl_khr_fp64" },
  { QUERY (CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR), KILN_FACT_COUNT, NUMBERS,
    N_ ("Preferred char vector") },
  { QUERY (CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT), KILN_FACT_COUNT, NUMBERS,
    N_ ("Preferred short vector") },
  { QUERY (CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT), KILN_FACT_COUNT, NUMBERS,
    N_ ("Preferred int vector") },
  { QUERY (CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG), KILN_FACT_COUNT, NUMBERS,
    N_ ("Preferred long vector") },
  { QUERY (CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF), KILN_FACT_COUNT, NUMBERS,
    N_ ("Preferred half vector"), .since = "1.1" },
  { QUERY (CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT), KILN_FACT_COUNT, NUMBERS,
    N_ ("Preferred float vector") },
  { QUERY (CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE), KILN_FACT_COUNT, NUMBERS,
    N_ ("Preferred double vector") },

  { QUERY (CL_DEVICE_IMAGE_SUPPORT), KILN_FACT_BOOLEAN, IMAGES, N_ ("Images") },
  { QUERY (CL_DEVICE_IMAGE2D_MAX_WIDTH), KILN_FACT_COUNT, IMAGES, N_ ("Largest 2D width") },
  { QUERY (CL_DEVICE_IMAGE2D_MAX_HEIGHT), KILN_FACT_COUNT, IMAGES, N_ ("Largest 2D height") },
  { QUERY (CL_DEVICE_IMAGE3D_MAX_WIDTH), KILN_FACT_COUNT, IMAGES, N_ ("Largest 3D width") },
  { QUERY (CL_DEVICE_IMAGE3D_MAX_HEIGHT), KILN_FACT_COUNT, IMAGES, N_ ("Largest 3D height") },
  { QUERY (CL_DEVICE_IMAGE3D_MAX_DEPTH), KILN_FACT_COUNT, IMAGES, N_ ("Largest 3D depth") },
  { QUERY (CL_DEVICE_IMAGE_MAX_ARRAY_SIZE), KILN_FACT_COUNT, IMAGES, N_ ("Most images in an array"),
    .since = "1.2" },
  { QUERY (CL_DEVICE_MAX_READ_IMAGE_ARGS), KILN_FACT_COUNT, IMAGES, N_ ("Most images to read") },
  { QUERY (CL_DEVICE_MAX_WRITE_IMAGE_ARGS), KILN_FACT_COUNT, IMAGES, N_ ("Most images to write") },
  { QUERY (CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS), KILN_FACT_COUNT, IMAGES,
    N_ ("Most images to read and write"), .since = "2.0" },
  { QUERY (CL_DEVICE_MAX_SAMPLERS), KILN_FACT_COUNT, IMAGES, N_ ("Most samplers") },
};

const KilnFact *
kiln_fact_list (gsize *n_facts)
{
  *n_facts = G_N_ELEMENTS (facts);
  return facts;
}
