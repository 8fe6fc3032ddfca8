/* This file measures what a device can do, with a few small kernels that are run like any other. */

#include "config.h"

#include "engine/run/kiln-peaks.h"

#include "core/cook/kiln-cooker.h"
#include "engine/cache/kiln-cache-key.h"
#include "engine/devices/kiln-device-private.h"
#include "engine/run/kiln-run-job.h"
#include "engine/run/kiln-run-private.h"
#include "engine/run/kiln-wire-plan.h"

#define MIB ((guint64) 1 << 20)

/* NVIDIA's driver reports its small first caches, and not the large one behind them. */
#define LEAST_GPU_CACHE (64 * MIB)

/* The buffer is so many times as large as the cache, within these bounds. */
#define BUFFERS_FOR_CACHE 8
#define SMALLEST_BUFFER (64 * MIB)
#define LARGEST_BUFFER (512 * MIB)

/* The arithmetic gets more work-items until it takes long enough to be timed. */
#define FIRST_ITEMS 4096
#define MOST_ITEMS ((guint64) 1 << 28)
#define LONG_ENOUGH 0.01

#define N_TIMED 5
#define ENTRY "/kiln-peaks.cl"

/* Each work-item of a "compute" kernel makes 8 independent chains of 256 multiplications and
 * additions. A result is stored only if it is negative, which none is. */
#define FLOPS_FOR_LANE (8 * 256 * 2)

static const char source[] =
    "#define UPDATE(T) kernel void update_##T (global T *data) { data[get_global_id (0)] += 1; }\n"
    "UPDATE (float4) UPDATE (float16)\n"
    "kernel void read_float4 (global float4 *data) {\n"
    "  size_t i = get_global_id (0), n = get_global_size (0);\n"
    "  float4 sum = data[i] + data[i + n] + data[i + 2 * n] + data[i + 3 * n];\n"
    "  if (sum.x + sum.y + sum.z + sum.w < 0) data[i] = sum;\n"
    "}\n"
    "#define STEP a = a * k + m; b = b * k + m; c = c * k + m; d = d * k + m; \\\n"
    "             e = e * k + m; f = f * k + m; g = g * k + m; h = h * k + m;\n"
    "#define COMPUTE(T, LANES) kernel void compute_##T (global float *data) { \\\n"
    "  T k = data[0] + 0.5f, m = data[1] + 1, a = LANES + (float) get_global_id (0); \\\n"
    "  T b = a + 1, c = a + 2, d = a + 3, e = a + 4, f = a + 5, g = a + 6, h = a + 7; \\\n"
    "  for (int i = 0; i < 32; i++) { STEP STEP STEP STEP STEP STEP STEP STEP } \\\n"
    "  a += b + c + d + e + f + g + h; \\\n"
    "  if (is_negative_##T (a)) *(global T *) data = a; \\\n"
    "}\n"
    "#define is_negative_float(a) (a < 0)\n"
    "#define is_negative_float8(a) any (a < 0)\n"
    "#define is_negative_float16(a) any (a < 0)\n"
    "#define EIGHT (float8) (0, 1, 2, 3, 4, 5, 6, 7)\n"
    "COMPUTE (float, 0) COMPUTE (float8, EIGHT) COMPUTE (float16, (float16) (EIGHT, EIGHT + 8))\n";

/* Devices differ in the widths that suit them, so the best of these counts. */
static const struct
{
  const char *name;
  guint bytes; /* A work-item takes so many bytes of the buffer, and moves them so many @times. */
  guint times;
} movers[] = { { "read_float4", 64, 1 }, { "update_float4", 16, 2 }, { "update_float16", 64, 2 } };

static const struct
{
  const char *name;
  guint n_lanes;
} computers[] = { { "compute_float", 1 }, { "compute_float8", 8 }, { "compute_float16", 16 } };

typedef struct
{
  const KilnCostJob *job;
  KilnRunTarget target;
} Bench;

guint64
kiln_device_guess_cache_size (KilnDevice *device)
{
  guint64 size = 0;

  g_variant_lookup (kiln_device_get_properties (device), "CL_DEVICE_GLOBAL_MEM_CACHE_SIZE", "t",
                    &size);
  return size == 0 || kiln_device_get_kind (device) == KILN_DEVICE_KIND_GPU
             ? MAX (size, LEAST_GPU_CACHE)
             : size;
}

