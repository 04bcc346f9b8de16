#include "read/pprof/pprof_reader.h"

#include "base/text.h"
#include "read/common/head_tests.h"
#include "read/common/protobuf.h"
#include "read/pprof/pprof_message.h"
#include "read/pprof/pprof_resolver.h"

#include <ranges>

namespace flamelet::pprof {
namespace {

enum ProfileField : uint8_t {
  SampleTypeField = 1,
  SampleField = 2,
  MappingField = 3,
  LocationField = 4,
  FunctionField = 5,
  StringField = 6,
  DropFramesField = 7,
  KeepFramesField = 8,
  TimeField = 9,
  DurationField = 10,
  PeriodTypeField = 11,
  PeriodField = 12,
  CommentField = 13,
  DefaultSampleTypeField = 14,
  DocumentationField = 15,
};

// Reads a message that holds only numbers, storing each listed field in its member.
template <class Value> struct NumberField {
  uint32_t tag;
  Value* target;
};

template <class... Values> void readNumbers(std::string_view message, NumberField<Values>... wanted) {
  for (ProtoFields fields(message); fields.next();) {
    const auto take = [&]<class Value>(NumberField<Value> field) {
      if (field.tag == fields.tag()) *field.target = static_cast<Value>(fields.number());
      return field.tag == fields.tag();
    };
    if (!(take(wanted) || ...)) fields.skip();
  }
}

ValueType readValueType(std::string_view message) {
  ValueType type;
  readNumbers(message, NumberField{1, &type.type}, NumberField{2, &type.unit});
  return type;
}

MappingEntry readMapping(std::string_view message) {
  MappingEntry mapping;
  readNumbers(message, NumberField{1, &mapping.key}, NumberField{2, &mapping.start}, NumberField{3, &mapping.limit},
              NumberField{4, &mapping.fileOffset}, NumberField{5, &mapping.file}, NumberField{6, &mapping.buildId});
  return mapping;
}

FunctionEntry readFunction(std::string_view message) {
  FunctionEntry symbol;
  readNumbers(message, NumberField{1, &symbol.key}, NumberField{2, &symbol.name}, NumberField{3, &symbol.systemName},
              NumberField{4, &symbol.file}, NumberField{5, &symbol.startLine});
  return symbol;
}

Tag readTag(std::string_view message) {
  Tag tag;
  readNumbers(message, NumberField{1, &tag.key}, NumberField{2, &tag.text}, NumberField{3, &tag.number},
              NumberField{4, &tag.unit});
  return tag;
}

Line readLine(std::string_view message) {
  Line line;
  readNumbers(message, NumberField{1, &line.function}, NumberField{2, &line.number}, NumberField{3, &line.column});
  return line;
}

Location readLocation(std::string_view message, PlainVector<Line>& lines) {
  Location location{.firstLine = lines.size()};
  for (ProtoFields fields(message); fields.next();) {
    switch (fields.tag()) {
    case 1: location.key = fields.number(); break;
    case 2: location.mapping = fields.number(); break;
    case 3: location.address = fields.number(); break;
    case 4: lines.push_back(readLine(fields.bytes())); break;
    default: fields.skip();
    }
  }
  location.lineCount = lines.size() - location.firstLine;
  return location;
}

class PprofReader final : public Reader {
public:
  explicit PprofReader(const ReadContext& context) : context_(context) {}

  size_t consume(std::string_view bytes, bool isEnd) override {
    const size_t given = bytes.size();
    try {
      while (const size_t size = wholeFieldSize(bytes)) {
        readField(ProtoFields(bytes.substr(0, size)));
        bytes.remove_prefix(size);
        offset_ += size;
      }
    } catch (const protozero::exception&) {
      throw BadInput(concat("The pprof data is damaged: the field at offset ", offset_, " is malformed."));
    }
    if (bytes.size() > kLargestItem) {
      throw BadInput(
          concat("The pprof field at offset ", offset_, " is longer than the limit of ", kLargestItemText, "."));
    }
    if (isEnd && !bytes.empty()) {
      throw BadInput(concat("The pprof data is cut short: it ends inside the field at offset ", offset_, "."));
    }
    return given - bytes.size();
  }

