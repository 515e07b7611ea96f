#include "dunlin/random.h"

DN_TYPE_DEFINE(dn_random, DN_FIELDS(DN_FIELD(dn_random, state)));

uint64_t dn_random_bits(dn_random *random) {
    random->state += UINT64_C(0x9e3779b97f4a7c15);

    uint64_t bits = random->state;
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

int dn_random_int(dn_random *random, int low, int high) {
    if (high < low) {
        return low;
    }

    /* With 64 bits drawn for at most 32, the remainder's bias is too small to observe. */
    uint64_t span = (uint64_t)((int64_t)high - low) + 1;
    return (int)(low + (int64_t)(dn_random_bits(random) % span));
}

float dn_random_float(dn_random *random, float low, float high) {
    float share = (float)(dn_random_bits(random) >> 40) * 0x1p-24f;
    return dn_lerp(low, high, share);
}

dn_vec2 dn_random_direction(dn_random *random) {
    /* Draws points in a square until one is in the disc, where all directions are as likely. */
    for (;;) {
        float x = dn_random_float(random, -1, 1);
        float y = dn_random_float(random, -1, 1);
        float length_squared = x * x + y * y;

        if (length_squared <= 1 && length_squared > 1e-4f) {
            return dn_vec2_normalize((dn_vec2){x, y});
        }
    }
}
