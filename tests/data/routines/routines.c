// FFT routines for the tests of verify: several algorithms, right and wrong.
// With -DPROGRAM it is a program instead: routines MODE ...
#include <complex.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

typedef double complex cd;
enum fault { NONE, INNER_ANGLE, RADIX_3_SIGN, OLD_PART, COARSE_TABLE, QUARTER_TURN, STORED_EARLY, LAST_SKIPPED,
             RADIX_5_SIGN, SHORT_CONSTANT };

static cd root(double turns) { return cexp(-2 * I * M_PI * turns); }

static cd product(cd a, cd w, enum fault fault) {
    if (fault == COARSE_TABLE)
        w = round(100 * creal(w)) / 100 + I * round(100 * cimag(w)) / 100;
    if (fault != OLD_PART)
        return a * w;
    double re = creal(a) * creal(w) - cimag(a) * cimag(w);
    return re + I * (re * cimag(w) + cimag(a) * creal(w));
}

// Recursive mixed radix, taking 4 where it can and otherwise the smallest prime.
static void mixed(const cd *in, int stride, cd *out, int n, enum fault fault) {
    if (n == 1) {
        *out = *in;
        return;
    }
    int p = n % 4 == 0 ? 4 : 2;
    while (n % p != 0)
        p++;
    int m = n / p;
    for (int q = 0; q < p; q++)
        mixed(in + q * stride, stride * p, out + q * m, m, fault);
    cd t[p];
    for (int k = 0; k < m - (fault == LAST_SKIPPED && m > 1); k++) {
        for (int q = 0; q < p; q++) {
            int power = fault == INNER_ANGLE && q == 3 ? 2 * k : fault == RADIX_3_SIGN && p == 3 ? -q * k : q * k;
            t[q] = product(out[q * m + k], root((double)power / n), fault);
        }
        for (int r = 0; r < p; r++) {
            cd sum = 0;
            int turns_back = (fault == QUARTER_TURN && p == 4) || (fault == RADIX_5_SIGN && p == 5);
            for (int q = 0; q < p; q++) {
                cd w = root((turns_back ? -1.0 : 1.0) * (q * r % p) / p);
                sum += t[q] * (fault == SHORT_CONSTANT && p == 3 ? creal(w) + I * round(1e6 * cimag(w)) / 1e6 : w);
            }
            out[r * m + k] = sum;
            if (fault == STORED_EARLY && r == 0)
                t[0] = sum;
        }
    }
}

void right(const cd *in, cd *out, int n) { mixed(in, 1, out, n, NONE); }
void third_twiddle(const cd *in, cd *out, int n) { mixed(in, 1, out, n, INNER_ANGLE); }
void radix_3_sign(const cd *in, cd *out, int n) { mixed(in, 1, out, n, RADIX_3_SIGN); }
void radix_5_sign(const cd *in, cd *out, int n) { mixed(in, 1, out, n, RADIX_5_SIGN); }
void short_constant(const cd *in, cd *out, int n) { mixed(in, 1, out, n, SHORT_CONSTANT); }
void old_part(const cd *in, cd *out, int n) { mixed(in, 1, out, n, OLD_PART); }
void coarse_table(const cd *in, cd *out, int n) { mixed(in, 1, out, n, COARSE_TABLE); }
void quarter_turn(const cd *in, cd *out, int n) { mixed(in, 1, out, n, QUARTER_TURN); }
void stored_early(const cd *in, cd *out, int n) { mixed(in, 1, out, n, STORED_EARLY); }
void last_skipped(const cd *in, cd *out, int n) { mixed(in, 1, out, n, LAST_SKIPPED); }

// The last entry of its table was never filled.
void short_table(const cd *in, cd *out, int n) {
    for (int k = 0; k < n; k++) {
        out[k] = 0;
        for (int j = 0; j < n; j++)
            out[k] += j * k % n == n - 1 ? 0 : in[j] * root((double)(j * k % n) / n);
    }
}

// Nothing is wrong inside, though the impulses find wrong angles.
void turned_twice(const cd *in, cd *out, int n) {
    cd x[n];
    for (int j = 0; j < n; j++)
        x[j] = in[j] * root(sin(j * j));
    right(x, out, n);
    for (int k = 0; k < n; k++)
        out[k] *= root(cos(k * k));
}

void in_place(const cd *in, cd *out, int n) {
    cd copy[n];
    memcpy(copy, in, sizeof copy);
    right(copy, out, n);
}

