#ifndef DERIVCHECK_TOOLS_CLI_HEAP_H_
#define DERIVCHECK_TOOLS_CLI_HEAP_H_

namespace derivcheck {

// Configures malloc for a short run, in which page faults would otherwise take as long as parsing:
// the heap uses huge pages and never shrinks, and small blocks come from per-thread free lists.
// Does nothing without glibc.
void TuneHeapForOneRun();

}  // namespace derivcheck

#endif  // DERIVCHECK_TOOLS_CLI_HEAP_H_
