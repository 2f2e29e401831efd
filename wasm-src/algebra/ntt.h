// The number-theoretic transform of Z_Q[x]/(x^N + 1) (FIPS 204 §7.5), and products in its
// domain. The set gives N, Q, ALPHA and ROOT, a primitive 2N-th root of unity.
//
// Skew, fold and of_zero. A dot product reads a lane's low half as signed, so the limbs of x are
// those of x + 2^15 with bit 15 flipped. The butterflies flip the bit and save the addition. That
// is the skew: they work on x − 2^15. Modulo Q, with the constant FOLD_SKEW = ALPHA·2^15,
//
//   fold(x) ≡ ALPHA·x − FOLD_SKEW    and
//   multiply(skewed_limbs(x), w) ≡ w·x − w·2^15 − FOLD_SKEW.
//
// Neither error depends on x. So a pass of such butterflies computes T(x) + e, where T is the true
// linear map and e is what the pass makes of zero. ntt_setup finds e by running it on zero, and the
// last layer subtracts that, as `of_zero`. The inverse's zero is ntt_dot's, which is −FOLD_SKEW.
// Only the factors of ALPHA from folding are left, and ntt_prepare divides by those ahead of time.
// All this is for modulus_dots.h. With modulus_high.h there is no skew, and FOLD_SCALE is 1.
//
// A comment that opens with @ is a contract: if what it requires holds, no lane wraps, and what it
// ensures holds. BOUNDED limits the magnitude of each lane, and PREPARED that of each factor's
// limbs. `npm run prove` checks each contract for every set: see docs/proofs.md.
#ifndef LATTICE_NTT_H
#define LATTICE_NTT_H

#include "modulus.h"

enum {
  NTT_VECS = N / LANES32,
  NTT_PAIRS = NTT_VECS / 2,
  // Layers are numbered as the forward transform meets them, and layer l has 2^l blocks. In the
  // outer layers a block is four or more vectors. The others stay within a pair of vectors.
  LAYERS = __builtin_ctz(N),
  OUTER_LAYERS = __builtin_ctz(NTT_PAIRS),
  // A block of the last outer layer is one step. Called apart from the rest, it has no inner loop.
  SHORT_LAYER = OUTER_LAYERS - 1,
};

// The bounds of an ntt_poly, of an ntt_sum, and of the inverse's result. Each forward layer adds a
// product. Its operand grows from Q, ever faster, so on average it is under half a lane plus Q. The
// inverse doubles twice, and then folds.
#define NTT_BOUND (2 * Q + LAYERS * PRODUCT_BOUND(1, INT32_MAX / 2 + Q))
#define SUM_BOUND (INT32_MAX / 4)
#define INVERSE_BOUND (2 * MAX(PRODUCT_BOUND(1, INT32_MAX), FOLD_BOUND(INT32_MAX)))

#define SUM_FITS(terms)                                                                            \
  (PARTIAL_BOUND(terms, NTT_BOUND) <= INT32_MAX && PRODUCT_BOUND(terms, NTT_BOUND) <= SUM_BOUND)

// A transformed polynomial, each value as its limbs; and one that is ready to multiply by.
typedef struct {
  vec values[NTT_VECS];
} ntt_poly;
typedef struct {
  factor values[NTT_VECS];
} ntt_factor;

// What ntt_dot gives: each value is off by FOLD_SKEW and scaled, which only ntt_inverse undoes.
typedef struct {
  vec values[NTT_VECS];
} ntt_sum;

typedef struct {
  factor outer[NTT_PAIRS]; // the twiddle of block b in a layer of B blocks is at B + b
  factor inner[LAYERS - OUTER_LAYERS][NTT_PAIRS];
  vec of_zero[NTT_VECS];
} ntt_table;

static ntt_table forward, inverse;

// The inverse leaves a factor of N, and of FOLD_SCALE for each fold. ntt_prepare takes them off
// ahead of time: these multiply by their inverse, and by FACTOR_SHIFT times that.
static factor unscale[2];

