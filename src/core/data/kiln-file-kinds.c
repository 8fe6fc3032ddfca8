#include "config.h"

#include "core/data/kiln-file-kinds.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/kiln-regex.h"

#define FOREIGN KILN_ARRAY_FORMAT_FOREIGN

/* The desktop's database of types has signatures of a byte or two, which raw numbers often spell,
 * and lacks most formats of arrays. These are long enough not to occur by chance. */
static const KilnFileKind kinds[] = {
  { KILN_ARRAY_FORMAT_NPY, "\\x93NUMPY" },
  { KILN_ARRAY_FORMAT_PNG, "\\x89PNG\\r\\n" },

  /* Translators: this and the like are followed by “, which Kiln does not read” */
  { FOREIGN, "PK\\x03\\x04.{26}[^\\0]*?\\.npy", N_ ("it is an .npz archive of NumPy arrays") },
  { FOREIGN, "PK\\x03\\x04.{26}(?:\\[Content_Types]|_rels/|docProps/|xl/|mimetype)",
    N_ ("it is a spreadsheet or another office document") },
  { FOREIGN, "\\xd0\\xcf\\x11\\xe0\\xa1\\xb1",
    N_ ("it is a spreadsheet or another office document") },
  { FOREIGN, "PK(?:\\x03\\x04|\\x05\\x06)", N_ ("it is a ZIP archive") },
  { FOREIGN, "\\x1f\\x8b\\x08[\\0-\\x1f]", N_ ("it is a gzip archive") },
  { FOREIGN, "BZh[1-9]1AY", N_ ("it is a bzip2 archive") },
  { FOREIGN, "\\xfd7zXZ\\0", N_ ("it is an xz archive") },
  { FOREIGN, "\\x28\\xb5\\x2f\\xfd", N_ ("it is a Zstandard archive") },
  { FOREIGN, "7z\\xbc\\xaf|Rar!\\x1a|\\x04\\x22\\x4d\\x18|.{257}ustar", N_ ("it is an archive") },

  { FOREIGN, "\\xff\\xd8\\xff(?:[\\xe0-\\xef\\xfe]..[ -~]{3}|\\xdb\\0|\\xe0\\0\\x10)",
    N_ ("it is a JPEG picture") },
  { FOREIGN, "\\0\\0\\0\\x0c(?:jP  |JXL )|\\xff\\x4f\\xff\\x51",
    N_ ("it is a JPEG 2000 or JPEG XL picture") },
  { FOREIGN, "II[*+]\\0(?!\\0{4})|MM\\0[*+]", N_ ("it is a TIFF picture") },
  { FOREIGN, "GIF8[79]a", N_ ("it is a GIF picture") },
  { FOREIGN, "BM.{4}\\0{4}.{4}[\\x0c\\x28\\x34\\x38\\x40\\x6c\\x7c]\\0{3}",
    N_ ("it is a BMP picture") },
  { FOREIGN, "RIFF.{4}WEBP", N_ ("it is a WebP picture") },
  { FOREIGN, "P[1-6Ff]\\s+(?:#[^\\n]*\\s+)*\\d+\\s+\\d+\\s|P7\\nWIDTH",
    N_ ("it is a Netpbm picture") },
  { FOREIGN, "v/1\\x01", N_ ("it is an OpenEXR picture") },
  { FOREIGN, "#\\?(?:RADIANCE|RGBE)", N_ ("it is a Radiance picture") },
  { FOREIGN, ".{128}DICM", N_ ("it is a DICOM picture") },
  { FOREIGN, "qoif|8BPS|DDS \\x7c|\\xabKTX |.{4}ftyp(?:avif|hei[cx]|mif1)",
    N_ ("it is a picture in another format than PNG") },
  { FOREIGN, "RIFF.{4}WAVE", N_ ("it is a WAV sound") },
  { FOREIGN, "RIFF.{4}AVI |fLaC|OggS|ID3[\\x02-\\x04]\\0|.{4}ftyp|\\x1a\\x45\\xdf\\xa3",
    N_ ("it is a sound or a video") },

  { FOREIGN, "MATLAB \\d\\.\\d MAT-file", N_ ("it is a MATLAB file") },
  { FOREIGN, "\\x89HDF\\r\\n", N_ ("it is an HDF5 file") },
  { FOREIGN, "CDF[\\x01\\x02\\x05]", N_ ("it is a NetCDF file") },
  { FOREIGN, "SIMPLE  = ", N_ ("it is a FITS file") },
  { FOREIGN, "NRRD000|.{344}n[+i]1\\0", N_ ("it is an NRRD or NIfTI volume") },
  { FOREIGN, "%%MatrixMarket", N_ ("it is a Matrix Market file") },
  { FOREIGN, "PAR1|ARROW1", N_ ("it is a Parquet or Arrow table") },
  { FOREIGN, "\\x80[\\x04\\x05]\\x95.{4}\\0{4}|\\x80[\\x02\\x03]c[a-z_.]{4}",
    N_ ("it is a Python pickle") },
  { FOREIGN, "GGUF|.{4}\\0{4}\\{\"", N_ ("it is a safetensors or GGUF file") },
  { FOREIGN, "SQLite format 3", N_ ("it is an SQLite database") },
  { FOREIGN, "%PDF-", N_ ("it is a PDF document") },
};

