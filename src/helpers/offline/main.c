/* "clkiln-offline KIND PREFIX" serves one kind of offline compiler over standard input and output,
 * as the worker serves a driver. PREFIX is where Kiln is installed. */

#include "config.h"

#include <errno.h>
#include <gio/gio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/kiln-error.h"
#include "core/kiln-memory.h"
#include "helpers/offline/kiln-toolchain.h"
#include "protocol/kiln-channel.h"
#include "protocol/kiln-keeper.h"

/* These are OpenCL's errors. */
#define BUILD_PROGRAM_FAILURE (-11)
#define INVALID_BUILD_OPTIONS (-43)

/* ocloc adds lines that start so to the log that its driver would give. */
static const char *const chatter[] = {
  "Build succeeded.",    "Build failed with error code:",  "Command was:",
  "Compilation from IR", "Linker execution has succeeded",
};

static const KilnTargetKind *const kinds[] = {
  &kiln_amd_targets,
  &kiln_intel_targets,
  &kiln_spirv_targets,
};

typedef struct
{
  const char *own_prefix;
  KilnToolchain toolchain;
  gboolean agreed;

  /* These describe the program that was built last, if there is a @product. */
  KilnProduct *product;
  GVariant *kernels;
  char *source;
  char *options;
} Server;

typedef GVariant *(*Handler) (Server *self, GVariant *request, GError **error);

static GVariant *
handle_hello (Server *self, GVariant *request, GError **error)
{
  self->agreed = g_variant_get_uint32 (request) == KILN_PROTOCOL_VERSION;
  return g_variant_new_uint32 (KILN_PROTOCOL_VERSION);
}

static GVariant *
handle_dedicate (Server *self, GVariant *request, GError **error)
{
  return g_variant_new ("()");
}

static GVariant *
handle_load (Server *self, GVariant *request, GError **error)
{
  if (self->toolchain.targets->len == 0)
    self->toolchain.kind->find (&self->toolchain, self->own_prefix);
  return kiln_toolchain_list_devices (&self->toolchain);
}

static gboolean
is_chatter (const char *line)
{
  for (gsize i = 0; i < G_N_ELEMENTS (chatter); i++)
    if (g_str_has_prefix (line, chatter[i]))
      return TRUE;
  return FALSE;
}

static GVariant *
new_verdict (int code, const char *printed)
{
  g_autoptr (GString) log = g_string_new (NULL);

  for (gsize length; *printed != '\0'; printed += length)
    {
      length = strcspn (printed, "\n");
      length += printed[length] == '\n';
      if (!is_chatter (printed))
        g_string_append_len (log, printed, (gssize) length);
    }
  return g_variant_new ("(i@ay)", code, kiln_variant_new_bytes (log->str, log->len));
}

/* Returns whether the program has built. */
static gboolean
build (Server *self, const char *target, GString *log, GError **error)
{
  const KilnTargetKind *kind = self->toolchain.kind;
  g_autoptr (KilnProduct) product = kiln_product_new (target, kind->syntax);

  if (!kiln_toolchain_compile (&self->toolchain, target, KILN_GOAL_LISTING, self->source,
                               self->options, log, error) ||
      !kind->read (product, error))
    return FALSE;

  for (guint i = 0; i < product->undefined->len; i++)
    g_string_append_printf (log, "error: undefined symbol: %s\n",
                            (char *) product->undefined->pdata[i]);
  if (product->undefined->len > 0)
    return FALSE;

  self->kernels = g_variant_ref_sink (kiln_product_end_kernels (product));
  self->product = g_steal_pointer (&product);
  return TRUE;
}

static GVariant *
handle_build (Server *self, GVariant *request, GError **error)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (GError) cause = NULL;
  guint32 index;

  g_clear_pointer (&self->product, kiln_product_free);
  g_clear_pointer (&self->kernels, g_variant_unref);
  kiln_take_string (&self->source, kiln_variant_dup_child_text (request, 1));
  kiln_take_string (&self->options, kiln_variant_dup_child_text (request, 2));
  g_variant_get_child (request, 0, "u", &index);

  if (index >= self->toolchain.targets->len)
    cause = g_error_new_literal (G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "there is no such target");
  else if (build (self, self->toolchain.targets->pdata[index], log, &cause))
    return new_verdict (0, log->str);

  if (cause == NULL)
    return new_verdict (BUILD_PROGRAM_FAILURE, log->str);
  if (g_error_matches (cause, KILN_ERROR, KILN_ERROR_OPTION))
    return new_verdict (INVALID_BUILD_OPTIONS, cause->message);
  g_propagate_error (error, g_steal_pointer (&cause));
  return NULL;
}

