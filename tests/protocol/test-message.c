#include <string.h>

#include "protocol/kiln-message.h"

#define SEED 1

static GByteArray *
new_frame (guint32 size, guint32 kind, const char *body, gsize length)
{
  const guint32 header[] = { GUINT32_TO_LE (size), GUINT32_TO_LE (kind) };
  GByteArray *frame = g_byte_array_append (g_byte_array_new (), (guint8 *) header, sizeof header);

  return g_byte_array_append (frame, (const guint8 *) body, length);
}

static void
test_any_split_gives_the_same_messages (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (GPtrArray) sent = g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);
  g_autoptr (GByteArray) stream = g_byte_array_new ();
  g_autoptr (GByteArray) received = g_byte_array_new ();
  guint n_decoded = 0;

  for (int i = 0; i < 200; i++)
    {
      g_autoptr (GBytes) frame = NULL;
      guint8 log[300];
      gsize length = g_rand_int_range (random, 0, sizeof log);

      for (gsize j = 0; j < length; j++)
        log[j] = g_rand_int (random);
      g_ptr_array_add (sent, g_variant_ref_sink (g_variant_new (
                                 "(i@ay)", -i, kiln_variant_new_bytes (log, length))));
      frame = kiln_message_encode (KILN_MESSAGE_VERDICT, sent->pdata[i], NULL);
      g_byte_array_append (stream, g_bytes_get_data (frame, NULL), g_bytes_get_size (frame));
    }

  for (guint offset = 0, length; offset < stream->len; offset += length)
    {
      g_autoptr (GError) error = NULL;
      KilnMessage message;

      length = g_rand_int_range (random, 1, MIN (500, stream->len - offset) + 1);
      g_byte_array_append (received, stream->data + offset, length);
      while (kiln_message_decode (received, &message, &error))
        {
          g_assert_cmpint (message.kind, ==, KILN_MESSAGE_VERDICT);
          g_assert_cmpvariant (message.body, sent->pdata[n_decoded++]);
          kiln_message_clear (&message);
        }
      g_assert_no_error (error);
    }
  g_assert_cmpuint (n_decoded, ==, sent->len);
}

static void
test_bad_frames_are_refused (void)
{
  static const struct
  {
    guint32 size;
    guint32 kind;
    const char *body;
    KilnMessageError error;
  } cases[] = {
    { 0, KILN_N_MESSAGES, "", KILN_MESSAGE_ERROR_MALFORMED },
    { 3, KILN_MESSAGE_HELLO, "abc", KILN_MESSAGE_ERROR_MALFORMED },
    { 5, KILN_MESSAGE_FAILURE, "abcde", KILN_MESSAGE_ERROR_MALFORMED },
    { KILN_MESSAGE_MAX_SIZE + 1, KILN_MESSAGE_BINARY, "", KILN_MESSAGE_ERROR_TOO_LARGE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GByteArray) frame =
          new_frame (cases[i].size, cases[i].kind, cases[i].body, strlen (cases[i].body));
      g_autoptr (GError) error = NULL;
      KilnMessage message;

      g_assert_false (kiln_message_decode (frame, &message, &error));
      g_assert_error (error, KILN_MESSAGE_ERROR, (int) cases[i].error);
    }
}

static void
test_what_is_accepted_encodes_to_the_same_bytes (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  guint n_accepted = 0;

  for (int i = 0; i < 20000; i++)
    {
      g_autoptr (GByteArray) frame = NULL;
      g_autoptr (GBytes) original = NULL;
      g_autoptr (GBytes) again = NULL;
      g_autoptr (GError) error = NULL;
      g_auto (KilnMessage) message = { 0 };
      char body[24];
      gsize length = g_rand_int_range (random, 0, sizeof body);

      for (gsize j = 0; j < length; j++)
        body[j] = g_rand_boolean (random) ? 0 : g_rand_int_range (random, 0, 24);
      frame = new_frame (length, g_rand_int_range (random, 0, KILN_N_MESSAGES), body, length);
      original = g_bytes_new (frame->data, frame->len);
      if (!kiln_message_decode (frame, &message, &error))
        {
          g_assert_error (error, KILN_MESSAGE_ERROR, KILN_MESSAGE_ERROR_MALFORMED);
          continue;
        }

      again = kiln_message_encode (message.kind, message.body, NULL);
      g_assert_true (g_bytes_equal (again, original));
      n_accepted++;
    }
  g_assert_cmpuint (n_accepted, >, 1000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/message/any-split", test_any_split_gives_the_same_messages);
  g_test_add_func ("/message/bad-frames", test_bad_frames_are_refused);
  g_test_add_func ("/message/random-bodies", test_what_is_accepted_encodes_to_the_same_bytes);
  return g_test_run ();
}
