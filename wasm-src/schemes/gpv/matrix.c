// GPV signatures over plain matrices (El Bansarkhani and Buchmann, §3.1, both instantiations).
#ifndef SET
#define SET gpv_matrix
#endif
#include "gpv.h"

#include "../../trapdoor/matrix.h"
