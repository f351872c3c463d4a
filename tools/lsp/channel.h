#ifndef DERIVCHECK_TOOLS_LSP_CHANNEL_H_
#define DERIVCHECK_TOOLS_LSP_CHANNEL_H_

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "diagnostics/render/json.h"

namespace derivcheck::lsp {

enum class ErrorCode : int32_t {
  kParseError = -32700,
  kInvalidRequest = -32600,
  kMethodNotFound = -32601,
  kInvalidParams = -32602,
  kServerNotInitialized = -32002,
  kRequestCancelled = -32800,
};

// Sends JSON-RPC messages to the client.
class Channel {
 public:
  explicit Channel(std::function<void(std::string_view)> write) : write_(std::move(write)) {}

  void SendResult(const Json& id, Json result) const;
  void SendError(const Json& id, ErrorCode code, std::string_view message) const;
  void SendNotification(std::string_view method, Json params) const;
  // The client's response is ignored. Null `params` are omitted.
  void SendRequest(std::string_view method, Json params = nullptr);

 private:
  void SendMessage(std::initializer_list<JsonMember> members) const;

  std::function<void(std::string_view)> write_;
  int64_t last_request_id_ = 0;
};

}  // namespace derivcheck::lsp

#endif  // DERIVCHECK_TOOLS_LSP_CHANNEL_H_
