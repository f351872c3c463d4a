#ifndef DERIVCHECK_TOOLS_LSP_SERVER_H_
#define DERIVCHECK_TOOLS_LSP_SERVER_H_

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/lsp/features.h"
#include "tools/lsp/framing.h"
#include "tools/lsp/publisher.h"

namespace derivcheck::lsp {

// The language server without its transport: input arrives through Receive(), and output goes to
// `write`. It is single-threaded, and processes messages only in Step().
class Server {
 public:
  enum class Activity : uint8_t {
    kUrgent,      // A message or an open document is pending.
    kBackground,  // Only closed files are pending.
    kIdle,
    kExited,
  };

  Server(std::vector<Assignment> settings, std::string_view version,
         std::function<void(std::string_view)> write);

  // Enqueues the messages that `bytes` complete. Cancellations are handled immediately.
  void Receive(std::string_view bytes);

  Activity activity() const;
  // Handles one message, or checks one file. Requires pending work.
  void Step();

  bool was_shut_down() const { return phase_ == Phase::kShutDown; }

 private:
  enum class Phase : uint8_t { kStarting, kRunning, kShutDown };

  struct Message {
    JsonInput content;
    Json id;  // Null for a notification.
  };

  void EnqueueMessage(std::string_view content);
  void CancelRequest(const Json& id);
  void HandleRequest(const Json& id, std::string_view method, const JsonInput& params);
  absl::Status HandleNotification(std::string_view method, const JsonInput& params);
  absl::Status HandleDocumentNotification(std::string_view method, const JsonInput& params);
  void HandleFeatureRequest(const Json& id, const Feature& feature, const JsonInput& params);
  void ExecuteCommand(const Json& id, const JsonInput& params);
  Json Initialize(const JsonInput& params);
  void RegisterFileWatchers();
  absl::Status ChangeDocument(const std::string& uri, const JsonInput& params);
  void LogError(std::string_view method, std::string_view message) const;

  std::string version_;
  FrameReader reader_;
  std::deque<Message> queue_;
  Channel channel_;
  ClientCapabilities client_;
  Session session_;
  Publisher publisher_{session_, channel_, client_};
  Phase phase_ = Phase::kStarting;
  bool has_exited_ = false;
};

}  // namespace derivcheck::lsp

#endif  // DERIVCHECK_TOOLS_LSP_SERVER_H_