static GVariant *
handle_list_kernels (Server *self, GVariant *request, GError **error)
{
  return g_variant_ref (self->kernels);
}

static GVariant *
handle_get_assembly (Server *self, GVariant *request, GError **error)
{
  const GString *listing = self->product->listing;

  if (listing->len > 0 || self->product->kernels->len == 0)
    return g_variant_new ("(s@ay)", "", kiln_variant_new_bytes (listing->str, listing->len + 1));
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, "it wrote no assembly");
  return NULL;
}

/* The listing's build has line tables, which a driver's binary would not. */
static GVariant *
handle_get_binary (Server *self, GVariant *request, GError **error)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (GBytes) binary = NULL;

  if (kiln_toolchain_compile (&self->toolchain, self->product->target, KILN_GOAL_BINARY,
                              self->source, self->options, log, error))
    binary = kiln_toolchain_load_binary (error);
  else if (*error == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, log->str);
  return binary != NULL ? g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, binary, TRUE) : NULL;
}

static const struct
{
  Handler handle;
  gboolean needs_program;
} requests[KILN_N_MESSAGES] = {
  [KILN_MESSAGE_HELLO] = { handle_hello },
  [KILN_MESSAGE_DEDICATE] = { handle_dedicate },
  [KILN_MESSAGE_LOAD] = { handle_load },
  [KILN_MESSAGE_BUILD] = { handle_build },
  [KILN_MESSAGE_LIST_KERNELS] = { handle_list_kernels, TRUE },
  [KILN_MESSAGE_GET_ASSEMBLY] = { handle_get_assembly, TRUE },
  [KILN_MESSAGE_GET_BINARY] = { handle_get_binary, TRUE },
};

static GBytes *
answer (Server *self, const KilnMessage *request)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) body = NULL;
  g_autofree char *detail = NULL;
  GBytes *frame = NULL;

  if (requests[request->kind].needs_program && self->product == NULL)
    error = g_error_new_literal (G_IO_ERROR, G_IO_ERROR_FAILED, "no program has been built");
  else if ((body = requests[request->kind].handle (self, request->body, &error)) != NULL)
    frame = kiln_message_encode (kiln_message_get_answer_kind (request->kind),
                                 g_variant_take_ref (body), &error);
  if (frame != NULL)
    return frame;

  detail = g_strchomp (g_utf8_make_valid (error->message, -1));
  return kiln_message_encode (
      KILN_MESSAGE_FAILURE,
      g_variant_new ("(sis)", self->toolchain.version != NULL ? self->toolchain.version : "", 0,
                     detail),
      NULL);
}

static gboolean
serve (Server *self, int input, int output)
{
  g_autoptr (GByteArray) received = g_byte_array_new ();
  g_autoptr (GError) error = NULL;

  for (;;)
    {
      g_auto (KilnMessage) request = { 0 };
      g_autoptr (GBytes) frame = NULL;

      if (!kiln_channel_receive (input, received, &request, &error))
        return error == NULL;
      if (requests[request.kind].handle == NULL ||
          (!self->agreed && request.kind != KILN_MESSAGE_HELLO))
        return FALSE;

      frame = answer (self, &request);
      if (!kiln_channel_send (output, frame))
        return FALSE;
    }
}

static const KilnTargetKind *
find_kind (const char *id)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_str_equal (kinds[i]->id, id))
      return kinds[i];
  return NULL;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *scratch = NULL;
  Server server = { 0 };
  int input, output;

  if (argc != 3 || isatty (STDIN_FILENO) || (server.toolchain.kind = find_kind (argv[1])) == NULL)
    {
      g_printerr ("clkiln-offline is started by clkiln.\n");
      return 2;
    }

  if (!kiln_channel_open (&input, &output) || (scratch = kiln_keeper_fork (input, &error)) == NULL)
    {
      g_printerr ("clkiln-offline: %s\n", error != NULL ? error->message : g_strerror (errno));
      return EXIT_FAILURE;
    }

  /* A compiler that is killed leaves its temporary files behind. */
  g_setenv ("TMPDIR", scratch, TRUE);

  server.own_prefix = argv[2];
  server.toolchain.targets = g_ptr_array_new_with_free_func (g_free);
  server.toolchain.files = g_ptr_array_new_with_free_func (g_free);
  _exit (serve (&server, input, output) ? EXIT_SUCCESS : EXIT_FAILURE);
}