typedef enum { FORWARD, INVERSE } direction;

// The inverse's sums double at each layer, so every other layer folds them. Its twiddles then carry
// the same FOLD_SCALE. The last, layer 0, always folds.
INLINE bool layer_folds(size_t layer) { return layer == 0 || (LAYERS - layer) % 2 == 0; }

INLINE void butterfly(vec x[2], factor w, direction way, bool folds, modulus m) {
  if (way == FORWARD) { // Cooley–Tukey
    vec t = multiply(skewed_limbs(x[1], m), w, m);
    x[1] = i32_sub(x[0], t);
    x[0] = i32_add(x[0], t);
  } else { // Gentleman–Sande
    vec sum = i32_add(x[0], x[1]);
    x[1] = multiply(skewed_limbs(i32_sub(x[0], x[1]), m), w, m);
    x[0] = folds ? fold(sum, m) : sum;
  }
}

INLINE void zip(vec x[2]) {
  vec low = i32_zip_low(x[0], x[1]);
  x[1] = i32_zip_high(x[0], x[1]);
  x[0] = low;
}

INLINE void unzip(vec x[2]) {
  vec evens = i32_evens(x[0], x[1]);
  x[1] = i32_odds(x[0], x[1]);
  x[0] = evens;
}

// Each layer is its own pass through memory. Merging layers saves loads, which are to spare, and
// makes chains of dependent steps too long for a processor to overlap.
INLINE void outer_layer(void *to, const void *from, size_t layer, direction way, bool folds,
                        const vec *less, modulus m) {
  const size_t gap = (size_t)NTT_PAIRS * VEC_BYTES >> layer;
  const factor *twiddle = (way == FORWARD ? forward.outer : inverse.outer) + ((size_t)1 << layer);
  for (size_t at = 0; at != NTT_VECS * VEC_BYTES; at += gap) {
    factor w = *twiddle++;
    for (size_t end = at + gap; at != end; at += 2 * VEC_BYTES) {
      const uint8_t *in = (const uint8_t *)from + at;
      uint8_t *out = (uint8_t *)to + at;
      UNROLL for (size_t k = 0; k < 2 * VEC_BYTES; k += VEC_BYTES) {
        vec x[2] = {vec_load(in + k), vec_load(in + gap + k)};
        butterfly(x, w, way, folds, m);
        UNROLL for (size_t side = 0; side < 2; side++) {
          if (less && FOLD_SKEW != 0)
            x[side] = i32_sub(x[side], vec_load((const uint8_t *)less + at + side * gap + k));
          vec_store(out + side * gap + k, x[side]);
        }
      }
    }
  }
}

// Between these layers, a zip brings the next one's partners into the same lane. The transform
// leaves out the last zip, so an ntt_poly has each pair of vectors unzipped.
INLINE void inner_layer(void *values, size_t layer, bool last, direction way, modulus m) {
  const ntt_table *table = way == FORWARD ? &forward : &inverse;
  for (size_t pair = 0; pair != NTT_PAIRS; pair += 2) {
    uint8_t *at = (uint8_t *)values + pair * 2 * VEC_BYTES;
    const vec *of_zero = forward.of_zero + 2 * pair;
    UNROLL for (size_t k = 0; k < 2; k++, at += 2 * VEC_BYTES) {
      vec x[2] = {vec_load(at), vec_load(at + VEC_BYTES)};
      if (way == INVERSE && !last) unzip(x);
      butterfly(x, table->inner[layer - OUTER_LAYERS][pair + k], way, layer_folds(layer), m);
      if (way == FORWARD && !last) zip(x);
      UNROLL for (size_t side = 0; side < 2; side++) {
        if (way == FORWARD && last && FOLD_SKEW != 0) {
          x[side] = skewed_limbs(i32_sub(x[side], of_zero[2 * k + side]), m);
        }
        vec_store(at + side * VEC_BYTES, x[side]);
      }
    }
  }
}

