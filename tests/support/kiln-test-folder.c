#include "kiln-test-folder.h"

#include <errno.h>
#include <ftw.h>
#include <glib/gstdio.h>

#include "core/kiln-paths.h"

KilnTestFolder *
kiln_test_folder_new (void)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = g_dir_make_tmp ("kiln-test-XXXXXX", &error);
  KilnTestFolder *self = g_new0 (KilnTestFolder, 1);

  g_assert_no_error (error);
  self->path = kiln_path_normalize (path, NULL);
  self->strings = g_ptr_array_new_with_free_func (g_free);
  return self;
}

static int
remove_entry (const char *path, const struct stat *info, int type, struct FTW *walk)
{
  return g_remove (path);
}

void
kiln_test_folder_free (KilnTestFolder *self)
{
  int status;

  /* A helper that is still ending may remove its own files meanwhile. */
  do
    status = nftw (self->path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
  while (status != 0 && errno == ENOENT && g_file_test (self->path, G_FILE_TEST_EXISTS));
  g_assert_no_errno (status);

  g_ptr_array_unref (self->strings);
  g_free (self->path);
  g_free (self);
}

const char *
kiln_test_folder_get (KilnTestFolder *self, const char *name)
{
  char *path = g_build_filename (self->path, name, NULL);

  g_ptr_array_add (self->strings, path);
  return path;
}

const char *
kiln_test_folder_write_bytes (KilnTestFolder *self,
                              const char *name,
                              const void *bytes,
                              gsize length)
{
  const char *path = kiln_test_folder_get (self, name);
  g_autofree char *parent = g_path_get_dirname (path);
  FILE *file;

  /* In place, so that writing again keeps the file's identity. */
  g_assert_no_errno (g_mkdir_with_parents (parent, 0700));
  file = fopen (path, "wbe");
  g_assert_nonnull (file);
  g_assert_cmpuint (fwrite (bytes, 1, length, file), ==, length);
  g_assert_no_errno (fclose (file));
  return path;
}

const char *
kiln_test_folder_write (KilnTestFolder *self, const char *name, const char *text)
{
  return kiln_test_folder_write_bytes (self, name, text, strlen (text));
}

void
kiln_test_folder_write_script (KilnTestFolder *self, const char *name, const char *commands)
{
  g_autofree char *text = g_strconcat ("#!/bin/sh\n", commands, "\n", NULL);

  g_assert_no_errno (g_chmod (kiln_test_folder_write (self, name, text), 0700));
}
