#include "helpers/worker/kiln-server.h"

#include <string.h>

#include "core/kiln-memory.h"
#include "helpers/tools/kiln-disassembly.h"
#include "helpers/tools/kiln-environment.h"
#include "helpers/worker/kiln-compiler.h"
#include "helpers/worker/kiln-confinement.h"
#include "helpers/worker/kiln-launch.h"
#include "helpers/worker/kiln-loader.h"
#include "helpers/worker/kiln-plugin-loader.h"
#include "helpers/worker/kiln-properties.h"
#include "protocol/kiln-channel.h"
#include "protocol/kiln-message.h"

typedef struct
{
  const char *library;
  const char *scratch;
  gboolean agreed;
  gboolean is_for_runs;
  gboolean has_plugin;
  char *environment_digest;
  GPtrArray *devices;

  /* @confined_name names the device that the worker is confined for, or is NULL. */
  char *confined_name;

  guint32 confined_index;
  KilnCompiler compiler;
  char *options;   /* @options are those of the last build. */
  char *complaint; /* @complaint holds the detail of a refusal until it is sent. */
  KilnLaunch *launch;
} Server;

typedef GVariant *(*Handler) (Server *self, GVariant *request, KilnRefusal *failure);

static GVariant *
handle_hello (Server *self, GVariant *request, KilnRefusal *failure)
{
  self->agreed = g_variant_get_uint32 (request) == KILN_PROTOCOL_VERSION;
  return g_variant_new_uint32 (KILN_PROTOCOL_VERSION);
}

static GVariant *
handle_confine (Server *self, GVariant *request, KilnRefusal *failure)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *plugin = kiln_plugin_find ();
  g_autofree const char **libraries = NULL;
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) files = NULL;

  if (!kiln_refusal_check (failure, "confine",
                           self->confined_name == NULL && (self->environment_digest == NULL ||
                                                           kiln_process_has_one_thread ())
                               ? CL_SUCCESS
                               : CL_INVALID_OPERATION))
    return NULL;

  g_variant_get (request, "(us^a&ay)", &self->confined_index, &self->confined_name, &libraries);
  g_strv_builder_addv (builder, libraries);
  if (plugin != NULL)
    g_strv_builder_add (builder, plugin);
  files = g_strv_builder_end (builder);

  kiln_confinement_enter (self->scratch, (const char *const *) files, &error);
  kiln_environment_confine (self->scratch);
  return g_variant_new_take_string (g_utf8_make_valid (error != NULL ? error->message : "", -1));
}

static GVariant *
handle_dedicate (Server *self, GVariant *request, KilnRefusal *failure)
{
  self->is_for_runs = TRUE;
  return g_variant_new ("()");
}

static GVariant *
handle_load (Server *self, GVariant *request, KilnRefusal *failure)
{
  g_autofree char *libraries_digest = NULL;
  GVariantBuilder list;

  if (self->environment_digest == NULL)
    {
      self->environment_digest = kiln_environment_digest ();
      kiln_environment_prepare (self->scratch, self->is_for_runs);
    }
  if (self->devices == NULL)
    self->devices = kiln_loader_load (self->library, self->scratch, failure);
  if (self->devices == NULL)
    return NULL;

  if (self->confined_name != NULL)
    kiln_loader_keep_place (self->devices, self->confined_index, self->confined_name);
  libraries_digest = kiln_loader_digest_libraries ();
  g_variant_builder_init (&list, G_VARIANT_TYPE ("aa{sv}"));
  for (guint i = 0; i < self->devices->len; i++)
    {
      g_variant_builder_open (&list, G_VARIANT_TYPE_VARDICT);
      kiln_properties_add_device (&list, self->devices->pdata[i]);
      g_variant_builder_add (&list, "{sv}", "libraries", g_variant_new_string (libraries_digest));
      g_variant_builder_add (&list, "{sv}", "library-paths", kiln_loader_list_libraries ());
      g_variant_builder_add (&list, "{sv}", "environment",
                             g_variant_new_string (self->environment_digest));
      g_variant_builder_close (&list);
    }
  return g_variant_builder_end (&list);
}

