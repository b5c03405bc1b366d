// SPDX-License-Identifier: MIT
// The least that a GPU side can take: upload from pinned memory, R2C in single precision, download.
// Prints the median seconds for a square of the given side. It shares no code with the worker that it is held against.
#include <cuda_runtime_api.h>
#include <cufft.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <vector>

namespace {

using Memory = std::unique_ptr<void, cudaError_t (*)(void*)>;

void check(int status) {
    if (status == 0)
        return;
    std::fprintf(stderr, "a CUDA call failed with status %d\n", status);
    std::exit(1);
}

Memory allocated(cudaError_t (*allocate)(void**, std::size_t), cudaError_t (*release)(void*), std::size_t bytes) {
    void* memory = nullptr;
    check(allocate(&memory, bytes));
    return {memory, release};
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 3) {
        std::fputs("usage: fft-benchmark-floor SIDE RUNS\n", stderr);
        return 2;
    }
    const int side = std::atoi(argv[1]);
    const std::size_t count = static_cast<std::size_t>(side) * side;
    const std::size_t inputBytes = sizeof(float) * count;
    const std::size_t outputBytes = sizeof(cufftComplex) * side * (side / 2 + 1);
    const Memory hostInput = allocated(cudaMallocHost, cudaFreeHost, inputBytes);
    const Memory hostOutput = allocated(cudaMallocHost, cudaFreeHost, outputBytes);
    const Memory input = allocated(cudaMalloc, cudaFree, inputBytes);
    const Memory output = allocated(cudaMalloc, cudaFree, outputBytes);
    std::generate_n(static_cast<float*>(hostInput.get()), count, [] { return static_cast<float>(drand48() - 0.5); });
    cufftHandle plan = 0;
    check(cufftPlan2d(&plan, side, side, CUFFT_R2C));

    std::vector<double> times(std::max(1, std::atoi(argv[2])));
    for (double& time : times) {
        const auto start = std::chrono::steady_clock::now();
        check(cudaMemcpyAsync(input.get(), hostInput.get(), inputBytes, cudaMemcpyHostToDevice));
        check(cufftExecR2C(plan, static_cast<float*>(input.get()), static_cast<cufftComplex*>(output.get())));
        check(cudaMemcpyAsync(hostOutput.get(), output.get(), outputBytes, cudaMemcpyDeviceToHost));
        check(cudaStreamSynchronize(nullptr));
        time = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    check(cufftDestroy(plan));
    std::ranges::sort(times);
    std::printf("%.9f\n", times[times.size() / 2]);
}
