/* What the check of imports must catch, and what it must let pass. */
#include <math.h>

double uses_libm(float angle, double base);

double uses_libm(float angle, double base) {
    return sinf(angle) + pow(base, angle) + fmodf(angle, (float)base);
}