/* NVIDIA's cache must not answer for the source, or the warnings would be lost. It holds machine
 * code by its PTX too, and then tells of no registers, so the PTX gets a comment if those count. */
static void
evade_cache (char **source, char **options)
{
  g_autofree char *name =
      g_strdup_printf ("__kiln_build_%08x%08x", g_random_int (), g_random_int ());

  if (strstr (*options, "-cl-nv-verbose") != NULL)
    kiln_take_string (source, g_strdup_printf ("%s\n\n__asm__ (\"// %s\");\n", *source, name));
  kiln_take_string (options, g_strconcat (*options, " -D", name, NULL));
}

static GVariant *
handle_build (Server *self, GVariant *request, KilnRefusal *failure)
{
  g_autofree char *source = kiln_variant_dup_child_text (request, 1);
  g_autofree char *options = kiln_variant_dup_child_text (request, 2);
  guint32 index;

  g_variant_get_child (request, 0, "u", &index);
  if (self->devices == NULL || index >= self->devices->len)
    {
      *failure = (KilnRefusal){ "clGetDeviceIDs", CL_DEVICE_NOT_FOUND };
      return NULL;
    }

  kiln_take_string (&self->options, g_strdup (options));
  if (self->is_for_runs && strstr (self->library, "nvidia") != NULL)
    evade_cache (&source, &options);
  return kiln_compiler_build (&self->compiler, self->devices->pdata[index], source, options,
                              failure);
}

static GVariant *
handle_list_kernels (Server *self, GVariant *request, KilnRefusal *failure)
{
  return kiln_compiler_list_kernels (&self->compiler, failure);
}

static GVariant *
handle_get_binary (Server *self, GVariant *request, KilnRefusal *failure)
{
  return kiln_compiler_get_binary (&self->compiler, failure);
}

static GVariant *
handle_get_assembly (Server *self, GVariant *request, KilnRefusal *failure)
{
  g_autoptr (GVariant) binary = kiln_compiler_get_binary (&self->compiler, failure);
  g_autoptr (GBytes) bytes = binary != NULL ? g_variant_get_data_as_bytes (binary) : NULL;
  g_autoptr (GError) error = NULL;
  GVariant *assembly;

  if (binary == NULL)
    return NULL;

  assembly = kiln_disassemble (bytes, g_variant_get_uint32 (request), self->options, self->scratch,
                               &error);
  if (assembly == NULL)
    {
      kiln_take_string (&self->complaint, g_strdup (error->message));
      *failure = (KilnRefusal){ "Disassembling", 0, self->complaint };
    }
  return assembly;
}

static gboolean
load_plugin (Server *self)
{
  g_autofree char *plugin = self->has_plugin ? NULL : kiln_plugin_find ();

  return self->has_plugin |= plugin != NULL && kiln_plugin_load (plugin, self->library);
}

static GVariant *
handle_watch (Server *self, GVariant *request, KilnRefusal *failure)
{
  kiln_environment_watch_races (g_variant_get_uint32 (request));
  return g_variant_new_boolean (load_plugin (self));
}

static GVariant *
handle_order (Server *self, GVariant *request, KilnRefusal *failure)
{
  if (!kiln_refusal_check (
          failure, "order",
          g_variant_get_size (request) == sizeof (KilnTaskOrder) ? CL_SUCCESS : CL_INVALID_VALUE))
    return NULL;

  if (self->launch != NULL)
    kiln_launch_join (self->launch);
  if (load_plugin (self))
    kiln_plugin_give_order (g_variant_get_data (request));
  return g_variant_new_boolean (self->has_plugin);
}

static GVariant *
handle_collect (Server *self, GVariant *request, KilnRefusal *failure)
{
  g_autoptr (GBytes) part = NULL;

  if (self->launch != NULL)
    kiln_launch_join (self->launch);
  if (self->has_plugin)
    part = kiln_plugin_collect (g_variant_get_uint32 (request));
  return kiln_refusal_check (failure, "collect", part != NULL ? CL_SUCCESS : CL_INVALID_OPERATION)
             ? g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, part, TRUE)
             : NULL;
}

static GVariant *
handle_keep (Server *self, GVariant *request, KilnRefusal *failure)
{
  return kiln_compiler_keep (&self->compiler, g_variant_get_uint32 (request), failure);
}

