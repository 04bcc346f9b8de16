#pragma once

#include "session/session.h"

namespace flamelet {

// Answers one question of the table in questions.cpp. The arguments are a JSON array, and the reply is JSON.
Result<std::string> ask(Session& session, std::string_view question, std::string_view arguments);

struct QuestionDescription {
  std::string_view name;
  std::vector<MemberDescription> parameters;
  std::string reply;

  JSON_FIELDS(QuestionDescription, name, parameters, reply)
};

std::vector<QuestionDescription> describeQuestions(TypeCatalog& catalog);

} // namespace flamelet
