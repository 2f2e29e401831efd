// The harness of every decoder's proof. SOURCE is a module, and SET_INDEX one of its sets.
#include "memory.h"

// Loop invariants within the module name these.
static void *form_part;  // of a GPV public key
extern uint8_t any_term; // of a challenge; it has every value at once

#include SOURCE

#include "assumed.h"
#include "calls.h"
#include "kernels.h"

#if defined(LATTICE_ML_DSA_PARAMS_H)
#include "ml_dsa.h"
#elif defined(LATTICE_FALCON_PARAMS_H)
#include "falcon.h"
#elif defined(LATTICE_GLP_PARAMS_H)
#include "glp.h"
#elif defined(LATTICE_TESLA_PARAMS_H)
#include "tesla.h"
#elif defined(LATTICE_GPV_PARAMS_H)
#include "gpv.h"
#endif
