// Runs a command, and then prints its seconds and its peak memory in bytes as the last line.
// It ends with the command's exit status.
// A child's peak counts its parent's memory at the time of the exec, so the parent must be as small as this.
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>

int main(int argc, char** argv) {
    const auto start = std::chrono::steady_clock::now();
    pid_t child = 0;
    int status = 0;
    rusage usage{};
    if (argc < 2 || posix_spawnp(&child, argv[1], nullptr, nullptr, argv + 1, environ) != 0 ||
        wait4(child, &status, 0, &usage) != child || !WIFEXITED(status))
        return 127;
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    std::printf("\n%.6f %ld\n", seconds.count(), 1024 * usage.ru_maxrss);
    return WEXITSTATUS(status);
}
