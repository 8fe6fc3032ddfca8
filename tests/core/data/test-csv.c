#include "core/source/kiln-text.h"
#include "kiln-test-arrays.h"

#define TABLE "2x2x1: 1.5 -2 3 400"

static const struct
{
  const char *type, *text, *wanted;
} cases[] = {
  { "float", "1.5,-2\n3,4e2", TABLE },
  { "float", "a,b\n1.5, -2\n\n,\n3, 400,\n", TABLE },
  { "float", "Results; 2024, first try\n\nx;y\n1,5;-2\n;\n3;4,0E+02\n", TABLE },
  { "float", "sep=;\n1.5;−2\n3;400\n", TABLE },
  { "float", "x\ty\n1,5\t-2\n3\t400\n", TABLE },
  { "float", "\"a \"\"b\"\",\nc\",\"d\"\n\"1,5\",\"-2\"\n\"3\",\"400\"\n", TABLE },
  { "float", "# made by a script, today\n 1.5  -2\n# half way; fine\n 3  400 \n", TABLE },
  { "float", ",,\n,1.5,-2\n,3,400\n", TABLE },
  { "float", "größe\nnan\n-inf\n1\n", "3x1x1: nan -inf 1" },
  { "int", "1,2,3\n4,5\n", "5x1x1: 1 2 3 4 5" },
  { "int", "1,2\n3,4\n", "2x2x1: 1 2 3 4" },
  { "float2", "1,2\n3,4\n", "2x1x1: 1 2 3 4" },
  { "float", "a,b\n1,2\n3,4\n", "2x2x1: 1 2 3 4" },
  { "uchar2", "1\n2\n3\n4\n", "2x1x1: 1 2 3 4" },

  /* pandas and R, which number the rows. */
  { "float", ",a,b\n0,1.5,-2\n1,3,400\n", TABLE },
  { "float", ",0,1\n0,1.5,-2\n1,3,400\n", TABLE },
  { "float", "\"\";\"a\";\"b\"\n\"1\";1,5;-2\n\"2\";3;400\n", TABLE },
  { "float", ",value\n0,5\n1,7\n2,9\n", "3x1x1: 5 7 9" },
  { "float", ",Title\n4,5\n1,7\n", "row 2, column 1: the first column has no heading" },
  { "float", ",a,b\n0.5,1,2\n0.7,3,4\n", "row 2, column 1: the first column has no heading" },
  { "float", ",,v\n0,1,1.5\n0,2,2.5\n", "row 2, column 1: the first column has no heading" },
  { "float", "2024 results\n1.5;-2\n3;400\n", TABLE },
  { "float", ",v\n2,1.5\n0,2.5\n1,3.5\n", "3x1x1: 1.5 2.5 3.5" },
  { "float", ",v\n3,1.5\n17,2.5\n", "2x1x1: 1.5 2.5" },
  { "int", ",a,b\n7,1,2\n7,3,4\n", "2x2x1: 1 2 3 4" },
  { "float", ",0,1\n1,1.5,-2\n0,3,400\n", TABLE },
  { "float", "\"x\" \"y\"\n\"1\" 1.5 -2\n\"2\" 3 400\n", TABLE },
  { "float", "\"x\",\"y\"\n\"8\",1.5,-2\n\"3\",3,400\n", TABLE },
  { "float", "\"x\"\n\"1\" 5\n\"2\" 7\n", "2x1x1: 5 7" },
  { "float", "     x  y\n0  1.5  2\n1  2.5  3\n", "row 2, column 1: the first column has no" },
  { "float", "Two words\n1.5 -2 0\n3 400 0\n", "3x2x1: 1.5 -2 0 3 400 0" },
  { "float", "0,1\n1.5,-2.0\n", "row 1, column 1: the row may hold values or number the columns" },
  { "float", "0\n1.5\n2.0\n", "row 1, column 1: the row may hold values or number the columns" },
  { "float", "0\n1.5\n2.5\n", "3x1x1: 0 1.5 2.5" },
  { "float", "0,1,2\n3,4,5\n", "3x2x1: 0 1 2 3 4 5" },
  { "float", ",Title\n0,5,6\n1,7,8\n", "3x2x1: 0 5 6 1 7 8" },
  { "float", ",a,b\n,1.5,-2\n,3,400\n", TABLE },
  { "float", ",0,1\n7,8,9\n", "row 2, column 1: the first column has no heading" },

  /* Missing values. */
  { "float", "v\n1.0\n\"\"\n3.0\n", "row 3, column 1: the cell is empty" },
  { "float", "v\n\"\"\n3.0\n", "row 2, column 1: the cell is empty" },
  { "float", "1.0\n\"\"\n", "row 2, column 1: the cell is empty" },
  { "float", "1\n2\n\n3\n", "3x1x1: 1 2 3" },
  { "float", ",v\n0,1.5\n1,\n2,3.5\n", "row 3, column 2: the cell is empty" },
  { "float", ",v\n0,1.5\n1,\n", "row 3, column 2: the cell is empty" },
  { "float", "a,b\n1.5,2\n3,\n", "row 3, column 2: the cell is empty" },
  { "float", "v\n\n1\n# half way\n2\n\n\n", "2x1x1: 1 2" },

  /* Errors in the first row of values. */
  { "float", "v\nErr:502\n2\n", "row 2, column 1: “Err:502” is not a number" },
  { "float", "#NV;#NV\n1;2\n", "row 1, column 1: “#NV” is not a number" },
  { "float", "v\n#GETTING_DATA\n2\n", "row 2, column 1: “#GETTING_DATA” is not a number" },
  { "float", "v\n1.#QNAN\n2\n", "row 2, column 1: “1.#QNAN” is not a number" },
  { "float", "a,b\nerror,error\n1,2\n", "row 2, column 1: “error” is not a number" },
  { "float", "ValueError: no data\n2\n", "row 1, column 1: “ValueError:” is not a number" },
  { "float", "error\n1\n2\n", "2x1x1: 1 2" },
  { "float", "Results\nvalue,error\nmm,mm\n1.5,-2\n3,400\n", TABLE },

  /* Thousands. */
  { "float", "a;b\n1.234;2\n12.500;4\n", "row 2, column 1: the point may be a decimal point or" },
  { "float", "1.234;2\n0.500;4\n", "2x2x1: 1.234 2 0.5 4" },
  { "float", "1.234\n12.500\n", "2x1x1: 1.234 12.5" },
  { "int", "999\n1.000\n", "row 2, column 1: the point may be a decimal point or" },
  { "float", "count\n1 234\n12 500\n", "row 2, column 1: the space may separate two numbers" },
  { "float", "1 234.5\n999\n", "row 1, column 1: the space may separate two numbers" },
  { "int", "count\n1,234\n12,500\n", "row 2, column 1: the comma may separate two numbers" },
  { "int", "x y\n1 234\n12 500\n", "2x2x1: 1 234 12 500" },
  { "int", "255 128 100\n", "3x1x1: 255 128 100" },

  /* One column, with decimal commas. */
  { "float", "sep=;\nx\n1,5\n2,25\n", "2x1x1: 1.5 2.25" },
  { "float", "sep=,\n1,5\n3,5\n", "2x2x1: 1 5 3 5" },
  { "float", "Pairs\n10,20\n30,40\n", "row 2, column 1: the comma may separate two numbers" },
  { "float", "Weight, kg\n1,5\n2,5\n", "row 2, column 1: the comma may separate two numbers" },
  { "float", "1,5E-03\n2,5E-03\n", "row 1, column 1: the comma may separate two numbers" },
  { "float", "1,5\n2\n-3,25\n", "3x1x1: 1.5 2 -3.25" },
  { "float", "1,5\n2,05\n", "2x1x1: 1.5 2.05" },
  { "float", "1,5\n2,5\n", "row 1, column 1: the comma may separate two numbers or be a decimal" },

  { "float", "\"1,234\",5,6\n",
    "row 1, column 1: the comma may be a decimal comma or a thousands" },
  { "float", "1,5;2\n1.234;3\n", "row 2, column 1: the numbers have both points and commas" },
  { "float", "1.234,5;2\n", "row 1, column 1: the numbers have both points and commas" },
  { "float", "a,b,c\n\n1,2,3\n4,,6\n", "row 4, column 2: the cell is empty" },
  { "float", "1,2,3\n4,5\n7,8,9\n", "row 2, column 3: the cell is empty" },
  { "float", "1;2\n3;x,y\n", "row 2, column 2: “x,y” is not a number" },
  { "float", "name;x\nAda;1\n", "row 2, column 1: “Ada” is not a number" },
  { "float", "1O\n2\n", "row 1, column 1: “1O” is not a number" },
  { "float", "x\nn/a\n2\n", "row 2, column 1: “n/a” is not a number" },
  { "int", "TRUE\n1\n", "row 1, column 1: “TRUE” is not a number" },
  { "float", "$1\n2\n", "row 1, column 1: “$1” is not a number" },
  { "float", "#DIV/0!\n2\n", "row 1, column 1: “#DIV/0!” is not a number" },
  { "float", "1\n2\nTotal\n", "row 3, column 1: “Total” is not a number" },
  { "float", "1\n\"2\n3\n", "row 2, column 1: the quotation mark is never closed" },
  { "uchar", "1;2\n3;256\n", "row 2, column 2: 256 does not fit uchar" },
  { "int", "1;2,5\n", "row 1, column 2: 2.5 does not fit int" },
  { "float4", "1,2,3\n4,5,6\n", "rows of length 3 do not make whole elements of float4" },
  { "float4", "1,2,3\n", "3 values do not make whole elements of float4" },
  { "float", "a,b\n\n", "it holds no numbers" },
};

