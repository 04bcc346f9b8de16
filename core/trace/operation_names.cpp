#include "trace/operation_names.h"

#include "trace/templating.h"

namespace flamelet {
namespace {

bool isBareVerb(std::string_view name) {
  const std::string verb = lowerCased(name);
  return isOneOf(verb.starts_with("http ") ? verb.substr(5) : verb,
                 {"get", "post", "put", "patch", "delete", "head", "options", "http"});
}

std::string_view hostOf(std::string_view url) {
  const size_t scheme = url.find("://");
  if (scheme == std::string_view::npos) return "";
  const std::string_view authority = url.substr(scheme + 3, url.find_first_of("/?#", scheme + 3) - scheme - 3);
  return authority.substr(authority.rfind('@') + 1);
}

std::string_view pathOf(std::string_view url) {
  const size_t scheme = url.find("://");
  const size_t start = url.find_first_of("/?#", scheme == std::string_view::npos ? 0 : scheme + 3);
  return start == std::string_view::npos ? "" : url.substr(start, url.find_first_of("?#", start) - start);
}

// What to add to a bare name such as `GET`: a server's route, or a client's peer, or else the client's path.
std::string qualifierOf(const Traces& traces, SpanId span, Peers peers) {
  const std::string_view route = attributeOf(traces, span, {"http.route", "url.template"});
  if (!route.empty()) return std::string(route);
  const std::string_view url =
      attributeOf(traces, span, {"url.full", "http.url", "url.path", "http.path", "http.target"});
  std::string path = templated(pathOf(url));
  if (traces.spans.kind[span] == SpanKind::Server) return path;
  std::string_view peer = attributeOf(
      traces, span,
      {"peer.service", "service.peer.name", "server.address", "net.peer.name", "peer.hostname", "http.host"});
  if (peer.empty()) peer = hostOf(url);
  const bool isAddress = peer.empty() || isDigit(peer.front()) || startsWithAny(peer, {"localhost", "[", ":"});
  return isAddress && !path.empty() ? path : concat(templated(peer), peers == Peers::WithPaths ? path : "");
}

} // namespace

StringId OperationNames::of(SpanId span) {
  if (hasBlankName(*traces_, span)) return operations_.intern(templated(titleOf(*traces_, span)));
  const std::string_view name = traces_->strings[traces_->spans.name[span]];
  const uint32_t place = names_.intern(traces_->spans.name[span]);
  if (place == known_.size())
    known_.push_back({.operation = operations_.intern(templated(name)), .isBareVerb = isBareVerb(name)});
  const std::string qualifier = known_[place].isBareVerb ? qualifierOf(*traces_, span, peers_) : "";
  return qualifier.empty() ? known_[place].operation : operations_.intern(concat(name, ' ', qualifier));
}

} // namespace flamelet
