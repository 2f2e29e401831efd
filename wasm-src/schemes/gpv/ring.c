// GPV signatures over Z_q[X]/(X^n + 1) (El Bansarkhani and Buchmann, §3.2, Constructions 1 and 2).
#include "gpv.h"

#include "../../trapdoor/ring.h"
