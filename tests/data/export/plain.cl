#undef WRONG
#include "kinds.cl"
