#include "kiln-clangd.h"

#include <json-glib/json-glib.h>

#define LENGTH_HEADER "Content-Length: "

struct _KilnClangd
{
  GSubprocess *process;
  GDataInputStream *input;
  char *uri;
  int version;
};

static void send_message (KilnClangd *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
send_message (KilnClangd *self, const char *format, ...)
{
  g_autofree char *members = NULL;
  g_autofree char *body = NULL;
  va_list arguments;

  va_start (arguments, format);
  members = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  body = g_strdup_printf ("{\"jsonrpc\":\"2.0\",%s}", members);
  if (!g_output_stream_printf (g_subprocess_get_stdin_pipe (self->process), NULL, NULL, NULL,
                               LENGTH_HEADER "%zu\r\n\r\n%s", strlen (body), body))
    g_error ("clangd does not listen");
}

static char *
receive_message (KilnClangd *self)
{
  g_autofree char *header = g_data_input_stream_read_line (self->input, NULL, NULL, NULL);
  g_autofree char *blank = g_data_input_stream_read_line (self->input, NULL, NULL, NULL);
  gsize length;
  char *body;

  if (blank == NULL || !g_str_has_prefix (header, LENGTH_HEADER))
    g_error ("clangd does not answer");

  length = g_ascii_strtoull (header + strlen (LENGTH_HEADER), NULL, 10);
  body = g_malloc0 (length + 1);
  g_input_stream_read_all (G_INPUT_STREAM (self->input), body, length, NULL, NULL, NULL);
  return body;
}

/* Waits for the message whose @key is the current version. Parsing would count against the peer. */
static char *
await_message (KilnClangd *self, const char *key, char follower)
{
  g_autofree char *sign = g_strdup_printf ("\"%s\":%d%c", key, self->version, follower);

  for (;;)
    {
      g_autofree char *message = receive_message (self);

      if (strstr (message, sign) != NULL)
        return g_steal_pointer (&message);
    }
}

KilnClangd *
kiln_clangd_new (const char *path, const char *const *arguments)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *flags_path = g_build_filename (folder, "compile_flags.txt", NULL);
  g_autofree char *flags = g_strjoinv ("\n", (char **) arguments);
  GSubprocess *process =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                            G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                        NULL, "clangd-15", "--background-index=false", "--clang-tidy=false",
                        "--enable-config=false", "--pch-storage=memory", "--log=error", NULL);
  KilnClangd *self;

  if (process == NULL)
    return NULL;
  g_assert_true (g_file_set_contents (flags_path, flags, -1, NULL));

  self = g_new0 (KilnClangd, 1);
  self->process = process;
  self->input = g_data_input_stream_new (g_subprocess_get_stdout_pipe (process));
  self->uri = g_filename_to_uri (path, NULL, NULL);
  send_message (self, "\"id\":0,\"method\":\"initialize\",\"params\":{\"capabilities\":{}}");
  g_free (await_message (self, "id", ','));
  return self;
}

void
kiln_clangd_free (KilnClangd *self)
{
  g_subprocess_force_exit (self->process);
  g_subprocess_wait (self->process, NULL, NULL);
  g_object_unref (self->input);
  g_object_unref (self->process);
  g_free (self->uri);
  g_free (self);
}

/* Saying whether diagnostics are wanted turns off clangd's own typing delay. */
static void
set_text (KilnClangd *self, const char *text, gboolean diagnose)
{
  g_autoptr (JsonNode) node = json_node_init_string (json_node_alloc (), text);
  g_autofree char *quoted = json_to_string (node, FALSE);

  if (++self->version == 1)
    send_message (self,
                  "\"method\":\"textDocument/didOpen\",\"params\":{\"textDocument\":"
                  "{\"uri\":\"%s\",\"languageId\":\"opencl\",\"version\":1,\"text\":%s}}",
                  self->uri, quoted);
  else
    send_message (
        self,
        "\"method\":\"textDocument/didChange\",\"params\":{\"wantDiagnostics\":%s,"
        "\"textDocument\":{\"uri\":\"%s\",\"version\":%d},\"contentChanges\":[{\"text\":%s}]}",
        diagnose ? "true" : "false", self->uri, self->version, quoted);
}

char *
kiln_clangd_diagnose (KilnClangd *self, const char *text)
{
  set_text (self, text, TRUE);
  return await_message (self, "version", '}');
}

char *
kiln_clangd_complete (KilnClangd *self, const char *text, guint line, guint character)
{
  set_text (self, text, FALSE);
  send_message (self,
                "\"id\":%d,\"method\":\"textDocument/completion\",\"params\":{\"textDocument\":"
                "{\"uri\":\"%s\"},\"position\":{\"line\":%u,\"character\":%u}}",
                self->version, self->uri, line - 1, character - 1);
  return await_message (self, "id", ',');
}
