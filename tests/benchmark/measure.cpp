#include "tests/benchmark/measure.h"

#include "core/engines/owned_file.h"
#include "core/signals/generate.h"
#include "core/support/stopwatch.h"

#include <fmt/format.h>

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <filesystem>

namespace ffti::benchmark {

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values.at(values.size() / 2);
}

double medianSeconds(int runs, int warmUps, const std::function<void(int)>& work) {
    std::vector<double> times;
    for (int run = 0; run < warmUps + runs; ++run) {
        const Stopwatch watch;
        work(run);
        if (run >= warmUps)
            times.push_back(watch.seconds());
    }
    return median(times);
}

ProcessCost runProcess(std::vector<std::string> command) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
        throw Error("no pipe can be opened");
    const OwnedFile output(ends[0]);
    std::vector<char*> arguments;
    std::ranges::transform(command, std::back_inserter(arguments), [](std::string& word) { return word.data(); });
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    const Stopwatch watch;
    pid_t child = 0;
    ProcessCost cost{.status = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ)};
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (cost.status != 0)
        return cost;
    std::array<char, 4096> buffer{};
    for (ssize_t count = 0; (count = read(output.get(), buffer.data(), buffer.size())) > 0;)
        cost.output.append(buffer.data(), count);
    rusage usage{};
    wait4(child, &cost.status, 0, &usage);
    cost.seconds = watch.seconds();
    cost.peakBytes = 1024.0 * static_cast<double>(usage.ru_maxrss);
    return cost;
}

ProcessCost runSuccessfully(const std::vector<std::string>& command) {
    ProcessCost cost = runProcess(command);
    if (cost.status != 0)
        throw Error("'{}' failed", fmt::join(command, " "));
    return cost;
}

std::string pythonWith(const std::vector<std::string>& modules) {
    const std::string probe = fmt::format("from importlib.util import find_spec; exit(not all(map(find_spec, ['{}'])))",
                                          fmt::join(modules, "', '"));
    for (const char* python : {"/usr/bin/python3", "python3"})
        if (runProcess({python, "-c", probe}).status == 0)
            return python;
    throw Skipped("no python3 has {}", fmt::join(modules, " and "));
}

std::string besideBenchmark(std::string_view name) {
    return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
}

Transform squareTransform(Index side) {
    return Transform::of(Kind::R2C, {side, side}, Precision::Single);
}

Array noise(const Transform& transform, int seed) {
    return generate(SignalSpec::parse(fmt::format("random:seed={}", seed)), transform);
}

} // namespace ffti::benchmark
