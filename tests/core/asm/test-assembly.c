/* Each listing in tests/data/asm is what a real compiler made of scale.cl there. */

#include "core/asm/kiln-alignment.h"
#include "core/asm/kiln-asm-table.h"
#include "core/kiln-paths.h"
#include "kiln-test-cook.h"
#include "kiln-test-folder.h"

typedef struct
{
  KilnAsmSyntax syntax;
  const char *root;   /* This is in the instruction that takes the header's square root. */
  const char *callee; /* This is in the instruction that multiplies by three. */
  guint n_local;
  guint n_instructions; /* Each was counted in the file, by hand or by its compiler. */
} Sample;

static const Sample samples[] = {
  { KILN_SYNTAX_AMD, "v_sqrt_f32", "v_mul_lo_u32", 2, 39 },
  { KILN_SYNTAX_INTEL, "math.sqt", "mul ", 4, 50 },
  { KILN_SYNTAX_SPIRV, " sqrt ", "OpIMul", 0, 0 },
  { KILN_SYNTAX_PTX, "sqrt.approx", "mul.lo.s32", 2, 36 },
  { KILN_SYNTAX_SASS, "MUFU.SQRT", ", 0x3, RZ", 2, 38 },
  { KILN_SYNTAX_OBJDUMP, "vsqrtss", "lea ", 0, 0 },
};

static char *
load (KilnAsmSyntax syntax)
{
  g_autofree char *name = g_strconcat (kiln_asm_syntax_to_string (syntax), ".txt", NULL);
  char *text = NULL;

  g_assert_true (g_file_get_contents (g_test_get_filename (G_TEST_DIST, "data", "asm", name, NULL),
                                      &text, NULL, NULL));
  return text;
}

static KilnCooked *
cook (const char *file)
{
  g_autofree char *path = kiln_path_normalize (file, NULL);
  g_autoptr (KilnCooker) cooker = kiln_cooker_new ();
  g_autoptr (KilnOptions) options = kiln_options_new ();

  return kiln_test_cook_file (cooker, path, options, NULL);
}

static KilnAssembly *
read_text (KilnAsmSyntax syntax, const char *text)
{
  g_autoptr (KilnCooked) cooked =
      cook (g_test_get_filename (G_TEST_DIST, "data", "asm", "scale.cl", NULL));

  return kiln_assembly_new (syntax, text, cooked);
}

static KilnAssembly *
read_sample (KilnAsmSyntax syntax)
{
  g_autofree char *text = load (syntax);

  return read_text (syntax, text);
}

static const KilnAsmLine *
find_line (const KilnAsmTable *table, const char *part)
{
  for (guint i = 0; i < table->rows->len; i++)
    {
      const KilnAsmLine *line = g_array_index (table->rows, KilnAsmRow, i).lines[0];

      if (line != NULL && strstr (line->text, part) != NULL)
        return line;
    }
  return NULL;
}

static void
assert_placed (const KilnAsmLine *line, const char *file, guint number)
{
  g_assert_nonnull (line);
  g_assert_nonnull (line->place.path);
  g_assert_true (g_str_has_suffix (line->place.path, file));
  g_assert_cmpuint (line->place.line, ==, number);
}

static void
test_sample (gconstpointer data)
{
  const Sample *sample = data;
  g_autoptr (KilnAssembly) assembly = read_sample (sample->syntax);
  g_autoptr (KilnAsmTable) all = kiln_asm_table_new (assembly, NULL, NULL);
  g_autoptr (KilnAsmTable) scale = kiln_asm_table_new (assembly, NULL, "scale");
  g_autoptr (KilnAsmTable) call = kiln_asm_table_new (assembly, NULL, "call");
  gboolean has_callee = FALSE;

  assert_placed (find_line (scale, sample->root), "/lib/weights.h", 4);
  g_assert_null (find_line (call, sample->root));
  g_assert_cmpuint (all->totals[0], ==, scale->totals[0] + call->totals[0]);
  g_assert_cmpuint (scale->counts[0][KILN_ASM_LOCAL], ==, sample->n_local);
  g_assert_cmpuint (scale->counts[0][KILN_ASM_MEMORY], >=, 2);
  g_assert_cmpuint (scale->counts[0][KILN_ASM_SPILL], ==, 0);
  if (sample->n_instructions > 0)
    g_assert_cmpuint (scale->totals[0], ==, sample->n_instructions);

  for (guint i = 0; i < call->rows->len; i++)
    {
      const KilnAsmLine *line = g_array_index (call->rows, KilnAsmRow, i).lines[0];

      has_callee |= strstr (line->text, sample->callee) != NULL && line->place.line == 18;
    }
  g_assert_true (has_callee);

  for (guint i = 0; i < all->rows->len; i++)
    {
      const KilnAsmLine *line = g_array_index (all->rows, KilnAsmRow, i).lines[0];

      g_assert_true (line->kind == KILN_ASM_LABEL ||
                     g_ascii_isalpha (line->text[line->mnemonic_start]));
      g_assert_null (strstr (line->text, "Debug"));
      g_assert_null (strstr (line->text, "_workgroup"));
    }
}

