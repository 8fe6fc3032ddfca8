#include "config.h"

#include "protocol/kiln-message.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/kiln-memory.h"
#include "protocol/kiln-launch-wire.h"
#include "protocol/kiln-question.h"

typedef struct
{
  guint32 size;
  guint32 kind;
} Header;

static const struct
{
  const char *body_type;
  KilnMessageKind answer;
} messages[KILN_N_MESSAGES] = {
  [KILN_MESSAGE_HELLO] = { "u", KILN_MESSAGE_HELLO },
  [KILN_MESSAGE_FAILURE] = { "(sis)" },
  [KILN_MESSAGE_LOAD] = { "()", KILN_MESSAGE_DEVICES },
  [KILN_MESSAGE_DEVICES] = { "aa{sv}" },
  [KILN_MESSAGE_BUILD] = { "(uayay)", KILN_MESSAGE_VERDICT },
  [KILN_MESSAGE_VERDICT] = { "(iay)" },
  [KILN_MESSAGE_LIST_KERNELS] = { "()", KILN_MESSAGE_KERNELS },
  [KILN_MESSAGE_KERNELS] = { "aa{sv}" },
  [KILN_MESSAGE_GET_BINARY] = { "()", KILN_MESSAGE_BINARY },
  [KILN_MESSAGE_BINARY] = { "ay" },
  [KILN_MESSAGE_QUESTION] = { KILN_WIRE_QUESTION, KILN_MESSAGE_ANSWER },
  [KILN_MESSAGE_ANSWER] = { KILN_WIRE_ANSWER },
  [KILN_MESSAGE_WATCH] = { "u", KILN_MESSAGE_WATCHING },
  [KILN_MESSAGE_WATCHING] = { "b" },
  [KILN_MESSAGE_DONE] = { "()" },
  [KILN_MESSAGE_KEEP] = { "u", KILN_MESSAGE_DONE },
  [KILN_MESSAGE_PREPARE] = { KILN_WIRE_PLAN, KILN_MESSAGE_DONE },
  [KILN_MESSAGE_UPLOAD] = { "ay", KILN_MESSAGE_DONE },
  [KILN_MESSAGE_LAUNCH] = { "(aub)", KILN_MESSAGE_PROGRESS },
  [KILN_MESSAGE_AWAIT] = { "()", KILN_MESSAGE_PROGRESS },
  [KILN_MESSAGE_PROGRESS] = { KILN_WIRE_PROGRESS },
  [KILN_MESSAGE_READ] = { "a(utt)", KILN_MESSAGE_CONTENT },
  [KILN_MESSAGE_CONTENT] = { "ay" },
  [KILN_MESSAGE_REPEAT] = { "(uu)", KILN_MESSAGE_TIMES },
  [KILN_MESSAGE_TIMES] = { KILN_WIRE_REPETITION },
  [KILN_MESSAGE_FORGET] = { "()", KILN_MESSAGE_DONE },
  [KILN_MESSAGE_CONFINE] = { "(usaay)", KILN_MESSAGE_CONFINED },
  [KILN_MESSAGE_CONFINED] = { "s" },
  [KILN_MESSAGE_DEDICATE] = { "()", KILN_MESSAGE_DONE },
  [KILN_MESSAGE_ORDER] = { "at", KILN_MESSAGE_WATCHING },
  [KILN_MESSAGE_COLLECT] = { "u", KILN_MESSAGE_CONTENT },
  [KILN_MESSAGE_GET_ASSEMBLY] = { "u", KILN_MESSAGE_ASSEMBLY },
  [KILN_MESSAGE_ASSEMBLY] = { "(say)" },
};

G_DEFINE_QUARK (KilnMessageError, kiln_message_error)

static const GVariantType *
get_body_type (KilnMessageKind kind)
{
  g_return_val_if_fail (kind < KILN_N_MESSAGES, NULL);

  return G_VARIANT_TYPE (messages[kind].body_type);
}

KilnMessageKind
kiln_message_get_answer_kind (KilnMessageKind request)
{
  g_return_val_if_fail (request < KILN_N_MESSAGES, KILN_MESSAGE_FAILURE);

  return messages[request].answer;
}

