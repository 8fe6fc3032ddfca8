#include "engine/run/kiln-signature-reader.h"

#include "engine/build/kiln-kernel.h"

#include <string.h>

#include "core/options/kiln-objects.h"
#include "core/run/kiln-branch-probe.h"
#include "core/run/kiln-kernel-text.h"
#include "core/run/kiln-type-probe.h"

/* These are the values of CL_KERNEL_ARG_…, whose header belongs to the worker. */
enum
{
  ADDRESS_GLOBAL = 0x119b,
  ADDRESS_LOCAL,
  ADDRESS_CONSTANT,
  ACCESS_READ_ONLY = 0x11a0,
  TYPE_CONST = 1 << 0,
  TYPE_PIPE = 1 << 3,
};

static guint64
read_number (GVariant *properties, const char *key)
{
  guint64 number = 0;

  g_variant_lookup (properties, key, "t", &number);
  return number;
}

static const char *
read_text (GVariant *properties, const char *key)
{
  const char *text = "";

  g_variant_lookup (properties, key, "&s", &text);
  return text;
}

static const char *
read_name (GVariant *properties)
{
  return kiln_name_as_written (read_text (properties, "name"));
}

static void
read_required_size (GVariant *kernel, guint64 size[3])
{
  g_autoptr (GVariant) list =
      g_variant_lookup_value (kernel, "required-size", G_VARIANT_TYPE ("at"));

  for (gsize i = 0; list != NULL && g_variant_n_children (list) == 3 && i < 3; i++)
    g_variant_get_child (list, i, "t", &size[i]);
}

static void
read_parameter (KilnParameter *self, GVariant *properties, guint index)
{
  const char *name = read_name (properties);
  const char *type = read_text (properties, "type");
  guint64 space = read_number (properties, "address-space");
  guint64 qualifiers = read_number (properties, "qualifiers");

  *self = (KilnParameter){
    .name = *name != '\0' ? g_strdup (name) : g_strdup_printf ("%u", index),
    .type_name = g_strstrip (g_strndup (type, strcspn (type, "*"))),
    .is_constant = space == ADDRESS_CONSTANT,
    .is_read_only = space == ADDRESS_CONSTANT || (qualifiers & TYPE_CONST) != 0 ||
                    read_number (properties, "access") == ACCESS_READ_ONLY,
    .type = KILN_ELEMENT_TYPE (UCHAR, 1),
    .is_raw = TRUE,
  };

  if ((qualifiers & TYPE_PIPE) != 0)
    self->kind = KILN_PARAMETER_UNSUPPORTED;
  else if (space == ADDRESS_LOCAL)
    self->kind = KILN_PARAMETER_LOCAL;
  else if (space == ADDRESS_GLOBAL || space == ADDRESS_CONSTANT)
    self->kind = KILN_PARAMETER_BUFFER;
  kiln_parameter_take_type (self, self->type_name);

  /* For a typedef of a pointer, a probe would tell the pointer's own size. */
  if (self->is_raw && self->kind != KILN_PARAMETER_VALUE && strchr (type, '*') == NULL)
    *self->type_name = '\0';
}

static KilnSignature *
read_signature (GVariant *kernel, KilnCooked *cooked)
{
  g_autoptr (GVariant) arguments =
      g_variant_lookup_value (kernel, "arguments", G_VARIANT_TYPE ("aa{sv}"));
  KilnSignature *self = kiln_signature_new (
      read_name (kernel), arguments != NULL ? g_variant_n_children (arguments) : 0);

  self->symbol = g_strdup (read_text (kernel, "name"));
  self->max_group_size = read_number (kernel, "work-group-size");
  self->local_memory = read_number (kernel, "local-memory");
  read_required_size (kernel, self->required_size);
  for (guint i = 0; i < self->n_parameters; i++)
    {
      g_autoptr (GVariant) properties = g_variant_get_child_value (arguments, i);

      read_parameter (&self->parameters[i], properties, i);
    }

  kiln_kernel_text_read (cooked, self);
  for (guint i = 0; i < self->n_parameters; i++)
    {
      self->uses_groups |= self->parameters[i].kind == KILN_PARAMETER_LOCAL;
      if (self->parameters[i].kind == KILN_PARAMETER_IMAGE)
        self->n_dimensions = MAX (
            self->n_dimensions, kiln_image_kind_count_dimensions (self->parameters[i].image_kind));
    }
  return self;
}

static int
compare_signatures (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(KilnSignature *const *) a)->name, (*(KilnSignature *const *) b)->name);
}

GPtrArray *
kiln_signature_read_list (GVariant *kernels, KilnCooked *cooked)
{
  GPtrArray *signatures = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_signature_unref);

  for (gsize i = 0; i < g_variant_n_children (kernels); i++)
    {
      g_autoptr (GVariant) kernel = g_variant_get_child_value (kernels, i);

      g_ptr_array_add (signatures, read_signature (kernel, cooked));
    }
  g_ptr_array_sort (signatures, compare_signatures);
  return signatures;
}

/* Types */

typedef struct
{
  KilnKernelLister list_kernels;
  gpointer data;
  GError *error; /* Nothing more is built after an error. */
  char *guard;   /* In a linked program, only the object under this line gets the probes. */
} Compiler;

