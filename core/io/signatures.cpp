#include "core/io/formats.h"

// How the formats that the reader process opens are told.
namespace ffti {

bool isLevel5OrLaterMat(std::string_view start) {
    // The first 116 bytes are free text, so a file that is cut within its header can only be told by MATLAB's words.
    if (start.size() < 128)
        return start.starts_with("MATLAB 5.0 MAT-file") || start.starts_with("MATLAB 7.3 MAT-file");
    return (start.substr(126, 2) == "IM" && start[124] == 0) || (start.substr(126, 2) == "MI" && start[125] == 0);
}

bool isHdf5(std::string_view start) {
    // A block of the writer's own may come first.
    for (std::size_t offset = 0; offset < start.size(); offset = std::max<std::size_t>(512, 2 * offset))
        if (start.substr(offset).starts_with("\x89HDF\r\n\x1a\n"))
            return true;
    return false;
}

std::string_view imageFormatOf(std::string_view start, std::string_view extension) {
    using namespace std::string_view_literals;
    if (start.starts_with("\x89PNG"))
        return "png";
    if (start.starts_with("\xff\xd8\xff"))
        return "jpeg";
    for (const std::string_view signature : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv})
        if (start.starts_with(signature))
            return "tiff";
    if (start.starts_with("GIF87a") || start.starts_with("GIF89a"))
        return "gif";
    // Text can start with the shorter signatures, so those need their extension too.
    if (start.starts_with("BM") && (extension == ".bmp" || !isText(start)))
        return "bmp";
    const bool netpbm = extension == ".pgm" || extension == ".ppm" || extension == ".pbm" || extension == ".pnm";
    return start.starts_with('P') && netpbm ? "netpbm" : "";
}

} // namespace ffti
