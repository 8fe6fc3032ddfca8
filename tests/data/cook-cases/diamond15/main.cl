#ifdef KILN_TEST_FLAG
#include "a0.h"
#endif
#include "a0.h"
#include "b0.h"
kernel void k(global int*o){o[0]=__LINE__;}
