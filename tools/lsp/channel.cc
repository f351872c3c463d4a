#include "tools/lsp/channel.h"

#include "tools/lsp/framing.h"

namespace derivcheck::lsp {

void Channel::SendMessage(std::initializer_list<JsonMember> members) const {
  Json message = MakeJsonObject({{"jsonrpc", "2.0"}});
  AppendJsonMembers(message, members);
  write_(MakeFrame(SerializeJson(message)));
}

void Channel::SendResult(const Json& id, Json result) const {
  SendMessage({{"id", id}, {"result", std::move(result)}});
}

void Channel::SendError(const Json& id, ErrorCode code, std::string_view message) const {
  SendMessage({{"id", id}, {"error", MakeJsonObject({{"code", code}, {"message", message}})}});
}

void Channel::SendNotification(std::string_view method, Json params) const {
  SendMessage({{"method", method}, {"params", std::move(params)}});
}

void Channel::SendRequest(std::string_view method, Json params) {
  const int64_t id = ++last_request_id_;
  if (params.is_null()) return SendMessage({{"id", id}, {"method", method}});
  SendMessage({{"id", id}, {"method", method}, {"params", std::move(params)}});
}

}  // namespace derivcheck::lsp