static const KilnFileKind text_kind = { KILN_ARRAY_FORMAT_CSV };

/* The desktop's database may be absent, and lacks many of these extensions. */
static const char *const owned_extensions[] = {
  ".arrow", ".avif",  ".bmp",  ".bz2",         ".exr",  ".feather", ".fits", ".gguf",    ".gif",
  ".gz",    ".h5",    ".hdf",  ".hdf5",        ".hdr",  ".jpeg",    ".jpg",  ".json",    ".mat",
  ".mtx",   ".nc",    ".nii",  ".npz",         ".nrrd", ".ods",     ".onnx", ".parquet", ".pbm",
  ".pdf",   ".pfm",   ".pgm",  ".pickle",      ".pkl",  ".ply",     ".ppm",  ".pt",      ".pth",
  ".qoi",   ".rdata", ".rds",  ".safetensors", ".tga",  ".tif",     ".tiff", ".vtk",     ".wav",
  ".webp",  ".xls",   ".xlsx", ".xml",         ".xz",   ".zip",     ".zst",  NULL,
};

/* People give these extensions to raw bytes, whatever else the database knows by them. */
static const char *const free_extensions[] = {
  ".dat", ".data", ".dump", ".img",  ".in",  ".old", ".bak",
  ".out", ".pcm",  ".rgb",  ".rgba", ".yuv", NULL,
};

static gboolean
starts_with (GBytes *head, const char *pattern)
{
  g_autoptr (GRegex) regex = kiln_regex_new (pattern, G_REGEX_ANCHORED | G_REGEX_DOTALL);
  gsize size;
  const char *data = g_bytes_get_data (head, &size);

  return size > 0 && g_regex_match_full (regex, data, (gssize) size, 0, 0, NULL, NULL);
}

/* A few raw floats may hold no control character by chance, so text that is not UTF-8 must also
 * have a line that ends in a number. */
gboolean
kiln_file_kind_is_text (GBytes *head)
{
  if (starts_with (head, "(?:\\xff\\xfe|\\xfe\\xff).*?\\d\\0[\\s,.;]\\0"))
    return TRUE;
  return starts_with (head, "[\\s -~\\x80-\\xff]++\\x1a?\\z") &&
         (g_utf8_validate_len (g_bytes_get_data (head, NULL), g_bytes_get_size (head), NULL) ||
          starts_with (head, ".*?[\\s,.;]\\d++[\\r\\n]"));
}

const KilnFileKind *
kiln_file_kind_for_content (GBytes *head)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (starts_with (head, kinds[i].signature))
      return &kinds[i];
  return kiln_file_kind_is_text (head) ? &text_kind : NULL;
}

gboolean
kiln_file_kind_owns_extension (const char *extension)
{
  g_autofree char *name = g_strconcat ("data", extension, NULL);
  g_autofree char *type = NULL;

  if (g_strv_contains (owned_extensions, extension))
    return TRUE;
  if (g_strv_contains (free_extensions, extension) || strpbrk (extension, G_CSET_a_2_z) == NULL)
    return FALSE;

  type = g_content_type_guess (name, NULL, 0, NULL);
  return !g_content_type_is_unknown (type);
}