/* Returns the shortest time of a few launches, or 0 on an error. */
static double
time_kernel (const Bench *self, const char *kernel, guint64 n_items, guint64 size, GError **error)
{
  g_autoptr (KilnRun) run = kiln_run_new (self->target.device);
  g_autoptr (KilnSetup) setup = kiln_setup_new ();
  g_autofree char *data = g_strdup_printf ("zeros:%" G_GUINT64_FORMAT "B", size);

  setup->kernel = g_strdup (kernel);
  setup->global = g_strdup_printf ("%" G_GUINT64_FORMAT, n_items);
  setup->repeat = N_TIMED;
  kiln_bindings_set (setup->arguments, "0", NULL, data);
  kiln_run_job_run (run, &self->target, setup, self->job->pool, kiln_run_ignore_progress, NULL,
                    self->job->cancellable);
  if (run->status == KILN_RUN_OK && run->timing.least > 0)
    return run->timing.least;

  g_set_error_literal (error, KILN_RUN_ERROR, KILN_RUN_ERROR_KERNEL, kiln_run_get_reason (run));
  return 0;
}

static gboolean
measure_bytes (const Bench *self, double *peak, GError **error)
{
  const KilnLimits limits = kiln_device_get_limits (self->target.device);
  guint64 wanted = BUFFERS_FOR_CACHE * kiln_device_guess_cache_size (self->target.device);
  guint64 size = LARGEST_BUFFER;

  /* The margins of a buffer need room too. */
  while (size > MIB && (size >= 2 * MAX (wanted, SMALLEST_BUFFER) || size >= limits.buffer_size ||
                        size > limits.global_memory / 4 || size > limits.file_size / 4))
    size /= 2;

  for (gsize i = 0; i < G_N_ELEMENTS (movers); i++)
    {
      double seconds = time_kernel (self, movers[i].name, size / movers[i].bytes, size, error);

      if (seconds == 0)
        return FALSE;
      *peak = MAX (*peak, (double) size * movers[i].times / seconds);
    }
  return TRUE;
}

static gboolean
measure_flops (const Bench *self, double *peak, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (computers); i++)
    {
      double seconds = 0;

      for (guint64 n_items = FIRST_ITEMS; seconds < LONG_ENOUGH && n_items <= MOST_ITEMS;
           n_items *= 4)
        {
          if ((seconds = time_kernel (self, computers[i].name, n_items, 64, error)) == 0)
            return FALSE;
          *peak = MAX (*peak, (double) n_items * computers[i].n_lanes * FLOPS_FOR_LANE / seconds);
        }
    }
  return TRUE;
}

static gboolean
measure (const KilnCostJob *job, GBytes *text, KilnPeaks *peaks, GError **error)
{
  const KilnSources sources = { (const char *const[]){ ENTRY, NULL } };
  g_autoptr (KilnCooker) cooker = kiln_cooker_new ();
  g_autoptr (KilnOptions) options = kiln_options_new ();
  g_autoptr (KilnCooked) cooked = NULL;
  Bench self;

  kiln_cooker_set_unsaved (cooker, ENTRY, text);
  cooked = kiln_cooker_cook_sources (cooker, &sources, NULL, options, job->cancellable, error);
  self = (Bench){ job, { job->target->device, cooked, options, KILN_DEFAULT_TIMEOUT } };
  return cooked != NULL && measure_bytes (&self, &peaks->bytes, error) &&
         measure_flops (&self, &peaks->flops, error);
}

gboolean
kiln_peaks_find (const KilnCostJob *job, gboolean afresh, KilnPeaks *peaks, GError **error)
{
  g_autoptr (GBytes) text = g_bytes_new_static (source, sizeof source - 1);
  g_autoptr (KilnCacheKey) key = kiln_cache_key_new (ENTRY, text, "", job->target->device);
  g_autoptr (GVariant) stored =
      afresh ? NULL : kiln_cache_read (job->cache, key->name, KILN_ENTRY_PEAKS, NULL);
  KilnPeaks measured = { 0 };

  if (stored != NULL)
    g_variant_get (stored, "(dd)", &measured.bytes, &measured.flops);
  else if (measure (job, text, &measured, error))
    kiln_cache_write (job->cache, key->name, KILN_ENTRY_PEAKS,
                      g_variant_new ("(dd)", measured.bytes, measured.flops), NULL);
  else
    return FALSE;

  *peaks = measured;
  return TRUE;
}
