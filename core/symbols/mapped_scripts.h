#pragma once

#include "model/profile.h"
#include "symbols/frame_rewriter.h"
#include "symbols/map_lookup.h"

// Gives the frames of generated JavaScript their original names and places.
namespace flamelet {

// A script that a profile has functions of, with their lines and columns.
struct Script {
  StringId url{};
  std::vector<FrameId> frames;
  std::vector<GeneratedFunction> functions; // in the order of the script, without its top level
};

std::vector<Script> scriptsOf(const Profile& profile);

// How well a map agrees with where a script's functions start.
struct MapFit {
  size_t fitting = 0; // the functions that start where the map has one
  bool fits = false;
  bool isCertain = false; // it cannot be chance, so the map is of this script whatever its name
};

MapFit fitOf(const Script& script, MapLookup& lookup);

// Requires a map that fits. Also adds the text of the sources that are used to the profile's excerpts. Returns how many
// functions were left as they are because they do not fit.
size_t mapScript(Profile& profile, const Script& script, MapLookup& lookup, FrameRewriter& rewriter);

} // namespace flamelet
