#pragma once

#include <unistd.h>

#include <utility>

namespace ffti {

/// A file descriptor that closes itself.
class OwnedFile {
public:
    explicit OwnedFile(int descriptor = -1) : descriptor_(descriptor) {}
    OwnedFile(OwnedFile&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    OwnedFile& operator=(OwnedFile&& other) noexcept {
        std::swap(descriptor_, other.descriptor_);
        return *this;
    }
    ~OwnedFile() {
        if (descriptor_ >= 0)
            close(descriptor_);
    }

    int get() const { return descriptor_; }

private:
    int descriptor_;
};

} // namespace ffti
