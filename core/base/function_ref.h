#pragma once

#include <concepts>

namespace flamelet {

// A callback that is only borrowed for the length of a call. It costs one small function for each lambda, where a
// template repeats the caller and std::function adds a table of nine.
template <class... Arguments> class FunctionRef {
public:
  template <std::invocable<Arguments...> Function>
  FunctionRef(const Function& function)
      : function_(&function), call_([](const void* erased, Arguments... arguments) {
          (*static_cast<const Function*>(erased))(arguments...);
        }) {}

  void operator()(Arguments... arguments) const { call_(function_, arguments...); }

private:
  const void* function_;
  void (*call_)(const void*, Arguments...);
};

} // namespace flamelet
