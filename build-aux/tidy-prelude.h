/* clang-tidy reads this before each source. GLib defines five cleanup functions for each of the
 * toolkit's thousand types, and reading those takes a third of the linter's time. Its analyzer does
 * not follow a cleanup attribute, so declarations serve as well. */

#include <glib.h>

#undef _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS
#define _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS(Type, Parent, cleanup)                                  \
  typedef Type *Type##_autoptr;                                                                    \
  typedef GSList *Type##_slistautoptr;                                                             \
  void glib_autoptr_cleanup_##Type (Type **), glib_slistautoptr_cleanup_##Type (GSList **);

/* A function that only serves as a cleanup now seems unused. The compiler still checks for those. */
#pragma clang diagnostic ignored "-Wunused-function"
