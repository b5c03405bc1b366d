// SPDX-License-Identifier: MIT
#include "library_choice.h"

#include "library_places.h"
#include "plan_cache.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <set>

namespace ffti::worker {
namespace {

struct Release {
    int cuda;
    /// cuFFT's own major version, which ends its file's name.
    int major;
    int leastCapability;
    const char* pipPackage;

    std::string file() const { return "libcufft.so." + std::to_string(major); }
};

/// The newest first, since an older one may know nothing of a recent card.
constexpr std::array releases{Release{13, 12, 75, "\"nvidia-cufft==12.*\""}, Release{12, 11, 50, "nvidia-cufft-cu12"},
                              Release{11, 10, 35, "nvidia-cufft-cu11"}};

std::optional<std::string> obstacleTo(const Release& release, const Card& card) {
    const std::string cuda = "CUDA " + std::to_string(release.cuda);
    if (card.newestCuda < release.cuda)
        return "the NVIDIA driver is too old: it runs CUDA " + std::to_string(card.newestCuda) + ", not " + cuda;
    if (card.capability < release.leastCapability)
        return cuda + " no longer supports the " + card.name;
    return std::nullopt;
}

int versionPart(const Cufft& cufft, VersionPart part) {
    int number = 0;
    check(cufft.cufftGetProperty(part, &number), "asking for cuFFT's version");
    return number;
}

/// Throws unless it works here. A library that is too old for the card loads well, and fails only at its first plan.
void tryOut(const Cufft& cufft, const Card& card) {
    const auto* release = std::ranges::find(releases, versionPart(cufft, VersionPart::Major), &Release::major);
    if (release != releases.end())
        if (const auto obstacle = obstacleTo(*release, card))
            throw Refusal(*obstacle);
    const Plan trial(cufft, {.lengths = {8}});
}

std::string joined(const std::vector<std::string>& parts) {
    std::string text;
    for (const std::string& part : parts)
        text += (text.empty() ? "" : "; ") + part;
    return text;
}

class Search {
public:
    explicit Search(const Card& card) : card_(card) {}

    std::optional<Cufft> find(const Release& release) {
        for (const Place& place : libraryPlaces())
            for (const std::string& folder : place.folders)
                if (auto found = tryFile(folder + release.file()))
                    return found;
        return std::nullopt;
    }

    /// What was found and won't do.
    std::string passedOver() const { return reasons_.empty() ? "" : ". Passed over " + joined(reasons_); }

private:
    std::optional<Cufft> tryFile(const std::string& file) {
        std::string path = file;
        try {
            Cufft cufft(file);
            path = std::filesystem::canonical(cufft.path());
            if (!seen_.insert(path).second)
                return std::nullopt;
            tryOut(cufft, card_);
            return cufft;
        } catch (const NotFound&) {
            return std::nullopt;
        } catch (const std::runtime_error& failure) {
            reasons_.push_back(path + " (" + failure.what() + ")");
            return std::nullopt;
        }
    }

    const Card& card_;
    std::set<std::string> seen_;
    std::vector<std::string> reasons_;
};

} // namespace

Cufft findCufft(const Card& card) {
    const auto suits = [&](const Release& release) { return !obstacleTo(release, card); };
    const auto* best = std::ranges::find_if(releases, suits);
    if (best == releases.end())
        throw Refusal(obstacleTo(releases.back(), card).value_or(""));
    Search search(card);
    for (const Release& release : releases)
        if (suits(release))
            if (auto found = search.find(release))
                return *found;
    // Someone who has a cuFFT should hear why it wasn't taken.
    for (const Release& release : releases)
        if (!suits(release))
            search.find(release);

    std::vector<std::string> places;
    for (const Place& place : libraryPlaces())
        places.push_back(place.title);
    throw Refusal("no cuFFT library for the " + card.name + " was found; `python3 -m pip install " + best->pipPackage +
                  "` installs one. Looked in " + joined(places) + search.passedOver());
}

Cufft namedCufft(const std::string& path, const Card& card) {
    try {
        Cufft cufft(path);
        tryOut(cufft, card);
        return cufft;
    } catch (const std::runtime_error& failure) {
        throw Refusal(path + " can't be used as cuFFT: " + failure.what());
    }
}

std::string versionOf(const Cufft& cufft) {
    std::string version;
    for (const VersionPart part : {VersionPart::Major, VersionPart::Minor, VersionPart::Patch})
        version += (version.empty() ? "" : ".") + std::to_string(versionPart(cufft, part));
    return version;
}

} // namespace ffti::worker