void single(const float complex *in, float complex *out, int n) {
    for (int k = 0; k < n; k++) {
        out[k] = 0;
        for (int j = 0; j < n; j++)
            out[k] += in[j] * (float complex)root((double)(j * k % n) / n);
    }
}

static void plane(const cd *in, cd *out, int rows, int columns) {
    cd column[rows];
    for (int r = 0; r < rows; r++)
        right(in + r * columns, out + r * columns, columns);
    for (int c = 0; c < columns; c++) {
        mixed(out + c, columns, column, rows, NONE);
        for (int r = 0; r < rows; r++)
            out[r * columns + c] = column[r];
    }
}
void two_axes(const cd *in, cd *out, int rows, int columns) { plane(in, out, rows, columns); }
void sizes_swapped(const cd *in, cd *out, int rows, int columns) { plane(in, out, columns, rows); }

// Each row is read at the distance of the half spectrum's rows.
void wrong_distance(const cd *in, cd *out, int rows, int columns) {
    for (int r = 0; r < rows; r++)
        right(in + r * (columns / 2 + 1), out + r * columns, columns);
}

static void of_reals(const double *in, cd *out, int n, int bins) {
    cd x[n], full[n];
    for (int j = 0; j < n; j++)
        x[j] = in[j];
    right(x, full, n);
    memcpy(out, full, bins * sizeof *out);
}
void real_forward(const double *in, cd *out, int n) { of_reals(in, out, n, n / 2 + 1); }
void no_nyquist(const double *in, cd *out, int n) { of_reals(in, out, n, (n + 1) / 2); }
void full_spectrum(const double *in, cd *out, int n) { of_reals(in, out, n, n); }

// R0 R1 I1 R2 ..., as scipy.fftpack has it.
void packed(const double *in, double *out, int n) {
    cd half[n / 2 + 1];
    real_forward(in, half, n);
    out[0] = creal(half[0]);
    memcpy(out + 1, half + 1, (n - 1) * sizeof *out);
}

void real_inverse(const cd *in, double *out, int n) {
    for (int j = 0; j < n; j++) {
        out[j] = creal(in[0]);
        for (int k = 1; k <= n / 2; k++)
            out[j] += (2 * k == n ? 1 : 2) * creal(in[k] * root(-(double)(j * k % n) / n));
    }
}

// At odd sizes it skips the last bin.
void short_inverse(const cd *in, double *out, int n) {
    cd half[n / 2 + 1];
    memcpy(half, in, sizeof half);
    if (n % 2 == 1)
        half[n / 2] = 0;
    real_inverse(half, out, n);
}

void packed_inverse(const double *in, double *out, int n) {
    cd half[n / 2 + 1];
    memset(half, 0, sizeof half);
    half[0] = in[0];
    memcpy(half + 1, in + 1, (n - 1) * sizeof *in);
    real_inverse(half, out, n);
    for (int j = 0; j < n; j++)
        out[j] /= n;
}

void backwards(const cd *in, cd *out, int n) {
    cd full[n];
    right(in, full, n);
    for (int k = 0; k < n; k++)
        out[k] = full[(n - k) % n];
}

// Its index has 11 bits.
void narrow_index(const cd *in, cd *out, int n) {
    cd x[n];
    for (int j = 0; j < n; j++)
        x[j] = in[j & 2047];
    right(x, out, n);
}

// The twiddles are right, though an impulse finds wrong angles.
void shuffled_twice(const cd *in, cd *out, int n) {
    cd x[n];
    for (int j = 0; j < n; j++)
        x[j] = in[j ? (j * j * 2 + j) % n : 0];
    right(x, out, n);
    for (int k = 1; k + 5 < n; k += 7) {
        cd kept = out[k];
        out[k] = out[k + 5];
        out[k + 5] = kept;
    }
}

void accumulates(const cd *in, cd *out, int n) {
    cd full[n];
    right(in, full, n);
    for (int k = 0; k < n; k++)
        out[k] += full[k];
}

// Its table only grows, and is then read as if it had been made for this size.
void keeps_table(const cd *in, cd *out, int n) {
    static int made;
    made = n > made ? n : made;
    for (int k = 0; k < n; k++) {
        out[k] = 0;
        for (int j = 0; j < n; j++)
            out[k] += in[j] * root((double)(j * k % n) / made);
    }
}

void keeps_sum(const cd *in, cd *out, int n) {
    static cd sum;
    right(in, out, n);
    out[0] = sum += out[0];
}