/*@ requires BOUNDED(in, N, Q);
    ensures BOUNDED(out, N, NTT_BOUND); */
KERNEL void ntt(ntt_poly *out, const int32_t in[N]) {
  ASSERT_BOUND(in, N, Q);
  modulus m = modulus_load();
  const void *from = in;
  for (size_t layer = 0; layer < SHORT_LAYER; layer++, from = out) {
    outer_layer(out, from, layer, FORWARD, false, NULL, m);
  }
  outer_layer(out, out, SHORT_LAYER, FORWARD, false, NULL, m);
  for (size_t layer = OUTER_LAYERS; layer < LAYERS - 1; layer++) {
    inner_layer(out, layer, false, FORWARD, m);
  }
  inner_layer(out, LAYERS - 1, true, FORWARD, m);
}

// Overwrites `sum`. The result is not reduced.
/*@ requires BOUNDED(sum, N, SUM_BOUND);
    ensures BOUNDED(out, N, INVERSE_BOUND); */
KERNEL void ntt_inverse(int32_t out[N], ntt_sum *sum) {
  modulus m = modulus_load();
  UNROLL for (size_t layer = LAYERS - 1; layer >= OUTER_LAYERS; layer--) {
    inner_layer(sum, layer, layer == LAYERS - 1, INVERSE, m);
  }
  outer_layer(sum, sum, SHORT_LAYER, INVERSE, layer_folds(SHORT_LAYER), NULL, m);
  for (size_t layer = SHORT_LAYER - 1; layer > 0; layer--) {
    if (layer_folds(layer)) {
      outer_layer(sum, sum, layer, INVERSE, true, NULL, m);
    } else {
      outer_layer(sum, sum, layer, INVERSE, false, NULL, m);
    }
  }
  outer_layer(out, sum, 0, INVERSE, true, inverse.of_zero, m);
}

// In three passes, since all the steps of one value are too long a chain.
/*@ requires BOUNDED(in, N, NTT_BOUND);
    ensures PREPARED(out, 1); */
KERNEL void ntt_prepare(ntt_factor *out, const ntt_poly *in) {
  modulus m = modulus_load();
  reducing by_q = reducing_load();
  factoring f = factoring_load();
  vec skew = i32_constant(FOLD_SKEW), *const rests = (vec *)out; // two in the place of each factor
  _Static_assert(sizeof(factor) == sizeof(vec[2]), "room for both");
  for (size_t half = 0; half < 2; half++) {
    const factor w = unscale[half];
    for (size_t i = 0; i < NTT_VECS; i++) {
      vec x = i32_add(multiply(in->values[i], w, m), skew);
      rests[2 * i + half] = reduce_roughly(x, by_q);
    }
  }
  for (size_t i = 0; i < NTT_VECS; i++)
    out->values[i] = factor_of(rests[2 * i], rests[2 * i + 1], f);
}

// Transforms coefficients and prepares them, in one call.
INLINE void ntt_factor_of(ntt_factor *out, const int32_t in[N]) {
  ntt_poly transformed;
  ntt(&transformed, in);
  ntt_prepare(out, &transformed);
}

// Makes an ntt_poly of values that were drawn in its domain.
/*@ requires BOUNDED(values, N, Q);
    ensures BOUNDED(out, N, NTT_BOUND); */
KERNEL void ntt_of_values(ntt_poly *out, const int32_t values[N]) {
  const modulus m = modulus_load();
  for (size_t i = 0; i < NTT_VECS; i += 2, values += 2 * LANES32) {
    vec x[2] = {vec_load(values), vec_load(values + LANES32)};
    unzip(x);
    UNROLL for (size_t side = 0; side < 2; side++) out->values[i + side] = limbs(x[side], m);
  }
}

