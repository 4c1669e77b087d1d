#include "engine/sources/findings_log.h"

void findings_log(findings_t *told, const findings_t *findings, const char *name,
                  const source_context_t *context)
{
    if (context->findings) {
        findings_merge(context->findings, findings);
        return;
    }
    findings_t fresh = { 0 };
    for (finding_kind_t kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        if (told->of[kind].count == 0) {
            fresh.of[kind] = findings->of[kind];
        }
    }
    findings_report(&fresh, name, &context->reporter);
    findings_merge(told, &fresh);
}
