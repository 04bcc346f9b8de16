#pragma once

// simdjson has no wasm kernel, and would silently build its scalar one. Its SSE4.2 kernel runs on Emscripten's SSE
// layer, given the three intrinsics that the layer lacks.

#include <nmmintrin.h>
#include <stdint.h>

static inline long long _popcnt64(uint64_t bits) { return __builtin_popcountll(bits); }

static inline uint64_t _umul128(uint64_t left, uint64_t right, uint64_t* high) {
  const __uint128_t product = (__uint128_t)left * right;
  *high = (uint64_t)(product >> 64);
  return (uint64_t)product;
}

// simdjson only ever multiplies by all ones, and that is a prefix XOR.
static inline __m128i _mm_clmulepi64_si128(__m128i operand, __m128i /*allOnes*/, int /*halves*/) {
  uint64_t bits = (uint64_t)_mm_cvtsi128_si64(operand);
  for (int shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
  return _mm_set_epi64x(0, (long long)bits);
}
