// The exports of every module. Native programs include this file, and the build turns its
// constants, its layout and its calls into ts/generated/abi.ts.
//
// An instance (or a native process) serves one parameter set, chosen by lattice_setup. Arguments
// and results travel through the regions of its layout, so no call takes a pointer.
#ifndef LATTICE_ABI_H
#define LATTICE_ABI_H

#include <stddef.h>
#include <stdint.h>

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(#name))) lattice_##name
#define IMPORT(name) __attribute__((import_module("host"), import_name(#name))) host_##name
#else
#define EXPORT(name) lattice_##name
#define IMPORT(name) host_##name
#endif

enum { SEED_BYTES = 32, DIGEST_BYTES = 64, MAX_CONTEXT_BYTES = 255, MAX_BATCH = 8 };

typedef struct {
  void *bytes;
  size_t size;
} region;

// A region that a set has no use for is empty.
typedef struct {
  region name;            // the set's name, in ASCII
  region input;           // a context, one piece of a message, or the reason for ERROR_KEY
  region sponge;          // a digest in progress; public, and may be copied out and back
  region seed;            // a key's seed, or a signature's fresh bytes; wiped once read
  region digests;         // `batch` message digests, end to end; the size is that of one
  region signatures;      // `batch` signatures, end to end; the size is that of one
  region salt;            // a part of the first signature, if the scheme hashes that first
  region encoded_public;  // a raw public key
  region encoded_private; // a private key in a form other than its seed; wiped once read
  region public_key;      // prepared keys: opaque, and may be copied out and back in
  region private_key;     // signing needs both
  region constant;        // a large global constant
  region coefficients;    // the int32 output of lattice_inspect
  size_t batch;           // how many signatures one lattice_verify takes, at most MAX_BATCH
  size_t paged;           // 1: the host puts back only the first DIGEST_BYTES of each prepared key
  size_t trimmed;         // 1: a signature is its region, less the zeros at the end
  size_t bound;           // honest coefficients are uniform on [-bound, bound], or else, if 0,
  size_t sigma;           // Gaussian with about this standard deviation
  size_t unit_bytes;      // of one unit of presigned attempts, or 0 if the set has none
} layout;

typedef enum {
  JOB_GENERATE,        // seed -> public_key, private_key
  JOB_IMPORT_PUBLIC,   // encoded_public -> public_key
  JOB_EXPORT_PUBLIC,   // public_key -> encoded_public
  JOB_IMPORT_PRIVATE,  // encoded_private -> public_key, private_key
  JOB_EXPORT_PRIVATE,  // public_key, private_key -> encoded_private, for the host to wipe
  JOB_MAKE_SALT,       // seed, as fresh bytes, and private_key -> salt
  JOB_DERIVE_CONSTANT, // the set's name -> constant, as it stands in its file
  JOB_HASH_CONSTANT,   // constant -> first digest, its TurboSHAKE128 (D = 0x1F)
  JOB_LOAD_CONSTANT,   // constant -> constant, in the form that keys use; once, before any key
  JOBS,
} job;

enum {
  DONE = 0,
  PROGRESS_SCALE = 65536,
  ERROR_KEY = -1,         // no valid key; `input` says why, in ASCII that ends in a zero
  ERROR_ATTEMPTS = -2,    // a bounded loop ran out
  ERROR_UNSUPPORTED = -3, // there is no such set, job or mode
  ERROR_MEMORY = -4,      // the set's keys do not fit
  ERROR_VECTORS = -5,     // the vector instructions do not give their known answer
};

// Chooses the module's set number `set`. Returns DONE or an error.
int32_t EXPORT(setup)(uint32_t set);
const layout *EXPORT(layout)(void);

// Runs one slice of a job; call with step = 0, 1, 2... Returns DONE, an error, or the progress so
// far in 1..PROGRESS_SCALE. No other call may come between the slices of a job.
int32_t EXPORT(run)(job which, uint32_t step);

// The message digest, bound to public_key. `input` holds the context for begin, and then each
// piece of the message for absorb. `mode` is 0, or a number that the scheme gives a meaning.
// Begin also reads `salt`: that of JOB_MAKE_SALT for signing, or that of the signature in `slot`.
void EXPORT(begin)(uint32_t context_size, uint32_t mode, uint32_t slot);
void EXPORT(absorb)(uint32_t size);
void EXPORT(finish)(uint32_t slot);

// For a batch, in place of the last absorb and of finish. The first sets the digest aside, with the
// `size` bytes in `input`. The second finishes those of the first `count` slots, side by side.
void EXPORT(defer)(uint32_t slot, uint32_t size);
void EXPORT(finish_deferred)(uint32_t count);

// Signs the first digest into the first signature, with `seed` as the fresh bytes if `hedged`.
// A set with a salt has had its fresh bytes already. Returns the number of attempts, or an error.
int32_t EXPORT(sign)(uint32_t hedged);

// Presigning. The first makes `count` units from `seed`, as fresh bytes, and a 64-bit counter of
// such calls; it returns DONE or an error. The second is a hedged lattice_sign that uses units.
int32_t EXPORT(presign)(uint32_t count, uint32_t counter_low, uint32_t counter_high);
int32_t EXPORT(sign_presigned)(void);

// Checks the first `count` signatures against their digests. Bit i is set if signature i is valid.
uint32_t EXPORT(verify)(uint32_t count);

// Decodes the first signature's short vector into `coefficients`. Returns 0 if it is malformed.
uint32_t EXPORT(inspect)(void);

// Zeroes private_key and encoded_private. The stack is wiped by every call that handles a secret.
void EXPORT(wipe)(void);

// For after a call that an exception cut short, which wasm unwinds without its epilogues. Gives
// back the stack that it held, and wipes that and its secret arguments. Prepared keys stay.
void EXPORT(recover)(void);

// Paged sets read a few columns of a key that is megabytes long, and ask the host to put back just
// that part of public_key or private_key before they do.
void IMPORT(fetch)(const void *bytes, size_t size);

// The host stores units, which are as secret as the key. It must hand each back at most once.
// Taking returns 0 if there is none left.
void IMPORT(give)(const void *unit);
uint32_t IMPORT(take)(void *unit);

#endif