// Like a race, which a larger size gives room for.
void flaky(const cd *in, cd *out, int n) {
    unsigned chance = 0;
    right(in, out, n);
    if (getrandom(&chance, sizeof chance, 0) > 0 && n >= 16 && chance % 2 == 0)
        out[chance / 2 % n] = 0;
}

void reads_past(const cd *in, cd *out, int n) {
    right(in, out, n);
    out[0] += 0 * in[n];
}

void writes_before(const cd *in, cd *out, int n) {
    right(in, out, n);
    out[-1] = 0;
}

void writes_far(const cd *in, cd *out, int n) {
    right(in, out, n);
    out[n + 100000] = 0;
}

void null_from_16(const cd *in, cd *out, int n) {
    printf("planning %d\n", n);
    right(in, n < 16 ? out : NULL, n);
}

void hangs_from_8(const cd *in, cd *out, int n) {
    while (n >= 8)
        pause();
    right(in, out, n);
}

void wipes_input(cd *in, cd *out, int n) {
    right(in, out, n);
    memset(in, 0, n * sizeof *in);
}

void clips_input(const cd *in, cd *out, int n) {
    cd x[n];
    for (int j = 0; j < n; j++)
        x[j] = fmax(-1000, fmin(1000, creal(in[j]))) + I * fmax(-1000, fmin(1000, cimag(in[j])));
    right(x, out, n);
}

void normalises(const cd *in, cd *out, int n) {
    cd x[n];
    double peak = 0;
    for (int j = 0; j < n; j++)
        peak = fmax(peak, cabs(in[j]));
    for (int j = 0; j < n; j++)
        x[j] = in[j] / peak;
    right(x, out, n);
    for (int k = 0; k < n; k++)
        out[k] *= peak;
}

void flushes(const cd *in, cd *out, int n) {
    right(in, out, n);
    for (int k = 0; k < n; k++)
        if (cabs(out[k]) < 1e-12)
            out[k] = 0;
}

// Its short cut for real input forgets to conjugate.
void mirrors_reals(const cd *in, cd *out, int n) {
    right(in, out, n);
    for (int j = 0; j < n; j++)
        if (cimag(in[j]) != 0)
            return;
    for (int k = n / 2 + 1; k < n; k++)
        out[k] = out[n - k];
}

void loses_last(const cd *in, cd *out, int n) {
    right(in, out, n);
    out[n - 1] = 0;
}

void overruns_stack(const cd *in, cd *out, int n) {
    cd work[4];
    cd *volatile unchecked = work;
    right(in, out, n);
    memcpy(unchecked, out, n * sizeof *out);
}

static void in_counts(const int16_t *in, int16_t *out, int n, int wraps_first) {
    cd x[n], full[n];
    for (int j = 0; j < n; j++)
        x[j] = in[2 * j] + I * in[2 * j + 1];
    right(x, full, n);
    for (int part = 0; part < 2 * n; part++) {
        long sum = lrint(((double *)full)[part]);
        out[part] = lrint((double)(wraps_first ? (int16_t)sum : sum) / n);
    }
}
void q15(const int16_t *in, int16_t *out, int n) { in_counts(in, out, n, 0); }
void q15_scales_late(const int16_t *in, int16_t *out, int n) { in_counts(in, out, n, 1); }

#ifdef PROGRAM
int main(int count, char **words) {
    int n = atoi(words[count - 1]);
    cd x[n], y[n];
    if (strcmp(words[1], "raw") == 0) {
        if (fread(x, sizeof *x, n, fopen(words[2], "rb")) != (size_t)n)
            return 1;
        right(x, y, n);
        fwrite(y, sizeof *y, n, fopen(words[3], "wb"));
        return 0;
    }
    for (int j = 0; j < n; j++)
        if (scanf("%lf %lf", (double *)(x + j), (double *)(x + j) + 1) != 2)
            return 1;
    (strcmp(words[1], "backwards") == 0 ? backwards : right)(x, y, n);
    for (int k = 0; k < n; k++)
        if (strcmp(words[1], "labelled") == 0)
            printf("X[%d] = %f %+fi\n", k, creal(y[k]), cimag(y[k]));
        else if (strcmp(words[1], "whole") == 0)
            printf("%.0f %.0f\n", creal(y[k]), cimag(y[k]));
        else
            printf("%.17g %.17g\n", creal(y[k]), cimag(y[k]));
    return 0;
}
#endif
