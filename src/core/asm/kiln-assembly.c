#include "config.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/asm/kiln-asm-reader.h"
#include "core/cook/kiln-cooked-private.h"
#include "core/cook/kiln-input-name.h"

static const struct
{
  const char *name;
  void (*read) (KilnAsmReader *reader, GStrv lines);
} syntaxes[KILN_N_SYNTAXES] = {
  [KILN_SYNTAX_AMD] = { "amd", kiln_asm_read_amd },
  [KILN_SYNTAX_INTEL] = { "intel", kiln_asm_read_intel },
  [KILN_SYNTAX_SPIRV] = { "spirv", kiln_asm_read_spirv },
  [KILN_SYNTAX_PTX] = { "ptx", kiln_asm_read_ptx },
  [KILN_SYNTAX_SASS] = { "sass", kiln_asm_read_sass },
  [KILN_SYNTAX_OBJDUMP] = { "cpu", kiln_asm_read_objdump },
};

static const struct
{
  const char *name;
  const char *title;
} kinds[] = {
  [KILN_ASM_ARITHMETIC] = { "arithmetic", NC_ ("instructions", "Arithmetic") },
  [KILN_ASM_VECTOR] = { "vector", NC_ ("instructions", "Vector") },
  [KILN_ASM_SCALAR] = { "scalar", NC_ ("instructions", "Scalar") },
  [KILN_ASM_MOVE] = { "move", NC_ ("instructions", "Moves") },
  [KILN_ASM_MEMORY] = { "memory", NC_ ("instructions", "Memory") },
  [KILN_ASM_LOCAL] = { "local", NC_ ("instructions", "Local memory") },
  [KILN_ASM_SPILL] = { "spill", NC_ ("instructions", "Spills") },
  [KILN_ASM_BRANCH] = { "branch", NC_ ("instructions", "Branches") },
  [KILN_ASM_WAIT] = { "wait", NC_ ("instructions", "Waits") },
  [KILN_ASM_LABEL] = { "label" },
  [KILN_ASM_HEADING] = { "function" },
};

/* Compilers put their working folder before the name that a #line has given. */
static guint
find_cooked_line (const KilnDebugPosition *position, KilnLineMap *map)
{
  const char *name = position->file;

  for (const char *slash; !kiln_line_map_has_name (map, name); name = slash + 1)
    if ((slash = strchr (name, '/')) == NULL)
      return kiln_is_input_name (name) ? position->line : 0;
  return kiln_line_map_find_named (map, name, position->line);
}

KilnPlace
kiln_debug_position_find_place (const KilnDebugPosition *self, KilnCooked *cooked)
{
  KilnLineMap *map = kiln_cooked_get_map (cooked);
  guint cooked_line = self->file != NULL && self->line > 0 ? find_cooked_line (self, map) : 0;
  KilnSpot origin;
  KilnSpan span;

  if (cooked_line == 0 || !kiln_line_map_look_up (map, cooked_line, &span))
    return (KilnPlace){ 0 };

  /* One line of a host's string may be written on several, which the column tells apart. */
  origin = kiln_line_map_find_origin (map, &span, self->column);
  return (KilnPlace){ origin.path, origin.line };
}

static void
place_lines (GArray *lines, KilnCooked *cooked)
{
  for (guint i = 1; i < lines->len; i++)
    {
      KilnAsmLine *line = &g_array_index (lines, KilnAsmLine, i);

      line->place = memcmp (&line->position, &line[-1].position, sizeof line->position) == 0
                        ? line[-1].place
                        : kiln_debug_position_find_place (&line->position, cooked);
    }
}

static void
free_function (gpointer data)
{
  KilnAsmFunction *function = data;

  g_array_unref (function->lines);
  g_hash_table_unref (function->references);
  g_free (function);
}

/* Cuts @text into its lines, which the result borrows. */
static char **
cut_into_lines (char *text)
{
  GPtrArray *lines = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  while (text != NULL)
    g_ptr_array_add (lines, g_strchomp (strsep (&text, "\n")));
  return (char **) g_ptr_array_free (lines, FALSE);
}

