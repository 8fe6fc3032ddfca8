#include "helpers/layer/kiln-files.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_READ_SIZE (256 << 20)

#define AUTOCLOSE __attribute__ ((cleanup (close_file)))

static void
close_file (const int *file)
{
  KILN_KEEP_ERRNO;

  if (*file >= 0)
    close (*file);
}

char *
kiln_format (const char *format, ...)
{
  va_list arguments;
  char *text;

  va_start (arguments, format);
  if (vasprintf (&text, format, arguments) < 0)
    text = NULL;
  va_end (arguments);
  return text;
}

char *
kiln_file_read (const char *path, size_t *size)
{
  struct stat status;
  AUTOCLOSE int file = -1;
  char *text;
  ssize_t count;

  /* Merely opening a pipe or a device has effects. */
  if (stat (path, &status) != 0 || !S_ISREG (status.st_mode) || status.st_size > MAX_READ_SIZE ||
      (file = open (path, O_RDONLY | O_CLOEXEC)) < 0 ||
      (text = calloc (1, status.st_size + 1)) == NULL)
    return NULL;

  *size = 0;
  while ((count = TEMP_FAILURE_RETRY (read (file, text + *size, status.st_size - *size))) > 0)
    *size += count;
  if (count == 0)
    return text;

  free (text);
  return NULL;
}

/* Opens a file that is to reach @size. Going past the limit would bring the application SIGXFSZ. */
static int
open_for_size (const char *path, int flags, size_t size)
{
  struct rlimit limit;

  if (getrlimit (RLIMIT_FSIZE, &limit) == 0 && size > limit.rlim_cur)
    {
      errno = EFBIG;
      return -1;
    }
  return open (path, flags | O_CREAT | O_CLOEXEC, 0600);
}

bool
kiln_file_write (const char *path, const void *bytes, size_t size)
{
  AUTOCLOSE int file = open_for_size (path, O_WRONLY | O_EXCL, size);

  for (size_t done = 0; file >= 0 && done < size;)
    {
      ssize_t count = TEMP_FAILURE_RETRY (write (file, (const char *) bytes + done, size - done));

      if (count < 0)
        return false;
      done += count;
    }
  return file >= 0;
}

void *
kiln_file_map (const char *path, size_t start, size_t size)
{
  AUTOCLOSE int file = open_for_size (path, O_RDWR, start + size);
  void *bytes;

  if (file < 0)
    return NULL;

  /* A write to a mapped hole would bring SIGBUS once the disk is full. */
  do
    errno = posix_fallocate (file, (off_t) start, (off_t) size);
  while (errno == EINTR);
  if (errno != 0)
    return NULL;

  /* The mapping keeps the lock after the file is closed. */
  TEMP_FAILURE_RETRY (flock (file, LOCK_SH));
  bytes = mmap (NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, (off_t) start);
  return bytes != MAP_FAILED ? bytes : NULL;
}