static void
test_spills (void)
{
  g_autoptr (KilnAssembly) amd = read_text (
      KILN_SYNTAX_AMD, "\t.file\t1 \"scale.cl\"\n\t.type\tk,@function\n\t.loc\t1 9 3\n"
                       "\tbuffer_store_dword v17, off, s[100:103], 0 ; 4-byte Folded Spill\n"
                       "\tbuffer_store_dword v18, off, s[100:103], 0\n");
  g_autoptr (KilnAsmTable) table = kiln_asm_table_new (amd, NULL, NULL);

  assert_placed (find_line (table, "v17"), "/scale.cl", 9);
  g_assert_cmpint (find_line (table, "v17")->kind, ==, KILN_ASM_SPILL);
  g_assert_cmpint (find_line (table, "v18")->kind, ==, KILN_ASM_MEMORY);
}

static guint
count_sass_spills (const char *report)
{
  g_autofree char *text = g_strconcat (
      "ptxas info : Compiling entry function 'k' for 'sm_90'\n", report,
      "\n\t.section\t.text.k,\"ax\"\n"
      "/*00*/ STL [R1], R2 ;\n/*10*/ @P0 STL.64 [R1+0x20], R4 ;\n/*20*/ STL [R10+0x40], R2 ;\n"
      "/*30*/ LDL.LU.64 R4, [R1+0x20] ;\n/*40*/ LDL R2, [R1] ;\n"
      "$k$f:\n/*50*/ STL.U16 [R1+0x30], R2 ;\n",
      NULL);
  g_autoptr (KilnAssembly) sass = kiln_assembly_new (KILN_SYNTAX_SASS, text, NULL);
  g_autoptr (KilnAsmTable) table = kiln_asm_table_new (sass, NULL, NULL);

  g_assert_cmpint (find_line (table, "STL [R1]")->kind, ==, KILN_ASM_MEMORY);
  return table->counts[0][KILN_ASM_SPILL];
}

#define FRAME(name, stores, loads)                                                                 \
  "Function properties for " name "\n" #stores " bytes spill stores, " #loads " bytes spill loads\n"

/* The kernel's private array lies at the bottom of its frame. */
static void
test_sass_spills (void)
{
  g_assert_cmpuint (count_sass_spills (FRAME ("k", 8, 8)), ==, 2);
  g_assert_cmpuint (count_sass_spills (FRAME ("k", 8, 8) FRAME ("f", 2, 0)), ==, 3);
  g_assert_cmpuint (count_sass_spills (FRAME ("k", 0, 0)), ==, 0);
  g_assert_cmpuint (count_sass_spills (FRAME ("k", 6, 8)), ==, 0);
  g_assert_cmpuint (count_sass_spills (""), ==, 0);
}

static void
test_padding (void)
{
  g_autoptr (KilnAssembly) cpu = kiln_assembly_new (
      KILN_SYNTAX_OBJDUMP, "10 <f>:\n 10:\tcall 30 <canopy>\n 15:\tcs nop WORD PTR [rax]\n", NULL);
  g_autoptr (KilnAsmTable) table = kiln_asm_table_new (cpu, NULL, NULL);

  g_assert_nonnull (find_line (table, "call canopy"));
  g_assert_cmpuint (table->totals[0], ==, 1);
}

/* A line of a driver's own header must not pass for the user's. */
static void
test_foreign_file (void)
{
  g_autoptr (KilnAssembly) amd =
      read_text (KILN_SYNTAX_AMD, "\t.file\t1 \"/usr/include\" \"rescale.cl\"\n"
                                  "\t.type\tk,@function\n\t.loc\t1 9 3\n\ts_endpgm\n");
  g_autoptr (KilnAsmTable) table = kiln_asm_table_new (amd, NULL, NULL);

  g_assert_null (find_line (table, "s_endpgm")->place.path);
}

static void
test_differences (void)
{
  g_autofree char *text = load (KILN_SYNTAX_PTX);
  g_autoptr (GString) edited = g_string_new (text);
  g_autoptr (KilnAssembly) before = read_sample (KILN_SYNTAX_PTX);
  g_autoptr (KilnAssembly) other = read_sample (KILN_SYNTAX_AMD);
  g_autoptr (KilnAssembly) after = NULL;
  g_autoptr (KilnAsmTable) same = kiln_asm_table_new (before, before, NULL);
  g_autoptr (KilnAsmTable) unlike = kiln_asm_table_new (before, other, "scale");
  g_autoptr (KilnAsmTable) table = NULL;
  g_autofree char *counts = NULL;

  g_assert_cmpuint (g_string_replace (edited, "%rd15, 63", "%rd15, 31", 0), ==, 1);
  g_assert_cmpuint (g_string_replace (edited, "bar.sync", "membar.gl;\n\tbar.sync", 0), ==, 1);
  after = read_text (KILN_SYNTAX_PTX, edited->str);
  table = kiln_asm_table_new (before, after, NULL);

  g_assert_cmpuint (same->n_other_instructions + same->n_other_operands, ==, 0);
  g_assert_cmpuint (table->n_other_instructions, ==, 1);
  g_assert_cmpuint (table->n_other_operands, ==, 1);
  g_assert_cmpuint (table->rows->len, ==, same->rows->len + 1);
  counts = kiln_asm_table_describe_counts (table, 1);
  kiln_assert_contains (counts, "Waits\u00a02\u00a0(+1)");

  g_assert_false (unlike->has_differences);
  g_assert_cmpuint (unlike->totals[0], ==, 36);
  g_assert_cmpuint (unlike->totals[1], ==, 39);
}

