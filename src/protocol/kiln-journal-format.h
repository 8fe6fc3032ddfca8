#pragma once

#include <stdint.h>

/* This is all that the capture layer and the reader of its record share. The layer has no GLib, so
 * this header is plain C.
 *
 * The layer is steered by these variables. Without the first it does nothing. */

/* The absolute path of the record's folder, which must exist. */
#define KILN_LAYER_FOLDER "KILN_CAPTURE_FOLDER"
/* How many bytes of buffers and images may be stored. Sources and logs do not count. */
#define KILN_LAYER_BUDGET "KILN_CAPTURE_BUDGET"
/* Only these kernels' launches are recorded. It has fnmatch() patterns between commas. */
#define KILN_LAYER_KERNELS "KILN_CAPTURE_KERNELS"
/* Only the launches with numbers from the first to the last are recorded. */
#define KILN_LAYER_FIRST "KILN_CAPTURE_FIRST"
#define KILN_LAYER_LAST "KILN_CAPTURE_LAST"
/* No more than this many launches are recorded. */
#define KILN_LAYER_MAX_LAUNCHES "KILN_CAPTURE_MAX_LAUNCHES"
/* If this is 1, no buffer or image is read. */
#define KILN_LAYER_NO_DATA "KILN_CAPTURE_NO_DATA"
/* If this is 1, clCreateProgramWithBinary() fails, so that an application builds from source. */
#define KILN_LAYER_REFUSE_BINARIES "KILN_CAPTURE_REFUSE_BINARIES"

#define KILN_LAYER_DEFAULT_BUDGET ((uint64_t) 1 << 30)
#define KILN_LAYER_DEFAULT_MAX_LAUNCHES 100000

/* The folder gets a tally, a folder of blobs, and a journal for each process that loads the layer.
 * If it stays empty, no process did. */
#define KILN_TALLY_NAME "tally"
#define KILN_BLOBS_NAME "blobs"
#define KILN_JOURNAL_SUFFIX ".journal"
#define KILN_JOURNAL_VERSION 1

/* The tally is this struct, which all the processes map. It numbers each kind of thing from 1, in
 * one order for them all, and a journal may refer to what another one describes. Each process
 * has a shared flock() on it while it lives. */
typedef struct
{
  uint64_t processes;
  uint64_t devices;
  uint64_t contexts;
  uint64_t builds;
  uint64_t objects;
  uint64_t launches; /* This counts every launch, so filters do not change the numbers. */
  uint64_t chosen; /* These passed the filters. Those beyond the most allowed were not recorded. */
  uint64_t spent;  /* This much of the budget is used. */
  uint64_t error;  /* This is the errno of a write that failed, or 0. */
} KilnJournalTally;

/* A blob is a file that is named by the XXH3-128 of its content, in hexadecimal. It is whole before
 * any line names it. Files with other names are the remains of a killed process. */
#define KILN_BLOB_NAME_LENGTH 32

/* A journal ends with the last line feed before its first zero byte. A line is a word, and then
 * KEY=VALUE fields after single spaces. Values are percent-encoded bytes, so g_uri_parse_params()
 * reads them. Numbers are decimal, OpenCL's constants too, and lists have commas. A field in
 * brackets may be absent. A process may end after any line.
 *
 * process version number pid [program]
 *   This is the first line. The program is the executable's path.
 *
 * device device name vendor version driver type platform
 *   It comes before the first use of its number. Each process numbers its devices anew.
 *
 * build build step origin devices [options] [folder] [[source] lengths] [binaries] [inputs] [names]
 *   It is written before the driver is called. The step is "build", "compile" or "link", and the
 *   folder is the working one. The origin is one of:
 *   - "source": the source is the blob of all the strings joined, and lengths lists their sizes.
 *     The blob is missing only if the tally has an error.
 *   - "binary": binaries lists their hashes, which are no blobs.
 *   - "il".
 *   - "built-in": names has the kernels. The line is written when the program is made.
 *   - "link": inputs lists the builds that made the linked programs, with 0 for a binary.
 *   - "unknown": an extension made the program.
 *
 * header build blob (name | path)
 *   These follow their build line. A name is one given to clCompileProgram(). A path is that of a
 *   file which an #include may reach, as it was then. It is absolute, but may hold "..", and links
 *   are not resolved. Conditions are ignored, so the driver may have read fewer, and a computed
 *   include may have been missed.
 *
 * log build device status [blob]
 *   There is one for each device. The status is a cl_build_status, and an empty log has no blob.
 *
 * built build error nanoseconds
 *   This follows the logs. A build without it was under way when the process ended.
 *
 * binary build hash
 *   The application fetched this binary of a build, so a later build from it has that source.
 *
 * refusal
 *   The layer refused a binary, as it was told to.
 *
 * parameter build kernel index name type space access qualifiers
 *   These come before a kernel's first launch, if the driver tells them. The last three fields are
 *   those of clGetKernelArgInfo().
 *
 * launch launch build kernel device global [local] [offset] arguments memories [omitted [needs]]
 *        [indirect]
 *   It is followed by as many memory and argument lines as it says. If omitted is there, the launch
 *   has no contents, because of "no-data" or the "budget", of which it needs so many bytes left.
 *   With indirect=1, the kernel was told of shared memory that is not among its arguments.
 *
 * memory launch memory kind object start size writable
 *        [type order format pixel width height depth layers]
 *   A memory is a stretch of a buffer, a whole allocation of shared memory, or an image, so the
 *   kind is "buffer", "svm" or "image". Memories count from 0 in each launch, and arguments that
 *   overlap share one. The object's number is the same in every launch, and the stretch begins at
 *   its byte start. An image's type, order and format are OpenCL's, pixel is the size of one, its
 *   unused extents are 1, and its rows have no padding. If the flags let a kernel write none
 *   of its memories, its buffers count as writable.
 *
 * argument launch index kind ...
 *   - "value" bytes: in hexadecimal. A null buffer may be given as a value of zeros. A queue, or
 *     a memory that an extension has made, looks like a value too.
 *   - "empty" size: no value was given, so this is local memory, or perhaps a null buffer if the
 *     size is that of a pointer.
 *   - "null": a null pointer to shared memory.
 *   - "memory" memory offset size: the bytes of that memory which the kernel gets.
 *   - "sampler" normalized addressing filter.
 *   - "unset": the application gave none.
 *   - "unknown": a pipe, a released buffer, or a pointer to the host's own memory.
 *
 * before launch memory (blob | omitted)
 * after launch memory (blob | omitted)
 *   These have a memory's content. Only a writable memory of a launch that ran has an after line.
 *   Omitted is "unreadable" if the driver refused, "disk" if the blob could not be written, or
 *   "unordered" if the layer could neither wait for the content nor keep the application from
 *   changing it, as with a user event and an out-of-order queue. The before lines are written
 *   before the driver gets the launch, unless it has to wait for the application.
 *
 * refused launch error
 *   The driver did not take the launch.
 *
 * done launch status [nanoseconds]
 *   The status is 0, or the negative one of a launch that failed. A launch that is neither refused
 *   nor done was not seen to end. The layer waits for each launch with contents and for each
 *   kernel's first, so after a crash there is mostly one such launch. Otherwise any of them may be
 *   the cause.
 */
