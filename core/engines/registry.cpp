#include "core/engines/engine_type.h"
#include "core/engines/outside/remote_engine.h"
#include "core/engines/outside/routine_engine.h"

#include <filesystem>
#include <map>
#include <mutex>

namespace ffti {
namespace {

using Nature = EngineType::Nature;

std::unique_ptr<Engine> makeEngine(const EngineSpec& spec) {
    if (isUsersCode(spec))
        return std::make_unique<RoutineEngine>(makeRoutine(spec));
    if (!spec.host.empty())
        return makeRemoteEngine(spec);
    return typeOf(spec).makeEngine(spec);
}

} // namespace

const EngineType& typeOf(const EngineSpec& spec) {
    const auto found = std::ranges::find(allEngineTypes(), spec.id, &EngineType::id);
    if (found == allEngineTypes().end())
        throw Error("there is no engine '{}': choose one of {}", spec.id, builtInNames());
    return *found;
}

Engine& engine(const EngineSpec& spec) {
    static std::mutex lock;
    static std::map<EngineSpec, std::unique_ptr<Engine>> made;
    const std::scoped_lock guard(lock);
    if (const auto found = made.find(spec); found != made.end())
        return *found->second;
    // Otherwise each setting that was ever tried would keep a process.
    if (isUsersCode(spec))
        for (const auto& earlier : made)
            earlier.second->rest();
    return *made.emplace(spec, makeEngine(spec)).first->second;
}

std::string titleOf(const EngineSpec& spec) {
    const std::string title = typeOf(spec).title(spec);
    return spec.host.empty() ? title : title + " on " + spec.host;
}

std::string nameOf(const EngineSpec& spec) {
    if (isRecord(spec))
        return spec.target;
    if (isUsersCode(spec))
        return spec.id + ':' + titleOf(spec);
    if (!spec.target.empty())
        return spec.id + ':' + spec.target;
    return spec.host.empty() ? spec.id : spec.id + '@' + spec.host;
}

bool isBuiltIn(const EngineSpec& spec) {
    const Nature nature = typeOf(spec).nature;
    return spec.host.empty() && spec.target.empty() && (nature == Nature::Plain || nature == Nature::Hardware);
}

bool isUsersCode(const EngineSpec& spec) {
    return typeOf(spec).nature == Nature::UsersCode;
}

bool isRecord(const EngineSpec& spec) {
    return typeOf(spec).nature == Nature::Record;
}

bool needsHardware(const EngineSpec& spec) {
    return isBuiltIn(spec) && typeOf(spec).nature == Nature::Hardware;
}

bool isSlow(const EngineSpec& spec) {
    return !spec.host.empty() || typeOf(spec).nature != Nature::Plain;
}

std::vector<EngineSpec> builtInEngines() {
    std::vector<EngineSpec> specs;
    for (const EngineType& type : allEngineTypes())
        if (isBuiltIn({type.id}))
            specs.push_back({type.id});
    std::ranges::sort(specs, {}, [](const EngineSpec& spec) { return typeOf(spec).place; });
    return specs;
}

std::string builtInNames(std::string_view separator) {
    std::string names;
    for (const EngineSpec& spec : builtInEngines())
        names.append(names.empty() ? "" : separator).append(spec.id);
    return names;
}

EngineSpec findBuiltIn(std::string_view name, std::string_view what) {
    for (const EngineSpec& spec : builtInEngines())
        if (spec.id == name)
            return spec;
    throw Error("unknown {} '{}': choose one of {}", what, name, builtInNames());
}

EngineSpec engineNamed(std::string_view name, std::string_view what) {
    const std::size_t colon = name.find(':');
    EngineSpec spec = findBuiltIn(name.substr(0, colon), what);
    if (colon == name.npos)
        return spec;
    if (!needsHardware(spec))
        throw Error("{} {} takes no library", what, spec.id);
    if (colon + 1 == name.size())
        throw Error("{} {} lacks its library's path", what, name);
    spec.target = std::filesystem::absolute(name.substr(colon + 1));
    return spec;
}

EngineSpec engineFromRecord(std::string_view name, std::string_view what) {
    if (name.find_first_of("@:") != name.npos)
        return {"record", std::string(name)};
    std::string id(name);
    std::ranges::transform(id, id.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return findBuiltIn(id, what);
}

std::optional<EngineSpec> acceleratedEngine(const EngineSpec& where, const std::stop_token& stop) {
    for (const EngineSpec& builtIn : builtInEngines()) {
        EngineSpec there = where;
        there.id = builtIn.id;
        if (needsHardware(builtIn) && engine(there).status(stop).available)
            return there;
    }
    return std::nullopt;
}

EngineSpec defaultSecondEngine() {
    return acceleratedEngine().value_or(engines::reference);
}

} // namespace ffti
