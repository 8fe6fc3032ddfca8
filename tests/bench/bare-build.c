/* bare-build OPTIONS [FILE]: the least that a program must do to build a kernel, as Kiln's peer.
 *
 * Without FILE it stays warm: it builds each file named on standard input, and answers with the
 * seconds that the driver took. If BARE_THEN is set, it also fetches each binary and runs that
 * shell command, and counts their time. */

#include <string.h>
#include <time.h>

#include "bare.h"

static double
now (void)
{
  struct timespec time;

  clock_gettime (CLOCK_MONOTONIC, &time);
  return (double) time.tv_sec + (double) time.tv_nsec / 1e9;
}

static void
fetch_and_run (cl_program program, const char *command)
{
  size_t size = 0;
  char *binary = NULL;

  clGetProgramInfo (program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
  require (size > 0 && (binary = malloc (size)) != NULL &&
               clGetProgramInfo (program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL) ==
                   CL_SUCCESS,
           "fetching the binary");
  /* NOLINTNEXTLINE(cert-env33-c,bugprone-command-processor) */
  require (system (command) == 0, command);
  free (binary);
}

static double
build (cl_context context, cl_device_id device, const char *path, const char *options)
{
  FILE *file = fopen (path, "re");
  char *source = NULL;
  size_t size = 0;
  cl_program program;
  double start, seconds;

  require (file != NULL && getdelim (&source, &size, '\0', file) > 0 && fclose (file) == 0, path);
  start = now ();
  program = clCreateProgramWithSource (context, 1, (const char **) &source, NULL, NULL);
  require (clBuildProgram (program, 1, &device, options, NULL, NULL) == CL_SUCCESS,
           "clBuildProgram");
  if (getenv ("BARE_THEN") != NULL)
    fetch_and_run (program, getenv ("BARE_THEN"));
  seconds = now () - start;

  clReleaseProgram (program);
  free (source);
  return seconds;
}

int
main (int argc, char **argv)
{
  cl_device_id device;
  cl_context context;
  char path[4096];

  require (argc == 2 || argc == 3, "reading the arguments");
  device = find_first_device ();
  context = clCreateContext (NULL, 1, &device, NULL, NULL, NULL);

  if (argc == 3)
    build (context, device, argv[2], argv[1]);
  while (argc == 2 && fgets (path, sizeof path, stdin) != NULL)
    {
      path[strcspn (path, "\n")] = '\0';
      printf ("%f\n", build (context, device, path, argv[1]));
      require (fflush (stdout) == 0, "writing");
    }
  return EXIT_SUCCESS;
}
