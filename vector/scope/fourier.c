#include "vector/scope/fourier.h"

#include "vector/geometry.h"

complex_t complex_polar(double size, double angle_rad)
{
    return (complex_t){ size * cos(angle_rad), size * sin(angle_rad) };
}

static complex_t product(complex_t a, complex_t b)
{
    return (complex_t){ a.real * b.real - a.imaginary * b.imaginary,
                        a.real * b.imaginary + a.imaginary * b.real };
}

static void reverse_index_bits(complex_t *values, size_t count)
{
    for (size_t i = 1, reversed = 0; i < count; i++) {
        size_t bit = count / 2;
        for (; reversed & bit; bit /= 2) {
            reversed ^= bit;
        }
        reversed ^= bit;
        if (i < reversed) {
            const complex_t kept = values[i];
            values[i] = values[reversed];
            values[reversed] = kept;
        }
    }
}

static void transform(complex_t *values, size_t count, double half_turn_rad)
{
    reverse_index_bits(values, count);
    for (size_t half = 1; half < count; half *= 2) {
        const complex_t step = complex_polar(1, half_turn_rad / (double)half);
        for (size_t first = 0; first < count; first += 2 * half) {
            complex_t turn = { 1, 0 };
            for (size_t i = first; i < first + half; i++) {
                const complex_t own = values[i], turned = product(turn, values[i + half]);
                values[i] = (complex_t){ own.real + turned.real, own.imaginary + turned.imaginary };
                values[i + half] =
                    (complex_t){ own.real - turned.real, own.imaginary - turned.imaginary };
                turn = product(turn, step);
            }
        }
    }
}

void fourier_forward(complex_t *values, size_t count)
{
    transform(values, count, -PI);
}

void fourier_inverse(complex_t *values, size_t count)
{
    transform(values, count, PI);
    for (size_t i = 0; i < count; i++) {
        values[i].real /= (double)count;
        values[i].imaginary /= (double)count;
    }
}