KilnAssembly *
kiln_assembly_new (KilnAsmSyntax syntax, const char *text, KilnCooked *cooked)
{
  g_autofree char *copy = NULL;
  g_autofree char **lines = NULL;
  KilnAsmReader reader = { 0 };
  KilnAssembly *self;

  g_return_val_if_fail (syntax < KILN_N_SYNTAXES, NULL);

  self = reader.assembly = g_atomic_rc_box_new0 (KilnAssembly);
  self->syntax = syntax;
  self->functions = g_ptr_array_new_with_free_func (free_function);
  self->strings = g_string_chunk_new (1 << 16);
  g_set_object (&self->cooked, cooked);

  copy = g_strdup (text);
  lines = cut_into_lines (copy);
  syntaxes[syntax].read (&reader, lines);
  kiln_asm_reader_end (&reader);

  for (guint i = 0; cooked != NULL && i < self->functions->len; i++)
    place_lines (((KilnAsmFunction *) self->functions->pdata[i])->lines, cooked);
  return self;
}

KilnAssembly *
kiln_assembly_ref (KilnAssembly *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_assembly (gpointer data)
{
  KilnAssembly *self = data;

  g_ptr_array_unref (self->functions);
  g_clear_object (&self->cooked);
  g_string_chunk_free (self->strings);
}

void
kiln_assembly_unref (KilnAssembly *self)
{
  g_atomic_rc_box_release_full (self, clear_assembly);
}

KilnAsmFunction *
kiln_assembly_find_function (const KilnAssembly *self, const char *name)
{
  for (guint i = 0; i < self->functions->len; i++)
    if (g_str_equal (((KilnAsmFunction *) self->functions->pdata[i])->name, name))
      return self->functions->pdata[i];
  return NULL;
}

GPtrArray *
kiln_assembly_list_functions (const KilnAssembly *self, const char *kernel)
{
  GPtrArray *listed = g_ptr_array_new ();

  for (guint i = 0; i < self->functions->len; i++)
    {
      KilnAsmFunction *function = self->functions->pdata[i];

      if (function->is_kernel && (kernel == NULL || g_str_equal (function->name, kernel)))
        g_ptr_array_add (listed, function);
    }
  if (listed->len == 0 && kernel == NULL)
    g_ptr_array_extend (listed, self->functions, NULL, NULL);

  for (guint caller = 0; caller < listed->len; caller++)
    for (guint i = 0; i < self->functions->len; i++)
      {
        KilnAsmFunction *callee = self->functions->pdata[i];

        if (g_hash_table_contains (((KilnAsmFunction *) listed->pdata[caller])->references,
                                   callee->name) &&
            !g_ptr_array_find (listed, callee, NULL))
          g_ptr_array_add (listed, callee);
      }
  return listed;
}

static void
add_spills (GVariantBuilder *list, const GArray *lines)
{
  for (guint i = 0; i < lines->len; i++)
    {
      const KilnAsmLine *line = &g_array_index (lines, KilnAsmLine, i);

      if (line->kind == KILN_ASM_SPILL && line->position.file != NULL && line->position.line > 0)
        g_variant_builder_add (list, "(^ayuu)", line->position.file, line->position.line,
                               line->position.column);
    }
}

GVariant *
kiln_assembly_list_spills (const KilnAssembly *self, const char *kernel)
{
  g_autoptr (GPtrArray) functions = kiln_assembly_list_functions (self, kernel);
  GVariantBuilder list;

  g_variant_builder_init (&list, G_VARIANT_TYPE ("a(ayuu)"));
  for (guint i = 0; i < functions->len; i++)
    add_spills (&list, ((const KilnAsmFunction *) functions->pdata[i])->lines);
  return g_variant_builder_end (&list);
}

const char *
kiln_asm_syntax_to_string (KilnAsmSyntax syntax)
{
  g_return_val_if_fail (syntax < KILN_N_SYNTAXES, NULL);

  return syntaxes[syntax].name;
}

const char *
kiln_asm_kind_to_string (KilnAsmKind kind)
{
  g_return_val_if_fail (kind < G_N_ELEMENTS (kinds), NULL);

  return kinds[kind].name;
}

const char *
kiln_asm_kind_get_title (KilnAsmKind kind)
{
  g_return_val_if_fail (kind < KILN_N_INSTRUCTION_KINDS, NULL);

  return g_dpgettext2 (GETTEXT_PACKAGE, "instructions", kinds[kind].title);
}