static GVariant *
swap_if_big_endian (GVariant *value)
{
  return G_BYTE_ORDER == G_BIG_ENDIAN ? g_variant_byteswap (value) : g_variant_ref (value);
}

static gboolean
check_size (gsize size, GError **error)
{
  g_autofree char *limit = NULL;

  if (size <= KILN_MESSAGE_MAX_SIZE)
    return TRUE;

  limit = g_format_size_full (KILN_MESSAGE_MAX_SIZE, G_FORMAT_SIZE_IEC_UNITS);
  g_set_error (error, KILN_MESSAGE_ERROR, KILN_MESSAGE_ERROR_TOO_LARGE,
               _ ("The message is larger than %s."), limit);
  return FALSE;
}

GBytes *
kiln_message_encode (KilnMessageKind kind, GVariant *body, GError **error)
{
  g_autoptr (GVariant) owned = g_variant_ref_sink (body != NULL ? body : g_variant_new ("()"));
  g_autoptr (GVariant) wire = swap_if_big_endian (owned);
  gsize size = g_variant_get_size (wire);
  Header *frame;

  g_return_val_if_fail (g_variant_is_of_type (wire, get_body_type (kind)), NULL);

  if (!check_size (size, error))
    return NULL;

  frame = kiln_prepare_to_fill (g_malloc (sizeof *frame + size), size);
  frame->size = GUINT32_TO_LE (size);
  frame->kind = GUINT32_TO_LE (kind);
  g_variant_store (wire, frame + 1);
  return g_bytes_new_take (frame, sizeof *frame + size);
}

static gboolean
refuse_malformed (GError **error)
{
  g_set_error_literal (error, KILN_MESSAGE_ERROR, KILN_MESSAGE_ERROR_MALFORMED,
                       _ ("The message is malformed."));
  return FALSE;
}

/* A body may have many megabytes, so this copies the body or what follows it, whichever is less. */
static GBytes *
take_body (GByteArray *received, gsize size)
{
  gsize length, end = sizeof (Header) + size;
  guint8 *data;

  if (size < received->len - end)
    {
      GBytes *copy = g_bytes_new (received->data + sizeof (Header), size);

      g_byte_array_remove_range (received, 0, end);
      return copy;
    }

  data = g_byte_array_steal (received, &length);
  g_byte_array_append (received, data + end, length - end);
  return g_bytes_new_with_free_func (data + sizeof (Header), size, g_free, data);
}

gboolean
kiln_message_decode (GByteArray *received, KilnMessage *message, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GVariant) wire = NULL;
  gboolean is_sound;
  Header header;

  if (received->len < sizeof header)
    return FALSE;

  memcpy (&header, received->data, sizeof header);
  header.size = GUINT32_FROM_LE (header.size);
  header.kind = GUINT32_FROM_LE (header.kind);
  if (header.kind >= KILN_N_MESSAGES)
    return refuse_malformed (error);
  if (!check_size (header.size, error) || received->len - sizeof header < header.size)
    return FALSE;

  bytes = take_body (received, header.size);

  /* Any bytes are a sound "ay", and GLib would check them one by one. */
  is_sound = g_variant_type_equal (get_body_type (header.kind), G_VARIANT_TYPE_BYTESTRING);
  wire =
      g_variant_ref_sink (g_variant_new_from_bytes (get_body_type (header.kind), bytes, is_sound));
  if (!g_variant_is_normal_form (wire))
    return refuse_malformed (error);

  message->kind = header.kind;
  message->body = swap_if_big_endian (wire);
  return TRUE;
}

void
kiln_message_clear (KilnMessage *self)
{
  g_clear_pointer (&self->body, g_variant_unref);
}

GVariant *
kiln_variant_new_bytes (const void *bytes, gsize length)
{
  return g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, bytes, length, 1);
}

char *
kiln_variant_dup_child_text (GVariant *tuple, gsize index)
{
  g_autoptr (GVariant) bytes = g_variant_get_child_value (tuple, index);
  gsize size = g_variant_get_size (bytes);

  return size > 0 ? g_strndup (g_variant_get_data (bytes), size) : g_strdup ("");
}
