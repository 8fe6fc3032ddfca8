/* The build compiles this header once, and puts it before each source of the window, since reading
 * the toolkit's headers is most of the work of compiling one. clang-tidy sees the sources without
 * it, and so finds any that lacks an include. */

#ifndef __clang_analyzer__
#include <adwaita.h>
#include <gtksourceview/gtksource.h>
#endif
