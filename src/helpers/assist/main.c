/* clkiln-assist answers questions about OpenCL C over standard input and output, from libclang. */

#include "config.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "helpers/assist/kiln-handlers.h"
#include "protocol/kiln-channel.h"
#include "protocol/kiln-keeper.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>

/* LLVM swaps a thread's signal stack for its own, which the sanitizer would try to unmap. As in
 * the worker, no check for leaks needs to know where a block was allocated. */
const char *
__asan_default_options (void)
{
  return "use_sigaltstack=0:malloc_context_size=0";
}
#endif

static void
diagnose_plain (KilnUnit *unit, const KilnClangSpot *spot, KilnReply *reply)
{
  if (!kiln_texts_has_host (unit->texts))
    kiln_diagnose (unit, spot, reply);
}

static void
complete_code (KilnUnit *unit, const KilnClangSpot *spot, KilnReply *reply)
{
  if (!spot->is_in_host)
    kiln_complete (unit, spot, reply);
}

static const struct
{
  void (*answer) (KilnUnit *unit, const KilnClangSpot *spot, KilnReply *reply);
  KilnFreshness needs;
} handlers[KILN_N_QUESTIONS] = {
  [KILN_QUESTION_COMPLETE] = { complete_code, KILN_FRESHNESS_ANY },
  [KILN_QUESTION_CALLEE] = { kiln_find_callee, KILN_FRESHNESS_ANY },
  [KILN_QUESTION_DEFINE] = { kiln_describe, KILN_FRESHNESS_TEXT },
  [KILN_QUESTION_DESCRIBE] = { kiln_describe, KILN_FRESHNESS_TEXT },
  [KILN_QUESTION_DIAGNOSE] = { diagnose_plain, KILN_FRESHNESS_DISK },
  [KILN_QUESTION_SURVEY] = { kiln_survey, KILN_FRESHNESS_TEXT },
  [KILN_QUESTION_CHECK] = { diagnose_plain, KILN_FRESHNESS_ONCE },
  [KILN_QUESTION_USES] = { kiln_find_uses, KILN_FRESHNESS_ONCE },
};

static GBytes *
encode_failure (const char *reason)
{
  return kiln_message_encode (KILN_MESSAGE_FAILURE, g_variant_new ("(sis)", "clang", 0, reason),
                              NULL);
}

static GBytes *
answer (KilnUnit *unit, GVariant *request)
{
  g_autoptr (GVariant) program = NULL;
  g_autoptr (GError) error = NULL;
  const char *path;
  guint question, line, character;
  KilnReply reply;
  KilnClangSpot spot;
  GBytes *frame;

  g_variant_get (request, "(u@*(^&ayuu))", &question, &program, &path, &line, &character);
  if (question >= KILN_N_QUESTIONS)
    return encode_failure (g_strerror (EINVAL));
  if (!kiln_unit_update (unit, program, handlers[question].needs, &error))
    return encode_failure (error->message);

  kiln_reply_init (&reply);
  if (kiln_texts_find_spot (unit->texts, path, line, character, &spot))
    handlers[question].answer (unit, &spot, &reply);
  frame = kiln_message_encode (KILN_MESSAGE_ANSWER, kiln_reply_end (&reply), &error);
  return frame != NULL ? frame : encode_failure (error->message);
}

static gboolean
serve (int input, int output)
{
  g_autoptr (GByteArray) received = g_byte_array_new ();
  g_autoptr (KilnUnit) unit = kiln_unit_new ();
  g_autoptr (GError) error = NULL;

  for (;;)
    {
      g_auto (KilnMessage) request = { 0 };
      g_autoptr (GBytes) frame = NULL;

      if (!kiln_channel_receive (input, received, &request, &error))
        return error == NULL;
      if (request.kind == KILN_MESSAGE_HELLO)
        frame =
            kiln_message_encode (request.kind, g_variant_new_uint32 (KILN_PROTOCOL_VERSION), NULL);
      else if (request.kind == KILN_MESSAGE_QUESTION)
        frame = answer (unit, request.body);
      if (frame == NULL || !kiln_channel_send (output, frame))
        return FALSE;
    }
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *scratch = NULL;
  int input, output;

  if (argc != 1 || isatty (STDIN_FILENO))
    {
      g_printerr ("clkiln-assist is started by clkiln.\n");
      return 2;
    }

  if (!kiln_channel_open (&input, &output) || (scratch = kiln_keeper_fork (input, &error)) == NULL)
    {
      g_printerr ("clkiln-assist: %s\n", error != NULL ? error->message : g_strerror (errno));
      return EXIT_FAILURE;
    }

  /* Precompiled headers go where the keeper removes them. */
  g_setenv ("TMPDIR", scratch, TRUE);
  /* The cooker does not search the folders in these variables. */
  g_unsetenv ("CPATH");
  g_unsetenv ("C_INCLUDE_PATH");
  /* A new process is a safer recovery than a jump out of a signal handler. */
  g_setenv ("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", TRUE);

  _exit (serve (input, output) ? EXIT_SUCCESS : EXIT_FAILURE);
}