/* Takes @text, whose probes start at @offset. */
static GBytes *
confine_probes (const Compiler *self, GBytes *text, gsize offset)
{
  GString *guarded;

  if (self->guard == NULL || text == NULL)
    return text;

  guarded = g_string_new_len (g_bytes_get_data (text, NULL), (gssize) g_bytes_get_size (text));
  g_bytes_unref (text);
  g_string_insert (guarded, (gssize) offset, self->guard);
  return g_string_free_to_bytes (g_string_append (guarded, "#endif\n"));
}

static GVariant *
list_kernels_of (Compiler *self, GBytes *text)
{
  return self->error == NULL ? self->list_kernels (self->data, text, &self->error) : NULL;
}

/* Returns a walk that takes the same branches as the compiler, or NULL if those are not known. */
static KilnDirectiveWalk *
start_walk (Compiler *compiler, KilnCooked *cooked, const KilnOptions *options)
{
  g_autoptr (GBytes) text = confine_probes (compiler, kiln_branch_probe_write (cooked, options), 0);
  g_autoptr (GVariant) kernels = text != NULL ? list_kernels_of (compiler, text) : NULL;
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);

  if (text != NULL && kernels == NULL)
    return NULL;

  for (gsize i = 0; kernels != NULL && i < g_variant_n_children (kernels); i++)
    {
      g_autoptr (GVariant) kernel = g_variant_get_child_value (kernels, i);

      kiln_branch_probe_read (read_text (kernel, "name"), taken);
    }
  return kiln_directive_walk_new (cooked, options, taken);
}

/* Returns the text with the questions, if that builds. */
static GBytes *
ask (Compiler *compiler, KilnTypeProbe *probe, GBytes *program, KilnDirectiveWalk *walk)
{
  g_autoptr (GBytes) text = confine_probes (compiler, kiln_type_probe_write (probe, program, walk),
                                            g_bytes_get_size (program));
  g_autoptr (GVariant) kernels = list_kernels_of (compiler, text);

  if (kernels == NULL)
    return NULL;

  for (gsize i = 0; i < g_variant_n_children (kernels); i++)
    {
      g_autoptr (GVariant) kernel = g_variant_get_child_value (kernels, i);
      guint64 size[3] = { 0 };

      read_required_size (kernel, size);
      kiln_type_probe_hear (probe, read_text (kernel, "name"), size);
    }
  kiln_type_probe_settle (probe);
  return g_steal_pointer (&text);
}

static gboolean
mentions (GBytes *text, const char *word)
{
  return memmem (g_bytes_get_data (text, NULL), g_bytes_get_size (text), word, strlen (word)) !=
         NULL;
}

/* Returns the text with the questions, if there are any and it builds. */
static GBytes *
settle (Compiler *compiler, GPtrArray *signatures, KilnCooked *cooked, const KilnOptions *options)
{
  g_autoptr (KilnTypeProbe) probe = kiln_type_probe_new (signatures);
  GBytes *program = kiln_cooked_get_text (cooked);
  g_autoptr (KilnDirectiveWalk) walk = NULL;
  GBytes *text = NULL;

  if (probe != NULL && (mentions (program, "struct") || mentions (program, "union")))
    walk = start_walk (compiler, cooked, options);
  if (walk != NULL)
    text = ask (compiler, probe, program, walk);
  if (probe != NULL && text == NULL)
    text = ask (compiler, probe, program, NULL);
  return text;
}

static gsize
find_object (KilnCooked *cooked, guint index)
{
  const char *text = g_bytes_get_data (kiln_cooked_get_text (cooked), NULL);
  g_autofree char *guard = kiln_object_dup_guard (index);
  const char *found = strstr (text, guard);

  return found != NULL ? (gsize) (found - text) : G_MAXSIZE;
}

/* Each object has types of its own, so it is asked about the kernels in its text. */
static void
settle_object (Compiler *compiler,
               GPtrArray *signatures,
               KilnCooked *cooked,
               const KilnOptions *options,
               guint index)
{
  g_autoptr (KilnOptions) own = kiln_options_dup_for_object (options, index);
  g_autoptr (GPtrArray) kernels = g_ptr_array_new ();
  g_autofree char *guard = kiln_object_dup_guard (index);
  gsize start = find_object (cooked, index), end = find_object (cooked, index + 1);

  for (guint i = 0; i < signatures->len; i++)
    {
      KilnSignature *signature = signatures->pdata[i];
      gsize offset = kiln_kernel_text_find_body (cooked, signature->name).offset;

      if (offset > start && offset < end)
        g_ptr_array_add (kernels, signature);
    }

  compiler->guard = guard;
  g_bytes_unref (settle (compiler, kernels, cooked, own));
  compiler->guard = NULL;
}

GBytes *
kiln_signature_settle_types (GPtrArray *signatures,
                             KilnCooked *cooked,
                             const KilnOptions *options,
                             KilnKernelLister list_kernels,
                             gpointer data,
                             GError **error)
{
  guint n_objects = kiln_options_count_objects (options);
  Compiler compiler = { list_kernels, data };
  GBytes *text = n_objects == 0 ? settle (&compiler, signatures, cooked, options) : NULL;

  for (guint i = 0; i < n_objects; i++)
    settle_object (&compiler, signatures, cooked, options, i);

  if (compiler.error == NULL)
    return text != NULL ? text : g_bytes_ref (kiln_cooked_get_text (cooked));
  g_propagate_error (error, compiler.error);
  return NULL;
}
