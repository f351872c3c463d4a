// Runs user code in a child process, so that a trap or a hang does not end the run.

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

extension Gradcheck {
  final class Worker {
    /// Shared between the processes, and still readable after the child has crashed.
    struct Progress {
      var phase = Phase.original
      var route = Route.pullback
      var sampleIndex = 0
      var conclusiveCount = 0
      var coordinateCount = 0
      /// Bit sets of parameter indices, modulo 64.
      var coveredParameters: UInt64 = 0
      var nonemptyParameters: UInt64 = 0
    }

    enum Termination: Equatable {
      case completed, timedOut
      /// With the fatal error message, or a description of the signal.
      case trapped(String)
    }

    let progress: UnsafeMutablePointer<Progress>
    private let timeout: UInt32
    private var alarmTime = -1
    private let recordFile = tmpfile()!
    private let errorFile = tmpfile()!

    /// Swift marks `fork` unavailable. A new process for each trap would take several times as long.
    private let fork = unsafeBitCast(
      dlsym(dlopen(nil, RTLD_NOW), "fork"), to: (@convention(c) () -> pid_t).self)

    init(timeout: UInt32) {
      self.timeout = timeout
      let size = MemoryLayout<Progress>.size
      progress = mmap(nil, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0)!
        .initializeMemory(as: Progress.self, repeating: Progress(), count: 1)
    }

    deinit {
      munmap(progress, MemoryLayout<Progress>.size)
      fclose(recordFile)
      fclose(errorFile)
    }

    /// In the child: starts `phase` and restarts the timeout.
    func enter(_ phase: Phase, _ route: Route = .pullback) {
      progress.pointee.phase = phase
      progress.pointee.route = route
      // A system call for each phase would be slow, so the timer has up to a second of slack.
      let now = Gradcheck.getMonotonicSeconds()
      if now != alarmTime { alarm(timeout + 1) }
      alarmTime = now
    }

    /// In the child: sends `value` to the parent. A later value replaces one with the same `key`.
    func record(_ key: String, _ value: String) {
      Gradcheck.writeText("\(key)\0\(value)\0", to: fileno(recordFile))
    }

    func runInChild(_ body: () -> Void) -> (termination: Termination, records: [String: String]) {
      let child = fork()
      precondition(child >= 0, "cannot create a worker process")
      if child == 0 {
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO)
        dup2(fileno(errorFile), STDERR_FILENO)
        // Restoring the default actions disables the backtracer, which takes seconds for each trap.
        for number in [SIGILL, SIGTRAP, SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGALRM] {
          signal(number, SIG_DFL)
        }
        var signals = sigset_t()
        sigemptyset(&signals)
        pthread_sigmask(SIG_SETMASK, &signals, nil)
        var coreLimit = rlimit()
        #if canImport(Glibc)
          setrlimit(__rlimit_resource_t(RLIMIT_CORE.rawValue), &coreLimit)
        #else
          setrlimit(RLIMIT_CORE, &coreLimit)
        #endif
        body()
        record("completed", "")
        _exit(0)
      }
      var status: Int32 = 0
      while waitpid(child, &status, 0) < 0 && errno == EINTR {}

      let fields = Self.drainFile(recordFile).split(separator: 0, omittingEmptySubsequences: false)
        .map { String(decoding: $0, as: UTF8.self) }
      var records: [String: String] = [:]
      for index in stride(from: 1, to: fields.count, by: 2) {
        records[fields[index - 1]] = fields[index]
      }
      let errorOutput = Self.drainFile(errorFile)
      if records["completed"] != nil { return (.completed, records) }
      if status & 0x7F == SIGALRM { return (.timedOut, records) }
      return (.trapped(Self.describeTrap(errorOutput, status: status)), records)
    }

    private static func describeTrap(_ errorOutput: [UInt8], status: Int32) -> String {
      let lines = errorOutput.split(separator: UInt8(ascii: "\n")).map {
        String(decoding: $0, as: UTF8.self)
      }
      for line in lines.reversed() {
        for prefix in ["Fatal error", "Precondition failed", "Assertion failed"] {
          if let start = line.indices.first(where: { line[$0...].hasPrefix(prefix) }) {
            return String(line[start...])
          }
        }
      }
      return status & 0x7F == 0 ? "exit status \(status >> 8)" : "signal \(status & 0x7F)"
    }

    /// Returns the last megabyte of `file`, and empties it.
    private static func drainFile(_ file: UnsafeMutablePointer<FILE>) -> [UInt8] {
      let descriptor = fileno(file)
      let size = Int(lseek(descriptor, 0, SEEK_CUR))
      var bytes = [UInt8](repeating: 0, count: min(size, 1 << 20))
      let count = pread(descriptor, &bytes, bytes.count, off_t(size - bytes.count))
      ftruncate(descriptor, 0)
      lseek(descriptor, 0, SEEK_SET)
      return Array(bytes.prefix(max(count, 0)))
    }
  }

  static func writeText(_ text: String, to descriptor: Int32) {
    var remaining = Array(text.utf8)[...]
    while !remaining.isEmpty {
      let count = remaining.withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) }
      if count < 0 && errno != EINTR { return }
      remaining = remaining.dropFirst(max(count, 0))
    }
  }

  static func getMonotonicSeconds() -> Int {
    var time = timespec()
    clock_gettime(CLOCK_MONOTONIC, &time)
    return time.tv_sec
  }
}
