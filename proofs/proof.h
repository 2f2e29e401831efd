// What every harness uses. CBMC gives a variable that is not initialised every value at once.
#ifndef LATTICE_PROOF_H
#define LATTICE_PROOF_H

#define ASSUME(condition) __CPROVER_assume(condition)
#define PROVE(condition) __CPROVER_assert(condition, #condition)

// Assumptions that contradict each other would prove anything. So each harness ends with this, and
// the proof fails unless CBMC finds an input that gets here.
#define REACHABLE() __CPROVER_assert(0, "reachable")

#endif