static GVariant *
handle_forget (Server *self, GVariant *request, KilnRefusal *failure)
{
  g_clear_pointer (&self->launch, kiln_launch_free);
  return g_variant_new ("()");
}

static GVariant *
handle_prepare (Server *self, GVariant *request, KilnRefusal *failure)
{
  g_clear_pointer (&self->launch, kiln_launch_free);
  self->launch = kiln_launch_new (&self->compiler, request, failure);
  return self->launch != NULL ? g_variant_new ("()") : NULL;
}

static const Handler handlers[KILN_N_MESSAGES] = {
  [KILN_MESSAGE_HELLO] = handle_hello,
  [KILN_MESSAGE_DEDICATE] = handle_dedicate,
  [KILN_MESSAGE_LOAD] = handle_load,
  [KILN_MESSAGE_BUILD] = handle_build,
  [KILN_MESSAGE_LIST_KERNELS] = handle_list_kernels,
  [KILN_MESSAGE_GET_BINARY] = handle_get_binary,
  [KILN_MESSAGE_GET_ASSEMBLY] = handle_get_assembly,
  [KILN_MESSAGE_WATCH] = handle_watch,
  [KILN_MESSAGE_ORDER] = handle_order,
  [KILN_MESSAGE_COLLECT] = handle_collect,
  [KILN_MESSAGE_KEEP] = handle_keep,
  [KILN_MESSAGE_PREPARE] = handle_prepare,
  [KILN_MESSAGE_FORGET] = handle_forget,
  [KILN_MESSAGE_CONFINE] = handle_confine,
};

/* These requests need a run that has been prepared. */
static GVariant *(*const launch_handlers[KILN_N_MESSAGES]) (KilnLaunch *,
                                                            GVariant *,
                                                            KilnRefusal *) = {
  [KILN_MESSAGE_UPLOAD] = kiln_launch_upload, [KILN_MESSAGE_LAUNCH] = kiln_launch_start,
  [KILN_MESSAGE_AWAIT] = kiln_launch_await,   [KILN_MESSAGE_READ] = kiln_launch_read,
  [KILN_MESSAGE_REPEAT] = kiln_launch_repeat,
};

static GVariant *
handle (Server *self, const KilnMessage *request, KilnRefusal *failure)
{
  if (handlers[request->kind] != NULL)
    return handlers[request->kind](self, request->body, failure);
  if (self->launch != NULL)
    return launch_handlers[request->kind](self->launch, request->body, failure);
  kiln_refusal_check (failure, "clFinish", CL_INVALID_OPERATION);
  return NULL;
}

static GBytes *
encode_failure (const KilnRefusal *failure)
{
  g_autofree char *detail = g_utf8_make_valid (failure->detail != NULL ? failure->detail : "", -1);

  return kiln_message_encode (KILN_MESSAGE_FAILURE,
                              g_variant_new ("(sis)", failure->call, failure->code, detail), NULL);
}

static GBytes *
answer (Server *self, const KilnMessage *request)
{
  g_autoptr (GError) error = NULL;
  KilnRefusal failure = { 0 };
  GVariant *body = handle (self, request, &failure);
  GBytes *frame;

  if (body == NULL)
    return encode_failure (&failure);

  frame = kiln_message_encode (kiln_message_get_answer_kind (request->kind), body, &error);
  return frame != NULL ? frame : encode_failure (&(KilnRefusal){ "write", 0, error->message });
}

gboolean
kiln_server_run (const char *library, const char *scratch, int input, int output)
{
  g_autoptr (GByteArray) received = g_byte_array_new ();
  g_autoptr (GError) error = NULL;
  Server self = { library, scratch };

  for (;;)
    {
      g_auto (KilnMessage) request = { 0 };
      g_autoptr (GBytes) frame = NULL;

      if (!kiln_channel_receive (input, received, &request, &error))
        return error == NULL;
      if ((handlers[request.kind] == NULL && launch_handlers[request.kind] == NULL) ||
          (!self.agreed && request.kind != KILN_MESSAGE_HELLO))
        return FALSE;

      frame = answer (&self, &request);
      if (!kiln_channel_send (output, frame))
        return FALSE;
    }
}
