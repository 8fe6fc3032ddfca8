#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define KILN_BENCH_ROUNDS 15

/* The exit status that Meson reads as skipped. */
#define KILN_BENCH_SKIPPED 77

/* All but INCLUDE_PATH, which is the folder of its kernels. */
#define KILN_BENCH_HASHCAT_OPTIONS                                                                 \
  "-DKERNEL_STATIC -DXM2S(x)=#x -DM2S(x)=XM2S(x) -DLOCAL_MEM_TYPE=2 -DVENDOR_ID=64 -DCUDA_ARCH=0 " \
  "-DVECT_SIZE=1 -DDEVICE_TYPE=2 -DDGST_R0=0 -DDGST_R1=3 -DDGST_R2=2 -DDGST_R3=1 -DDGST_ELEM=4 "   \
  "-DKERN_TYPE=0 -DATTACK_EXEC=11 -DATTACK_KERN=0 -DATTACK_MODE=0 -w"

typedef struct
{
  double values[KILN_BENCH_ROUNDS];
} KilnSamples;

/* Round -1 warms the caches, and is overwritten. */
void kiln_samples_set (KilnSamples *self, int round, double value);
double kiln_samples_get_median (KilnSamples self);

/* A path in the folder that KILN_CORPUS names. Without one, it ends the benchmark as skipped. */
char *kiln_bench_find_in_corpus (const char *path);

double kiln_bench_now (void);

/* The CPU time of this thread, which other work on the machine hardly changes. */
double kiln_bench_get_cpu_seconds (void);

/* The seconds that a program takes, with its output dropped. @megabytes is its peak memory, which
 * the kernel never puts below this process's own. */
double kiln_bench_run (char **environment, const char *const *argv, double *megabytes);

/* Returns a size in /proc/PID/status, such as "VmRSS", or 0 if the process has ended. */
double kiln_bench_read_megabytes (GPid pid, const char *field);

/* Prints a ratio of medians, whose target is @factor times the peer plus @slack seconds. */
void kiln_bench_report (const char *work,
                        KilnSamples own,
                        KilnSamples peer,
                        double factor,
                        double slack);
void kiln_bench_report_figure (const char *work, const char *figure, double value, double target);

int kiln_bench_get_exit_status (void);

G_END_DECLS
