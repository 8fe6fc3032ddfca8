/* clang opens whatever an #include names. It would wait for ever on a FIFO, and merely opening a
 * device can have effects. libclang has no hook for that, so this program brings its own open(). */

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>

int kiln_guarded_open (const char *path, int flags, ...) __asm__ ("open");
int kiln_guarded_open64 (const char *path, int flags, ...) __asm__ ("open64")
    __attribute__ ((alias ("open")));

int
kiln_guarded_open (const char *path, int flags, ...)
{
  struct stat info;
  mode_t mode = 0;

  if ((flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE)
    {
      va_list arguments;

      va_start (arguments, flags);
      mode = va_arg (arguments, mode_t); /* NOLINT(clang-analyzer-valist.Uninitialized) */
      va_end (arguments);
    }
  else if (stat (path, &info) == 0 && !S_ISREG (info.st_mode) && !S_ISDIR (info.st_mode) &&
           strcmp (path, "/dev/null") != 0)
    {
      errno = ENOTSUP;
      return -1;
    }
  return openat (AT_FDCWD, path, flags, mode);
}
