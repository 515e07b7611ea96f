/* Going on past a fault, so that a check can report all that a file has. */
#include "data/json.h"

static _Thread_local dn_json_fault_fn *fault_observer;
static _Thread_local void *fault_observer_user;
static _Thread_local size_t faults_passed;

void dn_json_observe_faults(dn_json_fault_fn *observer, void *user) {
    fault_observer = observer;
    fault_observer_user = user;
}

bool dn_json_is_checking(void) {
    return fault_observer != NULL;
}

size_t dn_json_faults_passed(void) {
    return faults_passed;
}

bool dn_json_go_on(const dn_json *at, bool went_well) {
    if (went_well || !fault_observer) {
        return went_well;
    }

    while (at->parent) {
        at = at->parent;
    }

    bool goes_on = at->can_go_on && fault_observer(at->key, fault_observer_user);
    faults_passed += goes_on;
    return goes_on;
}