  Content finish() override { return resolve(std::move(message_), context_); }

private:
  [[gnu::noinline]] void readField(ProtoFields field) {
    field.next();
    switch (field.tag()) {
    case SampleTypeField: message_.sampleTypes.push_back(readValueType(field.bytes())); break;
    case SampleField: readSample(field.bytes()); break;
    case MappingField: message_.mappings.push_back(readMapping(field.bytes())); break;
    case LocationField: message_.locations.push_back(readLocation(field.bytes(), message_.lines)); break;
    case FunctionField: message_.functions.push_back(readFunction(field.bytes())); break;
    case StringField: message_.strings.add(field.bytes()); break;
    case DropFramesField: message_.dropFrames = field.number(); break;
    case KeepFramesField: message_.keepFrames = field.number(); break;
    case TimeField: readTime(field.signedNumber()); break;
    case DurationField: message_.durationNs = field.signedNumber(); break;
    case PeriodTypeField: message_.periodType = readValueType(field.bytes()); break;
    case PeriodField: message_.period = field.signedNumber(); break;
    case CommentField: field.eachNumber([&](uint64_t index) { message_.comments.push_back(index); }); break;
    case DefaultSampleTypeField: message_.defaultSampleType = field.number(); break;
    default: break;
    }
  }

  void readTime(int64_t timeNs) {
    if (message_.timeNs != 0) {
      throw BadInput(concat("Several pprof profiles are joined end to end (a second start time at offset ", offset_,
                            "). Open them as separate files."));
    }
    message_.timeNs = timeNs;
  }

  [[gnu::noinline]] ShortKey shortened(Key key) { return kFirstLongKey + message_.longKeys.intern(key); }

  // Caches labels by their encoded bytes, since a few of them repeat in most samples.
  [[gnu::noinline]] TagId tagIn(std::string_view bytes) {
    const StringId id = tagBytes_.intern(bytes);
    while (tagOfBytes_.size() <= indexOf(id))
      tagOfBytes_.add(message_.tags.intern(readTag(tagBytes_[idAt<StringId>(tagOfBytes_.size())])));
    return tagOfBytes_[id];
  }

  [[gnu::noinline]] void readSample(std::string_view sample) {
    values_.resize(0, 0);
    TagListId tags = kRoot<TagListId>;
    for (ProtoFields fields(sample); fields.next();) {
      switch (fields.tag()) {
      case 1:
        fields.eachNumber(
            [&](Key key) { leafFirst_.push_back(key < kFirstLongKey ? static_cast<ShortKey>(key) : shortened(key)); });
        break;
      case 2: fields.eachNumber([&](uint64_t value) { values_.push_back(static_cast<int64_t>(value)); }); break;
      case 3: tags = message_.tagLists.child(tags, tagIn(fields.bytes())); break;
      default: fields.skip();
      }
    }
    if (message_.samplePaths.empty()) message_.values.resize(values_.size());
    if (values_.size() != message_.values.size()) {
      throw BadInput(concat("The pprof sample at offset ", offset_, " has ", values_.size(),
                            " values, but those before it have ", message_.values.size(), "."));
    }
    PathId path = kRoot<PathId>;
    while (!leafFirst_.empty()) path = message_.paths.child(path, leafFirst_.takeLast());
    message_.samplePaths.add(path);
    message_.sampleTags.add(tags);
    for (size_t type = 0; type < values_.size(); ++type) message_.values[type].add(static_cast<double>(values_[type]));
  }

  ReadContext context_;
  Message message_;
  uint64_t offset_ = 0;
  StringPool tagBytes_;
  Column<StringId, TagId> tagOfBytes_;
  PlainVector<ShortKey> leafFirst_;
  PlainVector<int64_t> values_;
};

} // namespace

bool matches(std::string_view head) {
  if (!hasControlByte(head)) return false;
  // A few valid fields identify the format. The reader then reports any later damage with its offset.
  constexpr int kFieldsTested = 3;
  constexpr int kMostUnknown = 64;
  int sound = 0;
  int unknown = 0;
  try {
    for (ProtoFields fields(head); sound < kFieldsTested && unknown < kMostUnknown && fields.next();) {
      const bool isKnown = fields.tag() <= DocumentationField;
      const bool isMessage = fields.tag() <= StringField || fields.tag() == PeriodTypeField;
      if (isKnown && fields.tag() != CommentField && !(isMessage ? fields.holdsBytes() : fields.holdsNumber()))
        return false;
      if (fields.tag() == SampleTypeField) {
        readValueType(fields.bytes());
      } else {
        fields.skip();
      }
      ++(isKnown ? sound : unknown);
    }
  } catch (const protozero::end_of_buffer_exception&) {
    return sound > 0 && unknown == 0;
  } catch (const protozero::exception&) {
    return false;
  }
  return sound == kFieldsTested || (sound > 0 && unknown == 0);
}

std::unique_ptr<Reader> makeReader(const ReadContext& context) { return std::make_unique<PprofReader>(context); }

} // namespace flamelet::pprof
