#include "core/io/atomic_file.h"

#include "core/io/write.h"

#include <QFile>
#include <QSaveFile>

namespace ffti {

void writeAtomically(const std::filesystem::path& path, const std::function<void(const ByteWriter&)>& produce) {
    QFile direct(path);
    QSaveFile replacement(direct.fileName());
    // A pipe or a device has no old contents to keep, and must not be replaced by a file.
    std::error_code ignored;
    const bool isStream = is_other(path, ignored);
    QFileDevice& file = isStream ? static_cast<QFileDevice&>(direct) : replacement;
    const auto check = [&](bool succeeded) {
        if (!succeeded)
            throw Error("can't write {} ({}): check the folder and its free space", path.string(),
                        file.errorString().toStdString());
    };
    // Unbuffered, since commit() overlooks a failure to flush.
    check(file.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
    produce([&](std::string_view bytes) {
        while (!bytes.empty()) {
            const qint64 written = file.write(bytes.data(), std::ssize(bytes));
            check(written > 0);
            bytes.remove_prefix(written);
        }
    });
    check(isStream || replacement.commit());
}

void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes) {
    writeAtomically(path, [bytes](const ByteWriter& write) { write(bytes); });
}

} // namespace ffti