// out = Σ x[j]·w[j] over j < terms. The sum is folded only once.
/*@ requires terms > 0 && SUM_FITS(terms);
    requires BOUNDED(x, terms * N, NTT_BOUND) && EACH_PREPARED(w, terms);
    ensures BOUNDED(out, N, SUM_BOUND); */
INLINE void ntt_dot(ntt_sum *out, const ntt_poly *x, const ntt_factor *const w[], size_t terms) {
  enum { TILE = 4 };
  modulus m = modulus_load();
  for (size_t i = 0; i < NTT_VECS; i += TILE) {
    products sums[TILE];
    const vec *values = x->values + i;
    const factor *factors = w[0]->values + i;
    UNROLL for (size_t t = 0; t < TILE; t++) sums[t] = products_of(values[t], factors[t]);
    for (const ntt_factor *const *next = w + 1; next != w + terms; next++) {
      values += NTT_VECS, factors = (*next)->values + i;
      UNROLL for (size_t t = 0; t < TILE; t++) {
        sums[t] = products_add(sums[t], values[t], factors[t]);
      }
    }
    UNROLL for (size_t t = 0; t < TILE; t++) out->values[i + t] = products_value(sums[t], m);
  }
}

KERNEL void ntt_twiddles(ntt_table *table, int32_t root, int32_t folded_scale) {
  int32_t zetas[N], power = 1; // zetas[bit-reversed k] = root^k
  for (uint32_t k = 0; k < N; k++, power = public_product(power, root)) {
    uint32_t reversed = 0;
    for (uint32_t bit = 1; bit < N; bit *= 2) reversed = 2 * reversed + !!(k & bit);
    zetas[reversed] = power;
  }
  for (size_t layer = 0; layer < LAYERS; layer++) {
    size_t blocks = (size_t)1 << layer, period = MAX(blocks / NTT_PAIRS, 1);
    for (size_t b = 0; b < blocks; b += period) {
      factor *w = layer < OUTER_LAYERS ? &table->outer[blocks + b]
                                       : &table->inner[layer - OUTER_LAYERS][b / period];
      public_factor(w, zetas + blocks + b, period, layer_folds(layer) ? folded_scale : 1);
    }
  }
}

// `terms` is the longest sum of products that the scheme takes.
KERNEL void ntt_setup(size_t terms) {
  LIMIT(public_power(ROOT, N) == Q - 1, "ROOT must be a primitive 2n-th root of unity");
  LIMIT(NTT_BOUND <= INT32_MAX && SUM_FITS((int64_t)terms) && INVERSE_BOUND / 2 <= SUM_BOUND,
        "sums modulo this q overflow the NTT's 32-bit lanes");
  ntt_twiddles(&forward, ROOT, 1);
  ntt_twiddles(&inverse, public_power(ROOT, 2 * N - 1), FOLD_SCALE);

  int32_t scale = N;
  for (size_t layer = 0; layer < LAYERS; layer++) {
    if (layer_folds(layer)) scale = public_product(scale, FOLD_SCALE);
  }
  scale = public_power(scale, Q - 2);
  public_factor(&unscale[0], &scale, 1, 1);
  public_factor(&unscale[1], &scale, 1, FACTOR_SHIFT);

  int32_t values[N] = {0};
  ntt_poly image;
  ntt_sum zero;
  memset(forward.of_zero, 0, sizeof forward.of_zero);
  memset(inverse.of_zero, 0, sizeof inverse.of_zero);
  ntt(&image, values);
  for (size_t i = 0; i < NTT_VECS; i++) zero.values[i] = i32_splat(-FOLD_SKEW);
  ntt_inverse(values, &zero);
  memcpy(inverse.of_zero, values, sizeof values);
  modulus m = modulus_load();
  reducing by_q = reducing_load();
  for (size_t i = 0; i < NTT_VECS; i++) { // less 2^15, which makes the output's limbs exact
    vec of_zero = reduce_roughly(skewed_limbs(image.values[i], m), by_q);
    forward.of_zero[i] = skewed(of_zero, m);
  }
}

#endif