static GArray *
make_keys (GRand *random, guint length, int n_values)
{
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < length; i++)
    g_array_append_vals (keys, &(guint){ g_rand_int_range (random, 0, n_values) }, 1);
  return keys;
}

static guint
count_common (const GArray *a, const GArray *b)
{
  g_autofree guint *best = g_new0 (guint, b->len + 1);

  for (guint i = 0; i < a->len; i++)
    for (guint j = 1, diagonal = 0; j <= b->len; j++)
      {
        guint above = best[j];

        best[j] = g_array_index (a, guint, i) == g_array_index (b, guint, j - 1)
                      ? diagonal + 1
                      : MAX (above, best[j - 1]);
        diagonal = above;
      }
  return best[b->len];
}

/* The short rounds are within the search's limit, and the long ones far past it. */
static void
test_alignment (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (17);

  for (guint round = 0; round < 300; round++)
    {
      int longest = round < 290 ? 60 : 1500, n_values = g_rand_int_range (random, 1, 9);
      g_autoptr (GArray) a = make_keys (random, g_rand_int_range (random, 0, longest), n_values);
      g_autoptr (GArray) b = make_keys (random, g_rand_int_range (random, 0, longest), n_values);
      g_autoptr (GArray) pairings = kiln_align (a, b);

      for (guint i = 0; i < pairings->len; i++)
        {
          const KilnPairing *pair = &g_array_index (pairings, KilnPairing, i);

          g_assert_true (pair->first < a->len && pair->second < b->len);
          g_assert_cmpuint (g_array_index (a, guint, pair->first), ==,
                            g_array_index (b, guint, pair->second));
          g_assert_true (i == 0 ||
                         (pair[-1].first < pair->first && pair[-1].second < pair->second));
        }
      g_assert_cmpuint (pairings->len, >=, count_common (a, b) / (round < 290 ? 1 : 2));
    }
}

static void
check_rows (const KilnAsmTable *table)
{
  for (guint i = 0; i < table->rows->len; i++)
    {
      const KilnAsmLine *line = g_array_index (table->rows, KilnAsmRow, i).lines[0];

      g_assert_true (g_utf8_validate (line->text, -1, NULL));
      g_assert_true (g_utf8_validate (line->text, line->mnemonic_start, NULL));
      g_assert_cmpuint (line->mnemonic_start, <=, line->mnemonic_end);
      g_assert_cmpuint (line->mnemonic_end, <=, strlen (line->text));
    }
}

/* Inline assembly and file names let a source put any bytes into a listing. */
static void
test_damage (void)
{
  static const char pieces[] = "\n\n\"\\(){}<>:;%@/*. \t\xff\xc3";
  g_autoptr (GRand) random = g_rand_new_with_seed (17);
  g_autoptr (KilnCooked) cooked =
      cook (g_test_get_filename (G_TEST_DIST, "data", "asm", "scale.cl", NULL));

  for (guint round = 0; round < 20 * KILN_N_SYNTAXES; round++)
    {
      g_autofree char *text = load (round % KILN_N_SYNTAXES);
      int length = (int) strlen (text);
      g_autoptr (KilnAssembly) assembly = NULL;
      g_autoptr (KilnAsmTable) table = NULL;

      for (int i = 0; i < length / 60; i++)
        text[g_rand_int_range (random, 0, length)] =
            pieces[g_rand_int_range (random, 0, sizeof pieces - 1)];
      assembly = kiln_assembly_new (round % KILN_N_SYNTAXES, text, cooked);
      table = kiln_asm_table_new (assembly, NULL, NULL);
      check_rows (table);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autofree char *path =
          g_strconcat ("/assembly/sample/", kiln_asm_syntax_to_string (samples[i].syntax), NULL);

      g_test_add_data_func (path, &samples[i], test_sample);
    }
  g_test_add_func ("/assembly/spills", test_spills);
  g_test_add_func ("/assembly/sass-spills", test_sass_spills);
  g_test_add_func ("/assembly/padding", test_padding);
  g_test_add_func ("/assembly/foreign-file", test_foreign_file);
  g_test_add_func ("/assembly/differences", test_differences);
  g_test_add_func ("/assembly/alignment", test_alignment);
  g_test_add_func ("/assembly/damage", test_damage);
  return g_test_run ();
}
