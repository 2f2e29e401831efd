// The complex FFT of R[X]/(X^n + 1), for n a power of two from FFT_LEAST to FFT_LIMIT.
//
// A polynomial's values at n/2 roots, one of each conjugate pair, are kept as n doubles: the real
// parts, then the imaginary parts. Their order depends on the backend, unless the module defines
// FFT_IN_ORDER: then it is that of the leaves of the tree below, which costs a few shuffles.
//
// Exactness. Let ε = 2^-53. The roots are correctly rounded, so a pass adds a relative error, in
// the Euclidean norm, of at most (1 + √5)ε for its products and ε for each layer of sums. That is
// under 26ε a transform. By Percival's argument (Math. Comp. 72, 2003), each coefficient of a sum
// of up to 40 products a_i·x_i is then within (3·26 + √5 + 40)ε·‖a‖·‖x‖ of the truth. Rounding
// gives the exact integer whenever ‖a‖·‖x‖ ≤ 2^45.
#ifndef LATTICE_FFT_H
#define LATTICE_FFT_H

#include "../simd/real.h"
#include "precise.h"

#ifndef FFT_IN_ORDER
#define FFT_IN_ORDER false
#endif

enum { FFT_LEAST = 32, FFT_LIMIT = 1024 };

typedef struct {
  real re, im;
} complex;

INLINE complex complex_load(const double *p, size_t n) {
  return (complex){real_load(p), real_load(p + n / 2)};
}

INLINE void complex_store(double *p, size_t n, complex a) {
  real_store(p, a.re), real_store(p + n / 2, a.im);
}

INLINE complex complex_add(complex a, complex b) { return (complex){a.re + b.re, a.im + b.im}; }
INLINE complex complex_sub(complex a, complex b) { return (complex){a.re - b.re, a.im - b.im}; }
INLINE complex complex_add_i(complex a, complex b) { return (complex){a.re - b.im, a.im + b.re}; }
INLINE complex complex_sub_i(complex a, complex b) { return (complex){a.re + b.im, a.im - b.re}; }

INLINE complex complex_scale(complex a, real x) { return (complex){a.re * x, a.im * x}; }

