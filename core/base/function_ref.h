#pragma once

#include <concepts>

namespace flamelet {

// A non-owning reference to a callback, for use as a parameter. Each lambda adds one small function to the module,
// whereas a template would duplicate the callee, and std::function would add nine virtual functions.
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
