#include "core/io/isolated.h"
#include "core/io/stored_type.h"

#include <QByteArray>

#include <hdf5.h>

namespace ffti {
namespace {

constexpr std::string_view signature = "\x89HDF\r\n\x1a\n";

/// The library's most specific complaint.
std::string lastError() {
    std::string message = "no reason given";
    const auto keep = [](unsigned, const H5E_error2_t* error, void* kept) {
        if (error->desc != nullptr)
            *static_cast<std::string*>(kept) = error->desc;
        return herr_t{0};
    };
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_DOWNWARD, keep, &message);
    return message;
}

template <typename Result>
Result checked(Result result) {
    if (result < 0)
        throw Error("HDF5 can't read the file ({}): save or copy it again", lastError());
    return result;
}

class Handle {
public:
    explicit Handle(hid_t id) : id_(checked(id)) {}
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() { H5Idec_ref(id_); }

    operator hid_t() const { return id_; }

private:
    hid_t id_;
};

Handle openFile(const std::string& path) {
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    const Handle access(H5Pcreate(H5P_FILE_ACCESS));
    // A lock would make the user's program fail when it rewrites a file that is being watched.
    H5Pset_file_locking(access, false, true);
    return Handle(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access));
}

std::optional<StoredType> realTypeOf(hid_t type) {
    const auto bytes = static_cast<int>(H5Tget_size(type));
    switch (H5Tget_class(type)) {
    case H5T_INTEGER:
        return StoredType{H5Tget_sign(type) == H5T_SGN_NONE ? 'u' : 'i', bytes};
    case H5T_FLOAT:
        return StoredType{'f', bytes};
    case H5T_ENUM: // h5py's bool
        return bytes == 1 && H5Tget_nmembers(type) == 2 ? std::optional(StoredType{'b', 1}) : std::nullopt;
    default:
        return std::nullopt;
    }
}

/// The file's own names for the real and the imaginary part: reading with any others succeeds and fills in nothing.
std::optional<std::array<std::string, 2>> partNames(hid_t type) {
    if (H5Tget_class(type) != H5T_COMPOUND || H5Tget_nmembers(type) != 2)
        return std::nullopt;
    std::array<std::string, 2> names;
    for (const unsigned member : {0U, 1U}) {
        const std::unique_ptr<char, decltype(&H5free_memory)> name(H5Tget_member_name(type, member), H5free_memory);
        if (!name || !realTypeOf(Handle(H5Tget_member_type(type, member))))
            return std::nullopt;
        const QByteArray lower = QByteArray(name.get()).toLower();
        // x and y are the members of CUDA's complex types.
        if (lower == "r" || lower == "re" || lower == "real" || lower == "x")
            names[0] = name.get();
        if (lower == "i" || lower == "im" || lower == "imag" || lower == "imaginary" || lower == "y")
            names[1] = name.get();
    }
    return names[0].empty() || names[1].empty() ? std::nullopt : std::optional(names);
}

void describeType(hid_t dataset, Variable& variable) {
    const Handle type(H5Dget_type(dataset));
    if (partNames(type)) {
        const StoredType part = realTypeOf(Handle(H5Tget_member_type(type, 0))).value();
        const bool isUniform = part == realTypeOf(Handle(H5Tget_member_type(type, 1)));
        variable.type = complexType(isUniform ? precisionOf(part.elementType()) : Precision::Double);
        variable.storedType = part.kind == 'f' ? StoredType{'c', 2 * part.bytes}.name() : "complex " + part.name();
    } else if (const auto real = realTypeOf(type)) {
        variable.type = real->elementType();
        variable.storedType = real->name();
    } else {
        variable.obstacle = H5Tget_class(type) == H5T_COMPOUND
                                ? "its members aren't a real and an imaginary part: name them r and i"
                                : "it holds no numbers";
    }
}

bool hasAttribute(hid_t file, const std::string& object, const char* name) {
    return H5Aexists_by_name(file, object.c_str(), name, H5P_DEFAULT) > 0;
}

/// MATLAB stores text as integers, and marks it with the size of a character.
bool isMatlabText(hid_t dataset) {
    int characterBytes = 0;
    if (hasAttribute(dataset, ".", "MATLAB_int_decode")) {
        const Handle attribute(H5Aopen(dataset, "MATLAB_int_decode", H5P_DEFAULT));
        if (H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))) == 1)
            H5Aread(attribute, H5T_NATIVE_INT, &characterBytes);
    }
    return characterBytes > 1;
}

/// Octave keeps each variable as the dataset "value" in a group, and each field of a struct likewise.
std::string octaveName(const std::string& path) {
    return QByteArray::fromStdString(path + '/').replace("/value/", "/").chopped(1).toStdString();
}

struct Found {
    std::string path;
    Variable variable;
};

