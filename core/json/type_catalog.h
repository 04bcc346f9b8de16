#pragma once

#include "base/fields.h"

#include <algorithm>
#include <concepts>

namespace flamelet {

// For a table's pointer to a function that describes a type. The released module leaves those out, to save 10 KB
// packed.
template <class Function> constexpr Function* ifDescribed([[maybe_unused]] Function* describe) {
#ifdef RELEASE
  return nullptr;
#else
  return describe;
#endif
}

struct MemberDescription {
  std::string_view key;
  std::string type;
  bool isOmittable = false;

  JSON_FIELDS(MemberDescription, key, type, isOmittable)
};

// A struct's members, or an enum's choices.
struct TypeDescription {
  std::string_view name;
  std::vector<MemberDescription> members;
  std::span<const std::string_view> choices;
  bool isStatePart = false;

  JSON_FIELDS(TypeDescription, name, members, choices, isStatePart)
};

// Collects the JSON shape of C++ types, from which the shell's types are generated. A type is spelled as a name
// followed by any of "?" (or null), "[]" (array of), "[2]" (pair of) and "{}" (dictionary of).
class TypeCatalog {
public:
  // Also adds the type, and all that it is made of, to the catalog.
  template <class Type> std::string spell() { return spellOf(static_cast<const Type*>(nullptr)); }

  const std::vector<TypeDescription>& types() const { return types_; }

private:
  template <class Value> std::string spellOf(const std::optional<Value>* /*type*/) { return spell<Value>() + '?'; }
  template <class Value> std::string spellOf(const Omittable<Value>* /*type*/) { return spell<Value>(); }
  template <class Value> std::string spellOf(const std::vector<Value>* /*type*/) { return spell<Value>() + "[]"; }
  template <class Value> std::string spellOf(const std::array<Value, 2>* /*type*/) { return spell<Value>() + "[2]"; }
  template <class Value> std::string spellOf(const Dictionary<Value>* /*type*/) { return spell<Value>() + "{}"; }

  template <class Type> std::string spellOf(const Type* /*type*/) {
    if constexpr (HasFields<Type>) {
      if (!has(Type::kTypeName)) addStruct<Type>();
      return std::string(Type::kTypeName);
    } else if constexpr (HasChoices<Type>) {
      const auto [name, choices] = choicesOf(Type{});
      if (!has(name)) types_.push_back({.name = name, .choices = choices});
      return std::string(name);
    } else if constexpr (requires { Type::kTypeName; }) {
      return std::string(Type::kTypeName);
    } else if constexpr (std::is_void_v<Type>) {
      return "void";
    } else if constexpr (std::is_arithmetic_v<Type>) {
      return std::same_as<Type, bool> ? "boolean" : "number";
    } else {
      static_assert(std::convertible_to<Type, std::string_view>, "This type has no JSON form.");
      return "string";
    }
  }

  template <class Struct> void addStruct() {
    TypeDescription type{.name = Struct::kTypeName, .isStatePart = Struct::kIsStatePart};
    std::string_view list = Struct::kMemberList;
    addMembers(type, list, static_cast<decltype(std::declval<Struct>().fields())*>(nullptr));
    types_.push_back(std::move(type));
  }

  template <class... Members>
  void addMembers(TypeDescription& type, std::string_view& list, std::tuple<Members&...>* /*members*/) {
    (addMember(type, list, spell<Members>(), kIsOmittable<Members>), ...);
  }

  static void addMember(TypeDescription& type, std::string_view& list, std::string spelling, bool isOmittable) {
    type.members.push_back({.key = takeKey(list), .type = std::move(spelling), .isOmittable = isOmittable});
  }

  bool has(std::string_view name) const { return std::ranges::contains(types_, name, &TypeDescription::name); }

  std::vector<TypeDescription> types_;
};

} // namespace flamelet