static void
test_forms (void)
{
  static const KilnTextFormat formats[] = {
    { KILN_ENCODING_UTF8 },
    { KILN_ENCODING_UTF8, KILN_LINE_END_CRLF, TRUE },
    { KILN_ENCODING_UTF16LE, KILN_LINE_END_CRLF, TRUE },
    { KILN_ENCODING_UTF16BE, KILN_LINE_END_CR, TRUE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    for (gsize j = 0; j < G_N_ELEMENTS (formats); j++)
      {
        g_autoptr (GBytes) file = kiln_text_encode (cases[i].text, &formats[j], NULL);

        kiln_test_assert_decodes (file, KILN_ARRAY_FORMAT_CSV, cases[i].type, cases[i].wanted);
      }
}

static void
test_any_text (void)
{
  static const char *const pieces[] = { "1",  "05", "-",  ".",  ",",  ";",
                                        "\t", " ",  "\"", "\n", "# ", "x" };
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (int round = 0; round < 5000; round++)
    {
      GString *text = g_string_new (NULL);
      g_autoptr (GError) error = NULL;
      g_autoptr (KilnArray) array = NULL;
      g_autoptr (GBytes) file = NULL;

      for (int n = round % 14; n > 0; n--)
        g_string_append (text, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
      file = g_string_free_to_bytes (text);
      array = kiln_array_decode (file, KILN_ARRAY_FORMAT_CSV, KILN_ELEMENT_TYPE (FLOAT, 1), &error);
      if (array != NULL)
        g_assert_true (error == NULL && array->length > 0);
      else if (!g_str_has_prefix (error->message, "row "))
        g_assert_cmpstr (error->message, ==, "it holds no numbers");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/csv/forms", test_forms);
  g_test_add_func ("/csv/any-text", test_any_text);
  return g_test_run ();
}