std::optional<Found> describe(hid_t file, const std::string& path, bool fromJulia) {
    const auto slash = path.rfind('/');
    const std::string group = slash == std::string::npos ? "." : path.substr(0, slash);
    const bool fromOctave = hasAttribute(file, group, "OCTAVE_NEW_FORMAT");
    const bool fromMatlab = hasAttribute(file, path, "MATLAB_class");
    if (path.starts_with('#') || path.starts_with("_types/") || (fromOctave && !path.ends_with("/value")))
        return std::nullopt;

    Variable variable{.key = fromOctave ? octaveName(path) : path, .vectorsAreMatrices = fromOctave || fromMatlab};
    const hid_t opened = H5Dopen2(file, path.c_str(), H5P_DEFAULT);
    if (opened < 0) {
        variable.obstacle = fmt::format("HDF5 {}.{} can't open it ({}); save complex values as a compound of r and i",
                                        H5_VERS_MAJOR, H5_VERS_MINOR, lastError());
        return Found{path, variable};
    }
    const Handle dataset(opened);
    describeType(dataset, variable);
    if (fromMatlab)
        std::ranges::replace(variable.key, '/', '.');
    if (isMatlabText(dataset))
        variable.obstacle = "it holds no numbers";
    const Handle space(H5Dget_space(dataset));
    std::array<hsize_t, H5S_MAX_RANK> lengths{};
    const int rank = checked(H5Sget_simple_extent_dims(space, lengths.data(), nullptr));
    variable.shape.assign(lengths.begin(), lengths.begin() + rank);
    if (H5Sget_simple_extent_type(space) == H5S_NULL || hasAttribute(file, path, "MATLAB_empty") ||
        hasAttribute(file, path, "OCTAVE_EMPTY_MATRIX"))
        variable.shape = {0};
    if (fromJulia || fromOctave || fromMatlab) {
        std::ranges::reverse(variable.shape);
        variable.order = Order::ColumnMajor;
    } else if (rank > 1) {
        variable.note = "The axes are in the file's order. Julia, MATLAB's h5write and Fortran store them reversed: "
                        "for those, choose column-major (--read-order column).";
    }
    return Found{path, variable};
}

std::vector<Found> describeAll(hid_t file, bool fromJulia) {
    std::vector<std::string> paths;
    const auto collect = [](hid_t, const char* path, const H5O_info_t* object, void* kept) {
        if (object->type == H5O_TYPE_DATASET)
            static_cast<std::vector<std::string>*>(kept)->emplace_back(path);
        return herr_t{0};
    };
    checked(H5Ovisit2(file, H5_INDEX_NAME, H5_ITER_INC, collect, &paths, H5O_INFO_BASIC));
    std::vector<Found> all;
    for (const auto& path : paths)
        if (auto found = describe(file, path, fromJulia))
            all.push_back(std::move(*found));
    return all;
}

void readDataset(hid_t file, const Found& found, std::byte* values) {
    const Handle dataset(H5Dopen2(file, found.path.c_str(), H5P_DEFAULT));
    const ElementType type = found.variable.type;
    const hid_t part = precisionOf(type) == Precision::Single ? H5T_NATIVE_FLOAT : H5T_NATIVE_DOUBLE;
    const Handle wanted(isComplex(type) ? H5Tcreate(H5T_COMPOUND, bytesOf(type)) : H5Tcopy(part));
    if (const auto names = partNames(Handle(H5Dget_type(dataset)))) {
        checked(H5Tinsert(wanted, (*names)[0].c_str(), 0, part));
        checked(H5Tinsert(wanted, (*names)[1].c_str(), bytesOf(type) / 2, part));
    }
    if (H5Dread(dataset, wanted, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) < 0)
        throw Error("HDF5 can't read {} ({}): it is damaged, or compressed by another filter than gzip or szip",
                    found.path, lastError());
}

} // namespace

bool isHdf5(std::string_view start) {
    // A block of the writer's own may come first.
    for (std::size_t offset = 0; offset < start.size(); offset = std::max<std::size_t>(512, 2 * offset))
        if (start.substr(offset).starts_with(signature))
            return true;
    return false;
}

Listing listHdf5(Source& source) {
    const std::string path = source.path();
    const std::string start = source.peek(0, 64);
    const bool fromJulia = start.starts_with("HDF5-based Julia") || start.starts_with("Julia data file");
    const auto list = [path, fromJulia] {
        std::vector<Variable> variables;
        for (const Found& found : describeAll(openFile(path), fromJulia))
            variables.push_back(found.variable);
        return variables;
    };
    const auto read = [path, fromJulia](const Variable& variable, std::byte* values) {
        const Handle file = openFile(path);
        for (const Found& found : describeAll(file, fromJulia))
            if (isSameArray(found.variable, variable))
                return readDataset(file, found, values);
        throw Error("the file changed while it was being read: try again");
    };
    return listIsolated(source, {"HDF5", list, read});
}

} // namespace ffti
