#include "config.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/remote/kiln-relay-reader.h"
#include "engine/remote/kiln-relay.h"
#include "kiln-test-folder.h"

#define SEED 1

typedef struct
{
  GString *banner;
  GByteArray *messages;
  GString *output;
  KilnRelayReader *reader;
} Reading;

static Reading
begin_reading (void)
{
  Reading self = { g_string_new (NULL), g_byte_array_new (), g_string_new (NULL) };

  self.reader = kiln_relay_reader_new (self.banner, self.messages, self.output);
  return self;
}

static void
end_reading (Reading *self)
{
  kiln_relay_reader_free (self->reader);
  g_string_free (self->banner, TRUE);
  g_byte_array_unref (self->messages);
  g_string_free (self->output, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reading, end_reading)

/* What the relay makes of a worker that is a shell @script. */
static char *
record (const char *script, gsize *length)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *path = kiln_test_folder_write (folder, "stream", "");
  int stream = open (path, O_WRONLY | O_CLOEXEC);
  char *bytes;

  g_assert_true (kiln_relay_run ((const char *[]){ "/bin/sh", "-c", script, NULL }, stream, NULL));
  close (stream);
  g_assert_true (g_file_get_contents (path, &bytes, length, NULL));
  return bytes;
}

static void
test_any_banner_in_any_pieces (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  gsize length;
  g_autofree char *bytes =
      record ("printf one; printf said >&2; printf two; kill -TERM $$", &length);

  for (int round = 0; round < 500; round++)
    {
      g_auto (Reading) reading = begin_reading ();
      g_autoptr (GString) stream = g_string_new (NULL);
      gsize banner_length = g_rand_int_range (random, 0, 400);

      while (stream->len < banner_length)
        g_string_append_c (stream, (char) g_rand_int (random));
      g_string_append_len (stream, bytes, length);
      g_string_append (stream, "Goodbye\n");

      for (gsize fed = 0, piece; fed < stream->len; fed += piece)
        {
          piece = g_rand_int_range (random, 1, (int) MIN (stream->len - fed, 40) + 1);
          kiln_relay_reader_feed (reading.reader, (const guint8 *) stream->str + fed, piece);
        }

      g_assert_cmpmem (reading.banner->str, reading.banner->len, stream->str, banner_length + 1);
      g_assert_cmpmem (reading.messages->data, reading.messages->len, "onetwo", 6);
      g_assert_cmpstr (reading.output->str, ==, "said");
      g_assert_cmpstr (reading.reader->version, ==, KILN_VERSION);
      g_assert_cmpint (reading.reader->state, ==, KILN_RELAY_ENDED);
      g_assert_cmpint (WTERMSIG (reading.reader->wait_status), ==, SIGTERM);
    }
}

static void
test_output_comes_before_the_answer (void)
{
  g_auto (Reading) reading = begin_reading ();
  gsize length, fed = 0;
  g_autofree char *bytes =
      record ("head -c 300000 /dev/zero >&2; printf answer; exit 255", &length);

  while (reading.messages->len == 0 && fed < length)
    kiln_relay_reader_feed (reading.reader, (const guint8 *) bytes + fed++, 1);
  g_assert_cmpuint (reading.output->len, ==, 300000);

  kiln_relay_reader_feed (reading.reader, (const guint8 *) bytes + fed, length - fed);
  g_assert_cmpint (WEXITSTATUS (reading.reader->wait_status), ==, 255);
}

static void
test_strange_text_garbles (void)
{
  static const char text[] = "You have new mail.\n";
  g_auto (Reading) reading = begin_reading ();
  gsize length, fed = 0;
  g_autofree char *bytes = record ("printf answer", &length);

  while (reading.reader->state == KILN_RELAY_AWAITED && fed < length)
    kiln_relay_reader_feed (reading.reader, (const guint8 *) bytes + fed++, 1);
  kiln_relay_reader_feed (reading.reader, (const guint8 *) text, strlen (text));
  kiln_relay_reader_feed (reading.reader, (const guint8 *) bytes + fed, length - fed);
  g_assert_cmpint (reading.reader->state, ==, KILN_RELAY_GARBLED);
  g_assert_cmpuint (reading.messages->len, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/relay/any-banner-in-any-pieces", test_any_banner_in_any_pieces);
  g_test_add_func ("/relay/output-comes-before-the-answer", test_output_comes_before_the_answer);
  g_test_add_func ("/relay/strange-text-garbles", test_strange_text_garbles);
  return g_test_run ();
}
