/* This file lists the system calls that a confined worker may make, as seccomp enforces them. All
 * others fail. */

#include <errno.h>
#include <fcntl.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "helpers/worker/kiln-confinement.h"

/* Landlock judges the calls that take a path. It does not see chmod, chown, utime or truncate,
 * which are therefore missing here. So are setsid and setpgid, by which a process could outlive
 * Kiln. */
static const char harmless[] =
    /* Memory */
    "brk get_mempolicy madvise mbind membarrier memfd_create mincore mlock mmap mmap2 mprotect "
    "mremap msync munlock munmap set_mempolicy "
    /* Threads and child processes */
    "arch_prctl clone execve exit exit_group fork futex futex_time64 getcpu rseq "
    "sched_get_priority_max sched_get_priority_min sched_getaffinity sched_getparam "
    "sched_getscheduler sched_setaffinity sched_yield set_robust_list set_thread_area "
    "set_tid_address set_tls vfork wait4 waitid prctl cacheflush riscv_flush_icache "
    /* Its own signals, and time */
    "alarm clock_getres clock_gettime clock_gettime64 clock_nanosleep clock_nanosleep_time64 "
    "gettimeofday nanosleep pause restart_syscall rt_sigaction rt_sigprocmask rt_sigreturn "
    "rt_sigsuspend sigaltstack sigreturn time times "
    /* Facts about itself */
    "getcwd getegid getegid32 geteuid geteuid32 getgid getgid32 getpgrp getpid getppid getpriority "
    "getrandom getrlimit getrusage gettid getuid getuid32 sysinfo ugetrlimit uname "
    /* Descriptors */
    "_llseek close close_range copy_file_range dup dup2 dup3 eventfd2 fallocate fdatasync flock "
    "fstat fstat64 fstatfs fstatfs64 fsync ftruncate ftruncate64 getdents getdents64 lseek pipe "
    "pipe2 poll ppoll pread64 pselect6 pwrite64 read readv select sendfile write writev "
    /* Paths */
    "access chdir creat faccessat faccessat2 fchdir fstatat64 link linkat lstat lstat64 mkdir "
    "mkdirat newfstatat readlink readlinkat rename renameat renameat2 rmdir stat stat64 statfs "
    "statfs64 statx symlink symlinkat umask unlink unlinkat";

static int
allow_if (scmp_filter_ctx filter, const char *name, guint count, struct scmp_arg_cmp condition)
{
  int call = seccomp_syscall_resolve_name (name);

  /* Each architecture has only some of the calls. */
  return call < 0 ? 0 : seccomp_rule_add (filter, SCMP_ACT_ALLOW, call, count, condition);
}

static int
allow_with (scmp_filter_ctx filter, const char *name, guint argument, scmp_datum_t value)
{
  return allow_if (filter, name, 1, SCMP_CMP (argument, SCMP_CMP_EQ, value));
}

/* Before Linux 6.2, Landlock lets a file be truncated by opening it only to read. */
static int
allow_opening (scmp_filter_ctx filter, const char *name, guint flags)
{
  return allow_if (filter, name, 1, SCMP_CMP (flags, SCMP_CMP_MASKED_EQ, O_TRUNC, 0)) |
         allow_if (filter, name, 1, SCMP_CMP (flags, SCMP_CMP_MASKED_EQ, O_ACCMODE, O_WRONLY)) |
         allow_if (filter, name, 1, SCMP_CMP (flags, SCMP_CMP_MASKED_EQ, O_ACCMODE, O_RDWR));
}

static gboolean
add_rules (scmp_filter_ctx filter)
{
  /* F_SETOWN is left out, because it has the system send signals to any process. */
  static const int commands[] = { F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL,
                                  F_SETFL, F_GETLK,         F_SETLK, F_SETLKW };
  g_auto (GStrv) names = g_strsplit (harmless, " ", -1);
  int failed = 0;

  for (char **name = names; *name != NULL; name++)
    failed |= allow_if (filter, *name, 0, (struct scmp_arg_cmp){ 0 });
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    failed |= allow_with (filter, "fcntl", 1, commands[i]) |
              allow_with (filter, "fcntl64", 1, commands[i]);

  failed |= allow_opening (filter, "open", 1) | allow_opening (filter, "openat", 2) |
            allow_with (filter, "ioctl", 1, TCGETS) | allow_with (filter, "prlimit64", 0, 0) |
            allow_with (filter, "kill", 0, getpid ()) | allow_with (filter, "tgkill", 0, getpid ());
  return failed == 0;
}

int
kiln_confinement_limit_calls (void)
{
  /* On this error the C library falls back from a new call to an old one, as from clone3. */
  scmp_filter_ctx filter = seccomp_init (SCMP_ACT_ERRNO (ENOSYS));
  int code;

  if (filter == NULL)
    return ENOSYS;

  /* By default a 32-bit call would kill one thread, and leave the launch waiting for it. */
  seccomp_attr_set (filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO (ENOSYS));
  code = add_rules (filter) ? -seccomp_load (filter) : EINVAL;
  seccomp_release (filter);
  return code;
}