INLINE complex complex_mul(complex a, complex b) {
  return (complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

INLINE real complex_norm(complex a) { return a.re * a.re + a.im * a.im; }

// a times the conjugate of b.
INLINE complex complex_mul_bar(complex a, complex b) {
  return (complex){a.re * b.re + a.im * b.im, a.im * b.re - a.re * b.im};
}

// Coefficients j and j + n/2 form one complex number, which gives a polynomial modulo X^(n/2) - i.
// That is node 1 of a tree of factors. Node t is X^4L - v^4; its children 2t and 2t + 1 are
// X^2L ∓ v², and its grandchildren X^L ∓ v and X^L ∓ iv. These are v, v² and v³ for every node.
static struct { ALIGNED double re[FFT_LIMIT / 4], im[FFT_LIMIT / 4]; } fft_roots[3];

KERNEL void fft_setup(void) {
  // A quarter turn in steps of π/FFT_LIMIT. The sines are the cosines backwards.
  enum { QUARTER = FFT_LIMIT / 2 };
  double cosines[QUARTER + 1] = {0};
  precise terms[4], step = {0x1.921fb54442d18p1 / FFT_LIMIT, 0x1.1a62633145c07p-53 / FFT_LIMIT};
  precise_series(terms, 4, step);
  precise cosine = precise_sub(terms[0], terms[2]), twice = precise_add(cosine, cosine);
  precise current = precise_of(1), previous = cosine;
  for (size_t j = 0; j < QUARTER; j++) {
    cosines[j] = current.high;
    precise next = precise_sub(precise_mul(twice, current), previous); // loses under 20 bits in all
    previous = current, current = next;
  }

  uint32_t angles[FFT_LIMIT / 4] = {0, QUARTER / 4};
  for (size_t t = 1; t < FFT_LIMIT / 4; t++) {
    if (t > 1) angles[t] = (angles[t / 2] + (t & 1) * QUARTER) / 2;
    for (uint32_t power = 0; power < 3; power++) {
      uint32_t angle = angles[t] * (power + 1);
      double re = cosines[angle % QUARTER], im = cosines[QUARTER - angle % QUARTER];
      for (; angle >= QUARTER; angle -= QUARTER) {
        double turned = -im;
        im = re, re = turned;
      }
      fft_roots[power].re[t] = re, fft_roots[power].im[t] = im;
    }
  }
}

// The forward butterfly fits in sixteen registers only if its steps keep their order.
INLINE complex in_order(complex a) {
  COMPUTE_NOW(a.re);
  COMPUTE_NOW(a.im);
  return a;
}

// From the four quarters of a node to its grandchildren, or back (times 4).
INLINE void fft_butterfly(complex x[4], const complex v[3], bool inverse) {
  if (inverse) {
    complex a = complex_add(x[0], x[1]), b = complex_sub(x[0], x[1]);
    complex c = complex_add(x[2], x[3]), d = complex_sub(x[2], x[3]);
    x[0] = complex_add(a, c);
    x[2] = complex_mul_bar(complex_sub(a, c), v[1]);
    x[1] = complex_mul_bar(complex_sub_i(b, d), v[0]);
    x[3] = complex_mul_bar(complex_add_i(b, d), v[2]);
  } else {
    complex x1 = in_order(complex_mul(x[1], v[0])), x3 = in_order(complex_mul(x[3], v[2]));
    complex b = in_order(complex_add(x1, x3)), d = in_order(complex_sub(x1, x3));
    complex x2 = in_order(complex_mul(x[2], v[1]));
    complex a = in_order(complex_add(x[0], x2)), c = in_order(complex_sub(x[0], x2));
    x[0] = complex_add(a, b), x[1] = complex_sub(a, b);
    x[2] = complex_add_i(c, d), x[3] = complex_sub_i(c, d);
  }
}

// Two layers, on the nodes whose quarters have `length` values, at least four.
INLINE void fft_pass(double *f, size_t n, size_t length, bool inverse) {
  size_t t = n / 8 >> __builtin_ctz((uint32_t)length);
  for (double *node = f; node < f + n / 2; node += 4 * length, t++) {
    complex v[3], x[4];
    UNROLL for (size_t i = 0; i < 3; i++) {
      v[i] = (complex){real_splat(fft_roots[i].re[t]), real_splat(fft_roots[i].im[t])};
    }
    for (double *p = node; p < node + length; p += LANES64) {
      UNROLL for (size_t i = 0; i < 4; i++) x[i] = complex_load(p + i * length, n);
      fft_butterfly(x, v, inverse);
      UNROLL for (size_t i = 0; i < 4; i++) complex_store(p + i * length, n, x[i]);
    }
  }
}

// The last two layers, with a node in each lane.
INLINE void fft_leaves(double *f, size_t n, bool inverse) {
  for (size_t t = n / 8; t < n / 4; t += LANES64, f += 4 * LANES64) {
    real re[4], im[4];
    complex v[3], x[4];
    double *res = f, *ims = f + n / 2;
    UNROLL for (size_t i = 0; i < 4; i++) {
      re[i] = real_load(res + i * LANES64), im[i] = real_load(ims + i * LANES64);
    }
    if (!inverse || FFT_IN_ORDER) real_transpose(re), real_transpose(im);
    UNROLL for (size_t i = 0; i < 4; i++) x[i] = (complex){re[i], im[i]};
    UNROLL for (size_t i = 0; i < 3; i++) {
      v[i] = (complex){real_load(fft_roots[i].re + t), real_load(fft_roots[i].im + t)};
    }
    fft_butterfly(x, v, inverse);
    UNROLL for (size_t i = 0; i < 4; i++) re[i] = x[i].re, im[i] = x[i].im;
    if (inverse || FFT_IN_ORDER) real_untranspose(re), real_untranspose(im);
    UNROLL for (size_t i = 0; i < 4; i++) {
      real_store(res + i * LANES64, re[i]), real_store(ims + i * LANES64, im[i]);
    }
  }
}

// Where the number of layers is odd, node 1 is split on its own.
INLINE bool fft_odd(size_t n) { return n & 0x55555555; }
INLINE complex fft_first_root(void) {
  return (complex){real_splat(fft_roots[1].re[1]), real_splat(fft_roots[1].im[1])};
}

INLINE complex fft_input(const void *f, bool whole, size_t j, size_t n) {
  const int32_t *integers = f;
  if (whole) return (complex){real_load_i32(integers + j), real_load_i32(integers + j + n / 2)};
  return complex_load((const double *)f + j, n);
}

INLINE void fft_forward(double *out, const void *f, bool whole, size_t n) {
  complex root = fft_first_root();
  bool odd = fft_odd(n);
  for (size_t j = 0; j < n / 4; j += LANES64) {
    complex a = fft_input(f, whole, j, n), b = fft_input(f, whole, j + n / 4, n);
    if (odd) {
      complex turned = complex_mul(b, root);
      b = complex_sub(a, turned), a = complex_add(a, turned);
    }
    complex_store(out + j, n, a), complex_store(out + j + n / 4, n, b);
  }
  for (size_t length = n / 8 >> odd; length > 1; length /= 4) {
    fft_pass(out, n, length, false);
  }
  fft_leaves(out, n, false);
}

KERNEL void fft(double *out, const int32_t *f, size_t n) { fft_forward(out, f, true, n); }
KERNEL void fft_of_reals(double *f, size_t n) { fft_forward(f, f, false, n); }

INLINE void fft_backward(double *f, size_t n, bool scaled) {
  fft_leaves(f, n, true);
  for (size_t length = 4; length <= n / 8; length *= 4) fft_pass(f, n, length, true);
  complex root = fft_first_root();
  real scale = real_splat(scaled ? 2 / (double)n : 1);
  for (double *p = f; p < f + n / 4 && (scaled || fft_odd(n)); p += LANES64) {
    complex a = complex_load(p, n), b = complex_load(p + n / 4, n);
    if (fft_odd(n)) {
      complex gap = complex_sub(a, b);
      a = complex_add(a, b), b = complex_mul_bar(gap, root);
    }
    complex_store(p, n, complex_scale(a, scale));
    complex_store(p + n / 4, n, complex_scale(b, scale));
  }
}

KERNEL void fft_inverse(double *f, size_t n) { fft_backward(f, n, true); }

// The same times n/2, for a caller whose next pass can scale it.
KERNEL void fft_inverse_unscaled(double *f, size_t n) { fft_backward(f, n, false); }

KERNEL void fft_multiply(double *out, const double *a, const double *b, size_t n) {
  for (size_t j = 0; j < n / 2; j += LANES64) {
    complex_store(out + j, n, complex_mul(complex_load(a + j, n), complex_load(b + j, n)));
  }
}

INLINE void fft_accumulate_rows(double *sums, const double *a, size_t rows, const double *x,
                                size_t n) {
  for (size_t j = 0; j < n / 2; j += LANES64) {
    complex factor = complex_load(x + j, n);
    UNROLL for (size_t i = 0; i < rows; i++) {
      complex product = complex_mul(complex_load(a + i * n + j, n), factor);
      complex_store(sums + i * n + j, n, complex_add(complex_load(sums + i * n + j, n), product));
    }
  }
}

// sums[i] += a[i]·x, for `rows` polynomials that lie end to end. Two share each load of x.
KERNEL void fft_accumulate(double *sums, const double *a, size_t rows, const double *x, size_t n) {
  for (; rows >= 2; rows -= 2, sums += 2 * n, a += 2 * n) fft_accumulate_rows(sums, a, 2, x, n);
  if (rows) fft_accumulate_rows(sums, a, 1, x, n);
}

#endif
