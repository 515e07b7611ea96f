/* The parts of disk.h that are the same on every system. */
#include "data/disk.h"

#include <inttypes.h>

bool dn_disk_stamp_is_fresh(const dn_disk_stamp *stamp) {
    const int64_t second = 1000000000;

    /* Some file systems count in steps of two seconds, and the rest in those of a kernel timer. */
    int64_t step = stamp->modified % second == 0 ? 2 * second : second / 50;
    return imaxabs(dn_disk_now() - stamp->changed) <= step;
}
