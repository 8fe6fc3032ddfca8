/* The journal is written through a mapped window of its file. That takes no system call, and Linux
 * keeps what was written however the process ends. */

#include "helpers/layer/kiln-journal.h"

#include <inttypes.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include "helpers/layer/kiln-files.h"
#include "helpers/layer/kiln-steering.h"

/* This is a multiple of any page size. */
#define WINDOW_SIZE ((size_t) 256 << 10)

typedef struct
{
  pthread_mutex_t lock;
  char *path;
  char *window;
  size_t length;
  bool ended;
} Journal;

KilnJournalTally *kiln_tally;

static Journal journal = { PTHREAD_MUTEX_INITIALIZER };

void
kiln_journal_note_error (int number)
{
  __atomic_store_n (&kiln_tally->error, number, __ATOMIC_RELAXED);
}

bool
kiln_journal_has_ended (void)
{
  return __atomic_load_n (&journal.ended, __ATOMIC_RELAXED);
}

static void
end (int number)
{
  kiln_journal_note_error (number);
  __atomic_store_n (&journal.ended, true, __ATOMIC_RELAXED);
}

static void
move_window (void)
{
  if (journal.window != NULL)
    munmap (journal.window, WINDOW_SIZE);
  journal.window = kiln_file_map (journal.path, journal.length, WINDOW_SIZE);
  if (journal.window == NULL)
    end (errno);
}

static void
append (KilnLines *lines)
{
  kiln_lines_append (lines, "\n", 1);
  if (lines->broken || journal.path == NULL)
    end (ENOMEM);

  for (size_t done = 0; done < lines->length && !journal.ended;)
    {
      size_t used = journal.length % WINDOW_SIZE;
      size_t left = lines->length - done;
      size_t count = left < WINDOW_SIZE - used ? left : WINDOW_SIZE - used;

      if (used == 0)
        move_window ();
      if (journal.window == NULL)
        return;

      memcpy (journal.window + used, lines->text + done, count);
      journal.length += count;
      done += count;
    }
}

static void
begin (void)
{
  uint64_t number = KILN_TALLY_NEXT (processes);
  KILN_AUTOFREE char *program = realpath ("/proc/self/exe", NULL);
  KILN_AUTOLINES line = { 0 };

  journal.path = kiln_format ("%s/%" PRIu64 KILN_JOURNAL_SUFFIX, kiln_steering.folder, number);
  kiln_lines_start (&line, "process");
  kiln_lines_add_number (&line, "version", KILN_JOURNAL_VERSION);
  kiln_lines_add_number (&line, "number", number);
  kiln_lines_add_number (&line, "pid", getpid ());
  kiln_lines_add_text (&line, "program", program);
  append (&line);
}

void
kiln_journal_write (KilnLines *lines)
{
  if (lines->length == 0 && !lines->broken)
    return;

  pthread_mutex_lock (&journal.lock);
  if (journal.length == 0 && !journal.ended)
    begin ();
  append (lines);
  pthread_mutex_unlock (&journal.lock);
  lines->length = 0;
}

/* A forked child begins a journal of its own if it has anything to write. */
static void
leave_to_parent (void)
{
  journal = (Journal){ PTHREAD_MUTEX_INITIALIZER };
}

bool
kiln_journal_start (void)
{
  KILN_AUTOFREE char *path = kiln_format ("%s/" KILN_TALLY_NAME, kiln_steering.folder);

  if (path == NULL || (kiln_tally = kiln_file_map (path, 0, sizeof (KilnJournalTally))) == NULL)
    return false;

  pthread_atfork (NULL, NULL, leave_to_parent);
  begin ();
  return !journal.ended;
}
